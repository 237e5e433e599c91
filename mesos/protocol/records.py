"""Match records as files."""

from codecs import BOM_UTF8
from pathlib import Path

import orjson
from attrs import evolve

from mesos.protocol.converter import LENIENT, MISTAKES, STRICT, explain
from mesos.rules import BadRecord, Record
from mesos.rules.legality import tidy_move

MAX_RECORD_BYTES = 256 * 1024


def encode_record(record: Record) -> bytes:
    return orjson.dumps(STRICT.unstructure(record), option=orjson.OPT_APPEND_NEWLINE)


def decode_record(data: bytes) -> Record:
    """Checks the form and raises `BadRecord`. `mesos.rules.replay` checks the game."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(f"a record is at most {MAX_RECORD_BYTES // 1024} KiB")
    try:
        value = orjson.loads(data.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise BadRecord(f"not JSON in UTF-8: {error}") from None
    try:
        record = LENIENT.structure(value, Record)
    except MISTAKES as mistake:
        raise BadRecord(f"not a match record: {explain(mistake)}") from None
    return evolve(
        record,
        deck=_tidy(record.deck),
        buildings=tuple(map(_tidy, record.buildings)),
        moves=_tidy(record.moves),
    )


def read_record(path: Path) -> Record:
    """Raises `OSError` or `BadRecord`."""
    with path.open("rb") as file:
        return decode_record(file.read(MAX_RECORD_BYTES + 1))


def _tidy(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(tidy_move, names))
