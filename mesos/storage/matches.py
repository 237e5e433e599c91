"""A match's rows, from the deal to the end."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import Any, TypeVar

import orjson
from attrs import evolve

from mesos.protocol.converter import LENIENT, MISTAKES, STRICT, explain
from mesos.protocol.records import decode_record
from mesos.protocol.updates import GameOver
from mesos.protocol.values import Ending, Result, TableSettings
from mesos.rules import BadRecord, Record, replay
from mesos.server.stored import DamagedMatch, StoredMatch, StoredSeat, StoreError
from mesos.storage import journal, rankings, ratings
from mesos.storage.sql import as_json, select

_T = TypeVar("_T")
_UNREADABLE = (*MISTAKES, BadRecord)


def create(db: Connection, match: StoredMatch, now: float) -> int:
    record = match.record
    id = db.execute(
        """INSERT INTO matches (code, players, practice, private, settings, seats, record)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (
            match.code,
            "\n".join(record.players),
            match.practice,
            match.settings.private,
            _encode(match.settings),
            _encode(list(match.seats)),
            _encode(record),
        ),
    ).lastrowid
    assert id is not None
    db.execute(
        "INSERT INTO unfinished VALUES (?, ?, ?, ?)",
        (id, now, match.waiting, as_json(record.resigned)),
    )
    seated = (id, as_json([seat.key for seat in match.seats if seat.key is not None]))
    db.execute("INSERT INTO participants SELECT value, ? FROM json_each(?)", seated)
    db.execute(
        """UPDATE accounts SET claims = claims + 1, match = ?, missed = NULL
        WHERE key IN (SELECT value FROM json_each(?))""",
        seated,
    )
    _unseat_resigned(db, evolve(match, id=id))
    return id


def save(db: Connection, match: StoredMatch, now: float) -> None:
    db.execute(
        "UPDATE unfinished SET used = ?, waiting = ?, resigned = ? WHERE match = ?",
        (now, match.waiting, as_json(match.record.resigned), match.id),
    )
    _unseat_resigned(db, match)


def load(db: Connection, id: int) -> StoredMatch | DamagedMatch:
    """An unfinished match. Whether its moves are legal is for the caller to find."""
    # As bytes, so that text which is not UTF-8 is found here and not by the driver.
    row = db.execute(
        """SELECT CAST(code AS BLOB), practice IS TRUE, CAST(settings AS BLOB), CAST(seats AS BLOB),
            CAST(record AS BLOB), CAST(ifnull(waiting, 'null') AS BLOB), CAST(resigned AS BLOB)
        FROM matches JOIN unfinished ON match = id WHERE id = ?""",
        [id],
    ).fetchone()
    if row is None:
        return DamagedMatch(id, "its row is missing")
    code, practice, settings, seats, dealt, waiting, resigned = row
    try:
        record = decode_record(dealt)
        match = StoredMatch(
            id=id,
            code=code.decode(),
            record=evolve(
                record,
                moves=record.moves + journal.moves_of(db, id, len(record.moves)),
                resigned=_decode(resigned, tuple[int, ...]),
            ),
            seats=_decode(seats, tuple[StoredSeat, ...]),
            settings=_decode(settings, TableSettings),
            practice=bool(practice),
            waiting=None if waiting == b"null" else _decode(waiting, int),
        )
    except _UNREADABLE as mistake:
        return DamagedMatch(id, explain(mistake))
    players = len(record.players)
    if len(match.seats) != players or match.waiting not in (None, *range(players)):
        return DamagedMatch(id, "its seats do not fit its players")
    return match


def finish(
    db: Connection, match: StoredMatch, ending: Ending, results: tuple[Result, ...], now: float
) -> GameOver:
    if not _take_from_unfinished(db, match.id):
        earlier = game_over(db, match.id)
        if earlier is None:
            raise StoreError(f"There is no match {match.id} to finish.")
        return earlier
    if ending == "abandoned":
        results = ()
    else:
        rankings.add_results(db, match, results)
        if ending == "played":
            results = rankings.rank(db, match, results, now)
        if not match.practice:
            results = ratings.rate(db, match.seats, results)
    over = GameOver(match=match.id, ending=ending, practice=match.practice, standings=results)
    _unseat_resigned(db, match)
    _end(db, over, match.record, now)
    return over


def close(db: Connection, id: int, now: float) -> bool:
    return _abandon(db, load(db, id), now)


def stale(db: Connection, unused_since: float) -> list[int]:
    journal.fold(db)
    rows = select(db, "match", "unfinished WHERE used < :since", {"since": unused_since})
    return [id for [id] in rows]


def close_stale(db: Connection, id: int, spared: Collection[int], now: float) -> bool:
    """A damaged match is left for the host to look at."""
    if id in spared or isinstance(match := load(db, id), DamagedMatch):
        return False
    try:
        replay(match.record)
    except BadRecord:
        return False
    return _abandon(db, match, now)


def game_over(db: Connection, id: int) -> GameOver | None:
    """How a match ended. None if it has not, or if that can no longer be read."""
    row = db.execute(
        "SELECT CAST(game_over AS BLOB) FROM matches WHERE id = ? AND game_over IS NOT NULL", [id]
    ).fetchone()
    try:
        return None if row is None else _decode(row[0], GameOver)
    except _UNREADABLE:
        return None


def record_of(db: Connection, id: int, key: str) -> Record | None:
    row = db.execute(
        """SELECT CAST(record AS BLOB) FROM matches WHERE id = :id AND ending IS NOT NULL
        AND (NOT private OR (:key, :id) IN (SELECT key, match FROM participants WHERE match = :id))
        """,
        {"id": id, "key": key},
    ).fetchone()
    try:
        return None if row is None else decode_record(row[0])
    except BadRecord:
        return None


def _abandon(db: Connection, match: StoredMatch | DamagedMatch, now: float) -> bool:
    if isinstance(match, DamagedMatch):
        journal.fold(db)  # Its moves stay, for whoever wants to mend it.
        practice, record = False, None
    else:
        practice, record = match.practice, match.record
    if not _take_from_unfinished(db, match.id):
        return False
    over = GameOver(match=match.id, ending="abandoned", practice=practice, standings=())
    _end(db, over, record, now)
    return True


def _take_from_unfinished(db: Connection, id: int) -> bool:
    """True just once for each match, which is what stores its results once."""
    return db.execute("DELETE FROM unfinished WHERE match = ?", [id]).rowcount > 0


def _end(db: Connection, over: GameOver, record: Record | None, now: float) -> None:
    db.execute(
        """UPDATE matches SET ending = ?, ended = ?, game_over = ?, record = ifnull(?, record)
        WHERE id = ?""",
        (over.ending, now, _encode(over), record and _encode(record), over.match),
    )
    db.execute(
        """UPDATE accounts SET claims = claims - :without_result,
            missed = iif(match = :id, :id, missed), match = nullif(match, :id)
        WHERE key IN (SELECT key FROM participants WHERE match = :id)""",
        {"id": over.match, "without_result": over.ending == "abandoned"},
    )
    if record is not None:
        journal.forget(db, over.match)


def _unseat_resigned(db: Connection, match: StoredMatch) -> None:
    for seat in match.record.resigned:
        db.execute(
            "UPDATE accounts SET match = NULL WHERE key = ? AND match = ?",
            (match.seats[seat].key, match.id),
        )


def _encode(value: Any) -> str:
    return as_json(STRICT.unstructure(value))


def _decode(data: bytes, kind: type[_T]) -> _T:
    return LENIENT.structure(orjson.loads(data), kind)
