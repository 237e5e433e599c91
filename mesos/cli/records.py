"""The saved matches that a command is given."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from attrs import frozen

from mesos.cli.usage import translate
from mesos.presentation.message import plural
from mesos.presentation.words.records import fault_text
from mesos.protocol.records import read_record
from mesos.protocol.text import printable
from mesos.rules import BadRecord, Record, Step, replay


@frozen
class SavedMatch:
    name: str
    """The file's, safe to print."""
    record: Record
    steps: list[Step]


def saved_matches(files: Iterable[Path], least_moves: int = 0) -> Iterator[SavedMatch]:
    """A bad file is reported and passed over. After the last file, the command then fails."""
    failed = False
    for path in files:
        name, cause = printable(click.format_filename(path)), None
        try:
            record = read_record(path)
            steps = replay(record)
        except (OSError, BadRecord) as fault:
            cause = fault_text(fault)
        else:
            if (moves := len(record.moves)) < least_moves:
                cause = plural("it has only {count} move", "it has only {count} moves", moves)
        if cause is None:
            yield SavedMatch(name, record, steps)
        else:
            click.echo(f"Error: {name}: {translate(cause)}", err=True)
            failed = True
    if failed:
        raise SystemExit(1)
