"""`mesos play`: a private server, bots and a client in one command."""

import os
import sys
from functools import partial
from time import time
from typing import Any

import click
from attrs import evolve

from mesos.cli.options import language_option, nickname_option, plain_option, transport_option
from mesos.cli.usage import Mistake, PlayerCommand
from mesos.desktop.wanted_game import WantedGame
from mesos.presentation.message import msg
from mesos.presentation.preferences import Rivals, Transport
from mesos.protocol.values import LEVELS, MAX_DEAL_NAME, Level
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS


def _read_levels(
    context: click.Context, option: click.Parameter, typed: str | None
) -> Rivals | tuple[Level, ...] | None:
    if typed is None:
        return None
    words = typed.lower().replace(",", " ").split()
    levels = tuple(level for word in words for level in LEVELS if level == word)
    if words == ["mixed"]:
        return "mixed"
    if not words or len(levels) < len(words) or len(levels) >= MAX_PLAYERS:
        raise Mistake(
            msg("--level takes easy, normal, hard or mixed, or up to four levels: easy,hard.")
        )
    return levels[0] if len(levels) == 1 else levels


def _read_deal(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    name = typed and " ".join(typed.split())
    if name is not None and not (0 < len(name) <= MAX_DEAL_NAME and name.isprintable()):
        raise Mistake(
            msg("A deal's name has 1 to {most} printable characters.", most=MAX_DEAL_NAME)
        )
    return name


@click.command(cls=PlayerCommand)
@click.option("--text", is_flag=True, help="Play in the terminal, even where there is a display.")
@click.option("--web", is_flag=True, help="Play in your browser.")
@click.option(
    "--players",
    metavar="N",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    help="Seats at the table, from 2 to 5, yours included.  [default: as last time, at first 3]",
)
@click.option(
    "--level",
    metavar="LEVEL",
    callback=_read_levels,
    help="How well the bots play: easy, normal, hard, mixed, or one for each as in easy,hard.  "
    "[default: as last time, at first normal]",
)
@click.option(
    "--deal",
    metavar="TEXT",
    callback=_read_deal,
    help="A named deal: the same text and table size always give the same cards and seats.",
)
@click.option("--daily", is_flag=True, help="The deal of the day, against two normal bots.")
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
    text: bool,
    web: bool,
    plain: bool,
    daily: bool,
    transport: Transport | None,
    language: str | None,
    **options: Any,
) -> None:
    """Play against bots, with no server to set up. A game that you leave can be resumed."""
    if web and (text or plain):
        raise Mistake(msg("--web plays in the browser, so it does not go with --text or --plain."))
    game = WantedGame(transport=transport or "tcp", **options)
    if daily:
        game = _daily_game(game)
    if isinstance(game.level, tuple):
        if game.players not in (None, len(game.level) + 1):
            raise Mistake(msg("Give one level, or one for each bot: --players less one."))
        game = evolve(game, players=len(game.level) + 1)
    if web:
        from mesos.cli.browser import run_in_browser

        run_in_browser(game, language)
    elif text or plain or not _has_display():
        from mesos.cli.consoles import GAME_IS_SAVED, run_text
        from mesos.frontends.text.main_loop import begin_practice

        run_text(partial(begin_practice, game=game), GAME_IS_SAVED, plain=plain, language=language)
    else:
        from mesos.cli.commands.gui import run_practice

        run_practice(game, language)


def _daily_game(game: WantedGame) -> WantedGame:
    from mesos.presentation.actions.practice import DAILY_RIVALS, utc_day  # Slow to import.

    if (
        game.deal
        or game.players not in (None, len(DAILY_RIVALS) + 1)
        or game.level not in (None, "normal")
    ):
        raise Mistake(msg("--daily has its own deal, for three players against normal bots."))
    return evolve(game, deal=utc_day(time()), level=DAILY_RIVALS)


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
