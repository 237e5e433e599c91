"""`mesos replay`: check match records, and show them."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

import click
import orjson
from attrs import asdict

from mesos.cli.options import language_option
from mesos.cli.output import writing_output
from mesos.cli.records import SavedMatch, saved_matches
from mesos.cli.usage import Mistake, PlayerCommand
from mesos.client.state.record_result import ending_of
from mesos.presentation.message import msg
from mesos.rules import Record, Step, standings


@click.command(cls=PlayerCommand)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--json", "as_json", is_flag=True, help="One line of standings for each file.")
@click.option("--log", is_flag=True, help="Tell the whole match before the result.")
@click.option(
    "--step",
    is_flag=True,
    help="Go through the match on the board, review it, or play on from a move.",
)
@click.option(
    "--move",
    type=click.IntRange(min=0),
    metavar="N",
    help="Show the board after N moves, or with --step, begin there.",
)
@language_option
def command(
    files: tuple[Path, ...],
    as_json: bool,
    log: bool,
    step: bool,
    move: int | None,
    language: str | None,
) -> None:
    """Check and show saved matches. Exits with 1 if any is bad, after trying them all."""
    if as_json and (log or step or move is not None):
        raise Mistake(msg("--json goes with no other option."))
    for saved in saved_matches(files, least_moves=move or 0):
        with writing_output():
            if as_json:
                click.echo(_standings_line(saved.record, saved.steps))
            else:
                _show(saved, language, log=log, step=step, move=move)


def _show(
    saved: SavedMatch, language: str | None, *, log: bool, step: bool, move: int | None
) -> None:
    # Imported here, since --json needs none of it.
    from mesos.desktop.language import user_translator
    from mesos.frontends.text import has_full_screen
    from mesos.frontends.text.render.writer import Writer
    from mesos.frontends.text.replay import print_blocks
    from mesos.presentation.prose.spoken import spoken_move, spoken_result
    from mesos.presentation.replay_cursor import ReplayCursor
    from mesos.presentation.views.board import Board

    writer, cursor = Writer(user_translator(language)), ReplayCursor(saved.steps)
    cursor.go_to(move or 0)
    if step and has_full_screen():
        from mesos.frontends.text.consoles.stepper import stepper

        with suppress(EOFError):
            if command := stepper(writer, cursor).run():
                _hand_over(saved.record, cursor.number, command, language)
    elif step:
        for number in range(move or 0, cursor.last + 1):
            cursor.go_to(number)
            print_blocks(writer, spoken_move(Board.at(cursor), number))
    elif move is not None:
        print_blocks(writer, spoken_move(Board.at(cursor), move))
        return
    elif log:
        print_blocks(writer, cursor.narration.entries())
    print_blocks(writer, spoken_result(cursor, saved.record, saved.name))


def _hand_over(record: Record, move: int, command: str, language: str | None) -> NoReturn:
    """Go on in the text client. A reactor runs only once, so later files are left."""
    from mesos.cli.consoles import GAME_IS_SAVED, run_text
    from mesos.frontends.text.main_loop import open_saved_match

    opening = partial(open_saved_match, record=record, move=move, command=command)
    run_text(opening, GAME_IS_SAVED, plain=False, language=language)
    raise SystemExit


def _standings_line(record: Record, steps: list[Step]) -> bytes:
    places = standings(steps[-1].position, record.resigned, record.forfeit_winner)
    marks = {} if ending_of(record, steps[-1].position) else {"unfinished": True}
    return orjson.dumps({"standings": [asdict(place) for place in places], **marks})
