"""Match records as files."""

from codecs import BOM_UTF8
from pathlib import Path

import orjson
from attrs import evolve

from mesos.protocol.converter import LENIENT, MISTAKES, STRICT, first_mistake
from mesos.rules import BadRecord, Record
from mesos.rules.flaws import Flaw
from mesos.rules.legality import tidy_move

MAX_RECORD_BYTES = 256 * 1024

_EXAMPLES = {
    "format": "1",
    "players": '["Ada", "Bo"]',
    "deck": '["hunter-1a", ...]',
    "buildings": '[["set-food", ...], ...]',
    "moves": '["C", "hunter-1a", ...]',
    "resigned": "[0]",
    "forfeit_winner": "0",
    "clock_moves": "[4, 9]",
    "stand_in_moves": "[4, 9]",
}
"""The form of each field, which reads the same in any language."""


def encode_record(record: Record) -> bytes:
    return orjson.dumps(STRICT.unstructure(record), option=orjson.OPT_APPEND_NEWLINE)


def decode_record(data: bytes) -> Record:
    """Checks the form and raises `BadRecord`. `mesos.rules.replay` checks the game."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(Flaw.TOO_LARGE, size=MAX_RECORD_BYTES // 1024)
    try:
        value = orjson.loads(data.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise BadRecord(Flaw.NOT_JSON, line=error.lineno, column=error.colno) from None
    try:
        record = LENIENT.structure(value, Record)
    except MISTAKES as mistakes:
        raise _wrong_form(*first_mistake(mistakes)) from None
    return evolve(
        record,
        deck=_tidy(record.deck),
        buildings=tuple(map(_tidy, record.buildings)),
        moves=_tidy(record.moves),
    )


def read_record(path: Path | str) -> Record:
    """Raises `OSError` or `BadRecord`."""
    with Path(path).open("rb") as file:
        return decode_record(file.read(MAX_RECORD_BYTES + 1))


def _wrong_form(field: str, mistake: BaseException) -> BadRecord:
    if field not in _EXAMPLES:
        return BadRecord(Flaw.NOT_A_RECORD)
    if isinstance(mistake, KeyError):
        return BadRecord(Flaw.FIELD_MISSING, field=field)
    return BadRecord(Flaw.WRONG_FIELD, field=field, example=_EXAMPLES[field])


def _tidy(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(tidy_move, names))
