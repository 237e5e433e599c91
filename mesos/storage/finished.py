"""Reading the matches that have ended, with their players' nicknames as they are today."""

from sqlite3 import Connection

from attrs import evolve

from mesos.protocol.records import decode_record
from mesos.protocol.updates import GameOver
from mesos.protocol.values import TableSettings
from mesos.rules import BadRecord, Record
from mesos.server.stored import StoredMatch, StoredSeat
from mesos.storage.columns import UNREADABLE, decode
from mesos.storage.seats import nicknames


def game_over(db: Connection, id: int) -> GameOver | None:
    """How a match ended. None if it has not, or if that can no longer be read."""
    row = db.execute(
        "SELECT CAST(game_over AS BLOB) FROM matches WHERE id = ? AND game_over IS NOT NULL", [id]
    ).fetchone()
    if row is None:
        return None
    try:
        over = decode(row[0], GameOver)
    except UNREADABLE:
        return None
    named = zip(over.standings, nicknames(db, id), strict=False)
    return evolve(over, standings=tuple(evolve(result, nickname=name) for result, name in named))


def record_for(db: Connection, id: int, key: str) -> Record | None:
    """None unless the table was public, or that player sat at it."""
    allowed = db.execute(
        """SELECT 1 FROM matches WHERE id = :id AND (NOT private OR :key IN
            (SELECT key FROM seats JOIN accounts ON accounts.id = account WHERE match = :id))""",
        {"id": id, "key": key},
    ).fetchone()
    return record_of(db, id) if allowed else None


def match_for(db: Connection, id: int, key: str) -> StoredMatch | None:
    """None unless that player sat at it."""
    record = record_of(db, id)
    if record is None:
        return None
    code, practice, data = db.execute(
        "SELECT code, practice, CAST(settings AS BLOB) FROM matches WHERE id = ?", [id]
    ).fetchone()
    # A seat whose account has since been released has neither a key nor a level.
    rows = db.execute(
        """SELECT key, level FROM seats LEFT JOIN accounts ON id = account
        WHERE match = ? ORDER BY seat""",
        [id],
    )
    seats = tuple(StoredSeat(key=seat_key, level=level) for seat_key, level in rows)
    if key not in (seat.key for seat in seats):
        return None
    settings = decode(data, TableSettings)
    return StoredMatch(
        id=id, code=code, record=record, seats=seats, settings=settings, practice=bool(practice)
    )


def record_of(db: Connection, id: int) -> Record | None:
    """None if the match has not ended, or its record is damaged."""
    row = db.execute(
        "SELECT CAST(record AS BLOB) FROM matches WHERE id = ? AND ending IS NOT NULL", [id]
    ).fetchone()
    try:
        return None if row is None else evolve(decode_record(row[0]), players=nicknames(db, id))
    except BadRecord:
        return None
