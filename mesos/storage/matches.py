"""A match's rows, from the deal to the end.

A seat's `status` is `held` or `resigned` while the match goes on. Then it is `missed` until its
player has been sent the result, and `done`. Records and results are stored without nicknames.
"""

from collections.abc import Collection
from sqlite3 import Connection
from typing import Any

from attrs import evolve

from mesos.protocol.converter import explain
from mesos.protocol.records import decode_record
from mesos.protocol.updates import GameOver
from mesos.protocol.values import LEVELS, Ending, Result, TableSettings
from mesos.rules import BadRecord, Record, replay
from mesos.server.stored import (
    DamagedMatch,
    HeldSeat,
    SeatState,
    StoredMatch,
    StoredSeat,
    StoreError,
)
from mesos.storage import chat, finished, lobbies, moves, results
from mesos.storage.columns import UNREADABLE, decode, encode, insert
from mesos.storage.seats import nicknames
from mesos.storage.served_time import Moment


def create(
    db: Connection,
    match: StoredMatch,
    at_table: Collection[str] | None,
    replaces: int | None,
    now: Moment,
) -> int:
    if replaces is not None and close(db, replaces, now.date):
        db.execute("UPDATE seats SET status = 'done' WHERE match = ?", [replaces])
    lobbies.delete(db, match.code)
    record, settings = match.record, match.settings
    id = insert(
        db,
        "matches",
        code=match.code,
        practice=match.practice,
        private=settings.private,
        retry_of=match.retry_of,
        daily=match.daily,
        settings=encode(settings),
        record=_encode_record(record),
    )
    insert(
        db,
        "unfinished",
        match=id,
        live=settings.patience is None,
        used=now.served,
        resigned=encode(record.resigned),
        waiting=match.waiting,
        server_to_move=match.server_to_move,
        turn=replayed_turn(match),
        served=now.served,
        date=now.date,
    )
    for number, (seat, nickname) in enumerate(zip(match.seats, record.players, strict=True)):
        account = None
        if seat.key is not None:
            present = at_table is None or seat.key in at_table
            account = _take_seat(db, seat.key, evolve(match, id=id), present, now.date)
        insert(
            db,
            "seats",
            match=id,
            seat=number,
            account=account,
            nickname=None if account else nickname,
            level=seat.level,
            program=seat.program,
            status="resigned" if number in record.resigned else "held",
            state=_encode_state(seat.state),
        )
    chat.replace(db, id, match.chat)
    return id


def _take_seat(db: Connection, key: str, match: StoredMatch, present: bool, date: float) -> int:
    """Note a new match in a player's account, and give the account's id."""
    row = db.execute("SELECT id, last_table FROM accounts WHERE key = ?", [key]).fetchone()
    if row is None:
        raise StoreError("A match cannot seat a player who has no account.")
    account: int = row[0]
    last_table = match.id if present or row[1] == match.code else row[1]
    db.execute(
        "UPDATE accounts SET maybe_free = 0, last_table = ?, seen = ? WHERE id = ?",
        (last_table, date, account),
    )
    if match.daily is not None and match.retry_of is None:
        db.execute(
            "INSERT OR IGNORE INTO first_tries VALUES (?, ?, ?)", (match.daily, account, match.id)
        )
    return account


def replayed_turn(match: StoredMatch | DamagedMatch | None) -> int | None:
    """The seat to move, by the rules. None for a match that cannot go on."""
    try:
        return replay(match.record)[-1].position.turn if isinstance(match, StoredMatch) else None
    except BadRecord:
        return None


def add_move(db: Connection, move: moves.Move, server_to_move: bool) -> None:
    moves.add(db, [move])
    db.execute(
        "UPDATE unfinished SET server_to_move = ? WHERE match = ?", (server_to_move, move.match)
    )


def save(db: Connection, match: StoredMatch, served: float) -> None:
    resigned = match.record.resigned
    saved = db.execute(
        """UPDATE unfinished SET used = ?, resigned = ?, waiting = ?, server_to_move = ?
        WHERE match = ?""",
        (served, encode(resigned), match.waiting, match.server_to_move, match.id),
    ).rowcount
    if saved:
        db.executemany(
            "UPDATE seats SET status = ?, state = ? WHERE match = ? AND seat = ?",
            [
                ("resigned" if n in resigned else "held", _encode_state(seat.state), match.id, n)
                for n, seat in enumerate(match.seats)
            ],
        )


def load(db: Connection, id: int) -> StoredMatch | DamagedMatch | None:
    """An unfinished match. Whether its moves are legal is for the caller to find."""
    row = db.execute(
        f"""SELECT CAST(code AS BLOB), practice IS TRUE, retry_of, daily, CAST(settings AS BLOB),
            CAST(record AS BLOB), CAST(resigned AS BLOB), CAST(waiting AS BLOB),
            server_to_move IS TRUE, {moves.TURN_BEGAN}, {moves.TURN_DATE}
        FROM {moves.WITH_LAST_MOVE} LEFT JOIN matches ON id = unfinished.match
        WHERE unfinished.match = ?""",
        [id],
    ).fetchone()
    if row is None:
        return None
    code, practice, retry_of, daily, settings, dealt, resigned, waiting, due, began, date = row
    if code is None:
        return DamagedMatch(id, "its row is missing")
    try:
        record = moves.added_to(db, id, decode_record(dealt))
        match = StoredMatch(
            id=id,
            code=code.decode(),
            record=evolve(
                record, players=nicknames(db, id), resigned=decode(resigned, tuple[int, ...])
            ),
            seats=_load_seats(db, id),
            settings=decode(settings, TableSettings),
            practice=bool(practice),
            waiting=None if waiting is None else decode(waiting, int),
            server_to_move=bool(due),
            retry_of=retry_of,
            daily=daily,
            chat=chat.lines_of(db, id),
            turn_began=began,
            turn_date=date,
        )
    except UNREADABLE as mistake:
        return DamagedMatch(id, explain(mistake))
    if len(match.seats) < 2 or match.waiting not in (None, *range(len(match.seats))):
        return DamagedMatch(id, "its seats do not fit its players")
    return match


def _load_seats(db: Connection, id: int) -> tuple[StoredSeat, ...]:
    """A player who resigned and was then deleted has their placeholder for a key."""
    rows = db.execute(
        """SELECT ifnull(key, accounts.nickname), level, program IS TRUE, CAST(state AS BLOB)
        FROM seats LEFT JOIN accounts ON id = account WHERE match = ? ORDER BY seat""",
        [id],
    ).fetchall()
    if any(key is None and level not in LEVELS for key, level, _, _ in rows):
        raise ValueError("a seat has neither a player nor a bot")
    return tuple(
        StoredSeat(
            key=key,
            level=level,
            program=bool(program),
            state=SeatState() if state is None else decode(state, SeatState),
        )
        for key, level, program, state in rows
    )


def seats_of(db: Connection, key: str) -> list[HeldSeat]:
    rows = db.execute(
        f"""SELECT id, CAST(code AS BLOB), CAST(settings AS BLOB), seat,
            {moves.TURN}, {moves.TURN_DATE}
        FROM seats CROSS JOIN matches ON id = seats.match CROSS JOIN {moves.WITH_LAST_MOVE}
        WHERE account = (SELECT id FROM accounts WHERE key = ?) AND status = 'held'
            AND unfinished.match = seats.match""",
        [key],
    ).fetchall()
    return [_held_seat(db, *row) for row in rows]


def _held_seat(
    db: Connection, id: int, code: bytes, data: bytes, seat: int, turn: Any, since: float
) -> HeldSeat:
    try:
        settings = decode(data, TableSettings)
    except UNREADABLE:
        settings, turn = TableSettings(players=2), None
    members = nicknames(db, id)
    return HeldSeat(
        match=id,
        code=code.decode(errors="replace"),
        members=members,
        settings=settings,
        seat=seat,
        turn=turn if turn in range(len(members)) else None,
        since=since,
    )


def to_resume(db: Connection) -> tuple[int, ...]:
    return tuple(id for [id] in db.execute("SELECT match FROM unfinished WHERE server_to_move"))


def finish(
    db: Connection, match: StoredMatch, ending: Ending, standings: tuple[Result, ...], date: float
) -> GameOver:
    if not _take_from_unfinished(db, match.id):
        earlier = finished.game_over(db, match.id)
        if earlier is None:
            raise StoreError(f"There is no match {match.id} to finish.")
        return earlier
    standings = () if ending == "abandoned" else results.add(db, match, ending, standings)
    over = GameOver(match=match.id, ending=ending, practice=match.practice, standings=standings)
    for seat in match.record.resigned:
        db.execute(
            "UPDATE seats SET status = 'resigned' WHERE match = ? AND seat = ?", (match.id, seat)
        )
    _end(db, over, match.record, date)
    return over


def close(db: Connection, id: int, date: float) -> bool:
    match = load(db, id)
    if match is not None:
        _abandon(db, match, date)
    return match is not None


def stale(db: Connection, unused_since: float) -> list[int]:
    rows = db.execute(
        f"""SELECT unfinished.match FROM {moves.WITH_LAST_MOVE}
        WHERE live AND used < :since AND {moves.TURN_BEGAN} < :since""",
        {"since": unused_since},
    )
    return [id for [id] in rows]


def close_stale(db: Connection, id: int, spared: Collection[int], date: float) -> bool:
    """A damaged match is left for the host to look at."""
    match = None if id in spared else load(db, id)
    if match is None or replayed_turn(match) is None:
        return False
    _abandon(db, match, date)
    return True


def _abandon(db: Connection, match: StoredMatch | DamagedMatch, date: float) -> None:
    """A damaged match keeps its rows as they are, for whoever wants to mend it."""
    practice, record = False, None
    if isinstance(match, StoredMatch):
        practice, record = match.practice, match.record
    _take_from_unfinished(db, match.id)
    over = GameOver(match=match.id, ending="abandoned", practice=practice, standings=())
    _end(db, over, record, date)


def _take_from_unfinished(db: Connection, id: int) -> bool:
    """True just once for each match, which is what stores its results once."""
    return db.execute("DELETE FROM unfinished WHERE match = ?", [id]).rowcount > 0


def _end(db: Connection, over: GameOver, record: Record | None, date: float) -> None:
    id = over.match
    nameless = evolve(over, standings=tuple(evolve(r, nickname="") for r in over.standings))
    db.execute(
        """UPDATE matches SET ending = ?, ended = ?, game_over = ?, record = ifnull(?, record)
        WHERE id = ?""",
        (over.ending, date, encode(nameless), record and _encode_record(record), id),
    )
    db.execute(
        """UPDATE seats SET state = NULL,
            status = CASE WHEN status = 'held' AND account IS NOT NULL THEN 'missed' ELSE 'done' END
        WHERE match = ?""",
        [id],
    )
    if over.ending == "abandoned":
        db.execute(
            """UPDATE accounts SET maybe_free = 1
            WHERE id IN (SELECT account FROM seats WHERE match = ?)""",
            [id],
        )
    chat.forget(db, id)
    if record is not None:
        moves.forget(db, id)


def _encode_record(record: Record) -> str:
    return encode(evolve(record, players=()))


def _encode_state(state: SeatState) -> str | None:
    return None if state == SeatState() else encode(state)
