"""`mesos review`: grade the moves of saved matches."""

from collections.abc import Callable, Sequence
from math import isnan
from pathlib import Path

import click
import orjson
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from mesos.bots.review import MoveReview, Turn, review_move, turns
from mesos.cli.options import language_option
from mesos.cli.output import writing_output
from mesos.cli.records import saved_matches
from mesos.cli.usage import Mistake, PlayerCommand
from mesos.desktop.language import user_translator
from mesos.presentation.message import Argument, Listed, Player, msg
from mesos.presentation.words.game.cards import move_label
from mesos.protocol.text import printable

SMALLEST_COST_SHOWN = 0.5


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
    console, text = Console(stderr=True), user_translator(language).text
    for saved in saved_matches(files):
        name, record = saved.name, saved.record
        played, quiet = turns(record), not console.is_terminal
        progress = track(
            played, text(msg("Reviewing")), console=console, transient=True, disable=quiet
        )
        reviews = [review_move(turn, seconds) for turn in progress]
        with writing_output():
            if as_json:
                click.echo(_json_line(reviews))
            else:
                _print_review(text, name, [printable(p) for p in record.players], played, reviews)


def _json_line(reviews: Sequence[MoveReview]) -> bytes:
    fields = "seat", "move", "best", "cost", "chances"
    moves = [{name: getattr(review, name) for name in fields} for review in reviews]
    return orjson.dumps({"moves": moves})


def _named(turn: Turn, move: str) -> Argument:
    """A card comes after the arrow of its row, since both rows may have its like."""
    arrow = "↑" if move in turn.position.upper else "↓" if move in turn.position.lower else None
    return Listed([arrow, move_label(move)], "space") if arrow else move_label(move)


def _print_review(
    text: Callable[[Argument], str],
    name: str,
    players: Sequence[str],
    played: Sequence[Turn],
    reviews: Sequence[MoveReview],
) -> None:
    table = Table(box=None, pad_edge=False)
    table.add_column(text(msg("Move")), justify="right")
    table.add_column(text(msg("Round")), justify="right")
    for heading in (msg("Player"), msg("Played"), msg("Better")):
        table.add_column(text(heading), overflow="fold")
    for title in (text(msg("Cost")), *players):
        table.add_column(Text(title), justify="right", overflow="fold")
    for turn, review in zip(played, reviews, strict=True):
        mistake = review.cost >= SMALLEST_COST_SHOWN
        table.add_row(
            str(review.number),
            str(turn.position.round),
            Text(players[review.seat]),
            text(_named(turn, review.move)),
            text(_named(turn, review.best)) if mistake else "",
            f"{review.cost:.1f}" if mistake else "",
            *[f"{chance:.0%}" for chance in review.chances],
        )
    click.echo(name)
    Console().print(table)
    key = msg("Cost is in prestige. Under each name is the chance of winning after the move.")
    click.echo(text(key))
    for seat, player in enumerate(players):
        cost = sum(review.cost for review in reviews if review.seat == seat)
        total = msg(
            "{player} gave away about {cost} prestige in all.",
            player=Player(player),
            cost=round(cost),
        )
        click.echo(text(total))
    command = f"mesos replay {name} --step"
    click.echo(
        text(
            msg("To see it on the board, and to play on from any move: {command}", command=command)
        )
    )
