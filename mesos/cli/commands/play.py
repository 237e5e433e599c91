"""`mesos play`: a private server, bots and a client in one command."""

import os
import sys
from functools import partial
from typing import Any

import click

from mesos.cli.options import language_option, nickname_option, plain_option, transport_option
from mesos.presentation.message import msg
from mesos.protocol.values import LEVELS
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS


@click.command()
@click.option("--text", is_flag=True, help="Play in the terminal, even where there is a display.")
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    help="Seats at the table, yours included.  [default: as last time, at first 3]",
)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="How well the bots play.  [default: as last time, at first normal]",
)
@nickname_option
@transport_option
@click.option(
    "--resume/--new",
    default=None,
    help="Go on with the unfinished game, or drop it and deal another.  [default: ask]",
)
@plain_option
@language_option
def command(
    text: bool, plain: bool, transport: str | None, language: str | None, **game: Any
) -> None:
    """Play against bots, with no server to set up. A game that you leave can be resumed."""
    game["transport"] = transport or "tcp"
    if text or plain or not _has_display():
        from mesos.cli.consoles import run_text
        from mesos.frontends.text.main_loop import begin_practice

        farewell = msg("Your game is saved. Run mesos play to go on with it.")
        run_text(partial(begin_practice, **game), farewell, plain=plain, language=language)
    else:
        from mesos.cli.commands.gui import run_practice

        run_practice(**game)


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
