"""`mesos review`: grade the moves of saved matches."""

from collections.abc import Callable, Iterable, Sequence
from math import isnan
from pathlib import Path

import click
import orjson
from rich.cells import cell_len
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from mesos.bots.review import Turn, review_turns, turns
from mesos.cli.options import language_option
from mesos.cli.output import writing_output
from mesos.cli.records import saved_matches
from mesos.cli.usage import Mistake, PlayerCommand
from mesos.desktop.language import user_translator
from mesos.presentation.message import Argument, Listed, Player, msg
from mesos.presentation.words.game.cards import move_label
from mesos.protocol.text import printable

SMALLEST_COST_SHOWN = 0.5
_WIDEST_TABLE = 120
_WIDEST_NUMBERS = 6
"""A longer heading over a column of numbers takes more lines."""


@click.command(cls=PlayerCommand)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--json", "as_json", is_flag=True, help="One line for each file.")
@click.option(
    "--seconds",
    metavar="S",
    type=click.FloatRange(0, 60),
    help="The thinking time for a move.  [default: about six seconds for a game]",
)
@language_option
def command(
    files: tuple[Path, ...], as_json: bool, seconds: float | None, language: str | None
) -> None:
    """Grade every move of saved matches, and give everyone's chance of winning after it.

    A move's cost is the prestige that it gave away against the best one. Only what was public at
    the time counts. Exits with 1 if any file is bad, after trying them all.
    """
    if seconds is not None and isnan(seconds):
        raise Mistake(msg("Give a number of seconds."))
    text = user_translator(language).text
    for saved in saved_matches(files):
        played = turns(saved.record)
        with writing_output():
            if as_json:
                click.echo(_json_line(_with_progress(text, played), seconds))
            else:
                players = [printable(player) for player in saved.record.players]
                _print_review(text, saved.name, players, played, seconds)


def _with_progress(text: Callable[[Argument], str], played: Sequence[Turn]) -> Iterable[Turn]:
    console = Console(stderr=True)
    quiet = not console.is_terminal
    return track(played, text(msg("Reviewing")), console=console, transient=True, disable=quiet)


def _json_line(played: Iterable[Turn], seconds: float | None) -> bytes:
    fields = "seat", "move", "best", "cost", "chances"
    reviews = review_turns(played, seconds)
    moves = [{name: getattr(review, name) for name in fields} for review in reviews]
    return orjson.dumps({"moves": moves})


def _named(turn: Turn, move: str) -> Argument:
    """A card comes after the arrow of its row, since both rows may have its like."""
    arrow = "↑" if move in turn.position.upper else "↓" if move in turn.position.lower else None
    return Listed([arrow, move_label(move)], "space") if arrow else move_label(move)


def _empty_table(text: Callable[[Argument], str], players: Sequence[str], room: int) -> Table:
    """Its widths do not depend on its rows, so rows that are printed one by one line up."""
    table = Table(box=None, pad_edge=False, collapse_padding=True, width=min(room, _WIDEST_TABLE))

    def add_numbers(title: str) -> None:
        width = max(len("100%"), min(cell_len(title), _WIDEST_NUMBERS))
        table.add_column(Text(title), justify="right", width=width, overflow="fold")

    add_numbers(text(msg("Move")))
    add_numbers(text(msg("Round")))
    for heading, ratio in (msg("Player"), 2), (msg("Played"), 3), (msg("Better"), 3):
        table.add_column(text(heading), ratio=ratio, overflow="fold")
    for title in (text(msg("Cost")), *players):
        add_numbers(title)
    return table


def _print_review(
    text: Callable[[Argument], str],
    name: str,
    players: Sequence[str],
    played: Sequence[Turn],
    seconds: float | None,
) -> None:
    """Each row appears as soon as its move has been reviewed."""
    click.echo(name)
    console, costs = Console(), [0.0] * len(players)
    for turn, review in zip(played, review_turns(played, seconds), strict=True):
        costs[review.seat] += review.cost
        mistake = review.cost >= SMALLEST_COST_SHOWN
        table = _empty_table(text, players, console.width)
        table.show_header = turn is played[0]
        table.add_row(
            str(review.number),
            str(turn.position.round),
            Text(players[review.seat]),
            text(_named(turn, review.move)),
            text(_named(turn, review.best)) if mistake else "",
            f"{review.cost:.1f}" if mistake else "",
            *[f"{chance:.0%}" for chance in review.chances],
        )
        console.print(table)
    key = msg("Cost is in prestige. Under each name is the chance of winning after the move.")
    click.echo(text(key))
    for player, cost in zip(players, costs, strict=True):
        total = msg(
            "{player} gave away about {cost} prestige in all.",
            player=Player(player),
            cost=round(cost),
        )
        click.echo(text(total))
    command = f'mesos replay "{name}" --step'
    click.echo(
        text(
            msg("To see it on the board, and to play on from any move: {command}", command=command)
        )
    )
