"""`mesos replay`: check match records, and show them."""

from pathlib import Path

import click
import orjson
from attrs import asdict

from mesos.cli.options import language_option
from mesos.cli.output import writing_output
from mesos.cli.records import saved_matches
from mesos.cli.usage import Mistake, PlayerCommand
from mesos.client.state.record_result import ending_of
from mesos.presentation.message import msg
from mesos.rules import Record, Step, standings


@click.command(cls=PlayerCommand)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--json", "as_json", is_flag=True, help="One line of standings for each file.")
@click.option("--log", is_flag=True, help="Tell the whole match before the result.")
@click.option("--step", is_flag=True, help="Go through the match move by move, on the board.")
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
                # Slow to import.
                from mesos.desktop.language import user_translator
                from mesos.frontends.text.replay import show_record

                show_record(
                    user_translator(language),
                    saved.name,
                    saved.record,
                    saved.steps,
                    log=log,
                    step=step,
                    move=move,
                )


def _standings_line(record: Record, steps: list[Step]) -> bytes:
    places = standings(steps[-1].position, record.resigned, record.forfeit_winner)
    marks = {} if ending_of(record, steps[-1].position) else {"unfinished": True}
    return orjson.dumps({"standings": [asdict(place) for place in places], **marks})
