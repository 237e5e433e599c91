"""The `mesos` command. Each subcommand is the `command` of its module in `commands`."""

from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module

import click

from mesos import __version__
from mesos.cli.usage import Mistake, PlayerCommand, translate
from mesos.presentation.message import Message, msg
from mesos.runtime import write_any_text

# Summaries stand here so that `mesos --help` imports no subcommand.
SUMMARIES = {
    "play": "Play against bots, with no server to set up.",
    "gui": "Join a server with the graphical client.",
    "text": "Join a server with the text client.",
    "serve": "Host matches, in the foreground.",
    "admin": "Look after the server on this machine.",
    "ranking": "Print rankings from a server or a database.",
    "results": "Print or export a period's results and standings.",
    "replay": "Check and show saved matches.",
    "review": "Grade every move of saved matches.",
    "identity": "Show your sign-in token, or import one.",
    "bot": "Seat a computer player on a server.",
    "arena": "Play bots against each other and compare them.",
}


class LazyGroup(PlayerCommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        command: click.Command = import_module(f"mesos.cli.commands.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0].lower()
        if name in SUMMARIES or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        if close := get_close_matches(name, SUMMARIES, n=1):
            raise Mistake(
                msg(
                    "There is no command “{typed}”. Did you mean {close}?",
                    typed=args[0],
                    close=close[0],
                )
            )
        raise Mistake(msg("There is no command “{typed}”.", typed=args[0]))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        rows = [(name, translate(Message(summary), ctx)) for name, summary in SUMMARIES.items()]
        with formatter.section(translate(msg("Commands"), ctx)):
            formatter.write_dl(rows)

    def help_texts(self) -> Iterator[str]:
        yield from super().help_texts()
        yield from SUMMARIES.values()


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(__version__, prog_name="mesos")
def main() -> None:
    """Mesos, the card-drafting game, for 2 to 5 players. Start with `mesos play`."""
    write_any_text()
