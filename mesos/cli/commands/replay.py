"""`mesos replay`: check match records, and show them."""

from pathlib import Path

import click
import orjson
from attrs import asdict

from mesos.cli.options import language_option
from mesos.cli.output import writing_output
from mesos.cli.usage import Mistake, PlayerCommand
from mesos.client.state.record_result import ending_of
from mesos.presentation.message import msg
from mesos.protocol.records import read_record
from mesos.protocol.text import printable
from mesos.rules import BadRecord, Record, Step, replay, standings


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
    failed = False
    for path in files:
        name = printable(click.format_filename(path))
        try:
            record = read_record(path)
            steps = replay(record)
            if move is not None and move >= len(steps):
                raise BadRecord(f"it has only {len(steps) - 1} moves")
        except (OSError, BadRecord) as fault:
            cause = fault.strerror if isinstance(fault, OSError) else fault
            click.echo(f"Error: {name}: {cause}", err=True)
            failed = True
            continue
        with writing_output():
            if as_json:
                click.echo(_standings_line(record, steps))
            else:
                # Slow to import.
                from mesos.desktop.language import user_translator
                from mesos.frontends.text.replay import show_record

                show_record(
                    user_translator(language), name, record, steps, log=log, step=step, move=move
                )
    if failed:
        raise SystemExit(1)


def _standings_line(record: Record, steps: list[Step]) -> bytes:
    places = standings(steps[-1].position, record.resigned, record.forfeit_winner)
    marks = {} if ending_of(record, steps[-1].position) else {"unfinished": True}
    return orjson.dumps({"standings": [asdict(place) for place in places], **marks})
