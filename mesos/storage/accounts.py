"""Nicknames: who owns each, and what waits for them."""

from sqlite3 import Connection

from mesos.protocol.text import nickname_skeleton
from mesos.server.stored import Account, HeldSeat, NoticeAddress, TableId
from mesos.storage import devices, finished, lobbies, matches

MAX_MISSED_RESULTS = 50

OWNED = """(kept OR banned
    OR EXISTS (SELECT 1 FROM results WHERE account = accounts.id)
    OR EXISTS (SELECT 1 FROM seats WHERE account = accounts.id AND status IN ('held', 'resigned'))
    OR EXISTS (SELECT 1 FROM lobby_seats WHERE account = accounts.id))"""
"""A condition on a row of `accounts`."""

# The + keeps SQLite from going through all of a player's seats by their index.
_STILL_SEATED = """(
    EXISTS (SELECT 1 FROM seats WHERE match = last_table AND +account = accounts.id
        AND status = 'held')
    OR EXISTS (SELECT 1 FROM lobby_seats WHERE account = accounts.id AND lobby = last_table))"""


def find(db: Connection, key: str) -> Account | None:
    row = db.execute(
        f"""SELECT id, nickname, {OWNED}, kept, banned, notice_url, notice_language,
            CASE WHEN {_STILL_SEATED} THEN last_table END
        FROM accounts WHERE key = ?""",
        [key],
    ).fetchone()
    if row is None:
        return None
    id, nickname, owned, kept, banned, url, language, last_table = row
    missed = db.execute(
        """SELECT match FROM seats JOIN matches ON id = match
        WHERE account = ? AND status = 'missed' ORDER BY ended DESC, match DESC LIMIT ?""",
        (id, MAX_MISSED_RESULTS),
    ).fetchall()
    results = tuple(filter(None, (finished.game_over(db, match) for [match] in reversed(missed))))
    hashes = devices.token_hashes(db, id)
    return Account(
        nickname=nickname,
        token_hashes=hashes,
        owned=bool(owned),
        kept=bool(kept),
        banned=bool(banned),
        notices=None if url is None else NoticeAddress(url=url, language=language),
        last_table=last_table,
        missed_results=results,
    )


def save_token(
    db: Connection, key: str, nickname: str, token_hash: bytes, keep: bool, date: float
) -> str | None:
    """Stores nothing, and gives the other nickname, if a new one could be mistaken for it."""
    known = db.execute("SELECT 1 FROM accounts WHERE key = ?", [key]).fetchone()
    if not known and (other := look_alike(db, nickname)):
        return other
    release(db, key)  # A free nickname brings no past with it, such as a private table's record.
    db.execute(
        """INSERT INTO accounts (key, nickname, skeleton, kept, seen) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (key) DO UPDATE SET nickname = excluded.nickname, seen = excluded.seen,
            skeleton = excluded.skeleton, kept = max(kept, excluded.kept)""",
        (key, nickname, nickname_skeleton(nickname), keep, date),
    )
    devices.end_all(db, key)
    devices.add(db, key, token_hash)
    return None


def look_alike(db: Connection, nickname: str, other_than: int = 0) -> str | None:
    row = db.execute(
        "SELECT nickname FROM accounts WHERE skeleton = ? AND id != ?",
        (nickname_skeleton(nickname), other_than),
    ).fetchone()
    return None if row is None else str(row[0])


def release(db: Connection, key: str) -> None:
    _release(db, "key = ?", [key])


def release_all(db: Connection) -> None:
    """Forget the accounts that nobody owns. `maybe_free` marks those that are worth a look."""
    _release(db, "maybe_free", [])


def _release(db: Connection, which: str, values: list[str]) -> None:
    unowned = db.execute(f"SELECT id, nickname FROM accounts WHERE {which} AND NOT {OWNED}", values)
    for id, nickname in unowned.fetchall():
        # The records of its abandoned matches still need a name.
        db.execute(
            "UPDATE seats SET account = NULL, nickname = ? WHERE account = ?", (nickname, id)
        )
        db.execute("DELETE FROM accounts WHERE id = ?", [id])
    db.execute(f"UPDATE accounts SET maybe_free = 0 WHERE {which} AND maybe_free", values)


def set_last_table(db: Connection, key: str, table: TableId | None, date: float) -> None:
    db.execute("UPDATE accounts SET last_table = ?, seen = ? WHERE key = ?", (table, date, key))


def set_notices(db: Connection, key: str, address: NoticeAddress | None) -> None:
    url, language = (address.url, address.language) if address else (None, None)
    db.execute(
        """UPDATE accounts SET notice_url = ?, notice_language = ?, kept = max(kept, ?)
        WHERE key = ?""",
        (url, language, address is not None, key),
    )


def seats(db: Connection, key: str) -> tuple[HeldSeat, ...]:
    held = matches.seats_of(db, key) + lobbies.seats_of(db, key)
    return tuple(sorted(held, key=lambda seat: (not seat.your_turn, seat.since)))


def confirm_result(db: Connection, key: str, match: int | None) -> None:
    db.execute(
        """UPDATE seats SET status = 'done'
        WHERE account = (SELECT id FROM accounts WHERE key = ?) AND status = 'missed'
            AND match = ifnull(?, match)""",
        (key, match),
    )
