"""Running the text client, on the console that suits its input and output."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import TextIOWrapper
from typing import Any

import click
from twisted.internet import asyncioreactor
from twisted.internet.defer import CancelledError, Deferred

from mesos.cli.output import cannot_write
from mesos.cli.running import run
from mesos.cli.usage import Mistake
from mesos.cli.wiring import make_desktop
from mesos.desktop.desktop import Desktop
from mesos.frontends.text import has_full_screen
from mesos.frontends.text.consoles.plain import PlainConsole, read_line
from mesos.frontends.text.main_loop import InputEnded, make_shell, take_commands
from mesos.frontends.text.shell import Shell
from mesos.presentation.message import Message, msg
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Refusal

Opening = Callable[[Desktop, Shell], Awaitable[None]]

GAME_IS_SAVED = msg("Your game is saved. Run mesos play to go on with it.")


def run_text(
    opening: Opening,
    farewell: Message,
    *,
    plain: bool,
    language: str | None = None,
    plaintext: bool = False,
) -> None:
    """Run `opening`, then take commands. `farewell` is for a player who leaves in mid-match."""
    if sys.stdin is None or sys.stdout is None:
        raise Mistake(msg("The text client needs its input and its output open."))
    plain = plain or not has_full_screen()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if not plain:
        loop = asyncio.SelectorEventLoop()
        asyncio.set_event_loop(loop)
        asyncioreactor.install(loop)

    async def main(reactor: Any) -> None:
        desktop = make_desktop(reactor, language=language, plaintext=plaintext, pictures=False)
        presenter, model = desktop.presenter, desktop.presenter.model
        try:
            await (_in_plain_lines if plain else _on_full_screen)(reactor, desktop, opening)
        except Refusal as refusal:
            raise click.ClickException(presenter.translator.text(explain(refusal))) from None
        finally:
            seated = model.place == "playing" or bool(model.lobby and model.lobby.settings.patience)
            await desktop.close()
            if seated:
                click.echo(presenter.translator.text(farewell), err=plain)

    run(main)


async def _in_plain_lines(reactor: Any, desktop: Desktop, opening: Opening) -> None:
    # Not sys.stdin, whose lock the interpreter wants back at exit from a thread that may hold it.
    # A script is in UTF-8 on every system. A person types in their terminal's encoding.
    scripted, presenter = not sys.stdin.isatty(), desktop.presenter
    encoding = "utf-8-sig" if scripted else sys.stdin.encoding
    stdin = open(0, encoding=encoding, errors="replace", closefd=False)  # noqa: SIM115
    next_line = partial(read_line, reactor, stdin)
    console = PlainConsole(reactor, presenter, next_line, sys.stdout, scripted=scripted)
    await _converse(reactor, desktop, make_shell(presenter, console), opening)
    if (error := console.write_error) and not isinstance(error, BrokenPipeError):
        raise cannot_write(error)


async def _on_full_screen(reactor: Any, desktop: Desktop, opening: Opening) -> None:
    from mesos.frontends.text.consoles.terminal import Terminal  # Slow to import.

    if sys.platform != "win32":
        from twisted.internet.process import reapAllProcesses

        # To hear of resizing, asyncio takes over the pipe by which Twisted hears of a worker's end.
        asyncio.get_event_loop().add_signal_handler(signal.SIGCHLD, reapAllProcesses)
    terminal = Terminal(desktop.presenter)
    shell = make_shell(desktop.presenter, terminal)
    terminal.completions = shell.completions
    given_back = terminal.run()
    main_loop = Deferred.fromCoroutine(_converse(reactor, desktop, shell, opening))
    given_back.addCallback(lambda _: main_loop.cancel())
    try:
        await main_loop
    except CancelledError:
        pass
    finally:
        terminal.close()
        await given_back


async def _converse(reactor: Any, desktop: Desktop, shell: Shell, opening: Opening) -> None:
    with suppress(InputEnded):
        await opening(desktop, shell)
        await take_commands(reactor, shell)
