"""Renaming, banning and deleting players, while play goes on.

The work is done in small steps, between which moves are committed. The account changes last, so
a command that was cut short can be given again.
"""

from collections.abc import Callable
from sqlite3 import Connection

from attrs import evolve, frozen

from mesos.protocol.text import BOT_SUFFIX, nickname_key, nickname_skeleton
from mesos.protocol.updates import Chat
from mesos.server.chat import with_nickname_replaced
from mesos.server.stored import StoredLobby, StoredMember, StoreError
from mesos.storage import accounts, devices, lobbies, matches
from mesos.storage.columns import UNREADABLE, decode, encode
from mesos.storage.store import SqliteStore

ROWS_A_STEP = 100
UNKNOWN = "(deleted)"
"""Stands for a deleted nickname that had no account."""


@frozen
class _Change:
    old: str
    new: str
    keeps_seats: bool


Changed = Callable[[str, str], None]
"""Is given the old and the new nickname, before any later call to the store fires."""


def _nobody_to_tell(old: str, new: str) -> None:
    pass


def ban(db: Connection, nickname: str) -> None:
    """A nickname that nobody holds can be banned too. Its seats in lobbies are given up."""
    db.execute(
        """INSERT INTO accounts (key, nickname, skeleton, banned) VALUES (?, ?, ?, 1)
        ON CONFLICT (key) DO UPDATE SET banned = 1""",
        (nickname_key(nickname), nickname, nickname_skeleton(nickname)),
    )
    _change_lobbies(db, _Change(nickname, nickname, keeps_seats=False))


def unban(db: Connection, nickname: str) -> None:
    """A nickname that only the ban kept is free again."""
    key = nickname_key(nickname)
    db.execute("UPDATE accounts SET banned = 0 WHERE key = ?", [key])
    accounts.release(db, key)


async def rename(
    store: SqliteStore, old: str, new: str, changed: Changed = _nobody_to_tell
) -> None:
    """`new` is a clean nickname. The player's tokens, seats and results follow it."""
    id, old = await store.call(_check_rename, old, new)
    change = _Change(old, new, keeps_seats=True)
    await _in_steps(store, _change_seats, change)
    await _in_steps(store, _change_chat, change)
    await store.call(_rename_account, id, change)
    changed(old, new)
    await store.flush_log()


async def delete(store: SqliteStore, nickname: str, changed: Changed = _nobody_to_tell) -> bool:
    """Close a player's matches, unrank their results and erase their name. False if it was nowhere.

    The account stays, with no name or key, so that other players' results and ratings stand.
    """
    id, nickname = await store.call(_find, nickname)
    change = _Change(nickname, UNKNOWN if id is None else f"(deleted {id})", keeps_seats=False)
    if id is not None:
        while await store.call(_close_a_match, id, store.date()):
            pass
        await _in_steps(store, _unrank, id)
    mentions = await _in_steps(store, _change_seats, change)
    mentions += await _in_steps(store, _change_chat, change)
    await store.call(_erase_account, id, change)
    changed(change.old, change.new)
    await store.flush_log()
    return id is not None or mentions > 0


def _find(db: Connection, nickname: str) -> tuple[int | None, str]:
    """An account's id and its own spelling, if there is one."""
    row = db.execute("SELECT id, nickname FROM accounts WHERE key = ?", [nickname_key(nickname)])
    return row.fetchone() or (None, nickname)


def _check_rename(db: Connection, old: str, new: str) -> tuple[int, str]:
    id, old = _find(db, old)
    if id is None:
        raise StoreError(f"Nobody holds the nickname {old!r}.")
    holder, spelling = _find(db, new)
    if holder not in (None, id):
        raise StoreError(f"The nickname {spelling!r} is taken.")
    if other := accounts.look_alike(db, new, other_than=id):
        raise StoreError(f"{new!r} looks too much like {other!r}, who plays here.")
    return id, old


def _rename_account(db: Connection, id: int, change: _Change) -> None:
    _check_rename(db, change.old, change.new)
    db.execute(
        "UPDATE accounts SET key = ?, nickname = ?, skeleton = ?, kept = 1 WHERE id = ?",
        (nickname_key(change.new), change.new, nickname_skeleton(change.new), id),
    )
    _change_lobbies(db, change)
    _change_latest_chat(db, change)


def _close_a_match(db: Connection, id: int, date: float) -> bool:
    row = db.execute(
        "SELECT match FROM seats WHERE account = ? AND status = 'held'", [id]
    ).fetchone()
    return row is not None and matches.close(db, row[0], date)


def _erase_account(db: Connection, id: int | None, change: _Change) -> None:
    _change_lobbies(db, change)
    _change_latest_chat(db, change)
    devices.end_all(db, nickname_key(change.old))
    db.execute(
        """UPDATE accounts SET key = NULL, nickname = ?, skeleton = ?, seen = NULL, kept = 1,
            banned = 0, last_table = NULL, notice_url = NULL, notice_language = NULL, rating = NULL
        WHERE id = ?""",
        (change.new, nickname_skeleton(change.new), id),
    )


def _change_latest_chat(db: Connection, change: _Change) -> None:
    """Lines may have been said since the chat was gone through."""
    [last] = db.execute("SELECT ifnull(max(id), 0) FROM chat").fetchone()
    _change_chat(db, change, last - ROWS_A_STEP)


def _change_lobbies(db: Connection, change: _Change) -> None:
    old, new = nickname_key(change.old), nickname_key(change.new)

    def changed(members: tuple[StoredMember, ...]) -> tuple[StoredMember, ...]:
        return tuple(
            evolve(member, nickname=change.new, seat=evolve(member.seat, key=new))
            if member.seat.key == old
            else member
            for member in members
            if change.keeps_seats or member.seat.key != old
        )

    rows = db.execute(
        "SELECT code, CAST(lobby AS BLOB) FROM lobbies WHERE instr(lobby, ?)", [encode(old)]
    )
    for code, data in rows.fetchall():
        try:
            lobby = decode(data, StoredLobby)
        except UNREADABLE:
            lobbies.delete(db, code)
            continue
        members, declined = changed(lobby.members), changed(lobby.declined)
        removed = frozenset(new if key == old else key for key in lobby.removed)
        lobby = evolve(lobby, members=members, declined=declined, removed=removed)
        db.execute("UPDATE lobbies SET lobby = ? WHERE code = ?", (encode(lobby), code))
        if not any(member.seat.key for member in members):
            lobbies.delete(db, code)
    if not change.keeps_seats:
        db.execute(
            "DELETE FROM lobby_seats WHERE account = (SELECT id FROM accounts WHERE key = ?)", [old]
        )


# Steps. Each takes the last id that was done, and gives the next (None at the end) and how many
# rows it changed.

_Step = tuple[int | None, int]


async def _in_steps(store: SqliteStore, step: Callable[..., _Step], argument: object) -> int:
    after: int | None = 0
    total = 0
    while after is not None:
        after, changed = await store.call(step, argument, after)
        total += changed
    return total


def _unrank(db: Connection, id: int, after: int) -> _Step:
    step = "SELECT id FROM results WHERE account = ? AND id > ? ORDER BY id LIMIT ?"
    values = (id, after, ROWS_A_STEP)
    changed = db.execute(f"UPDATE results SET ranked = 0 WHERE id IN ({step})", values).rowcount
    return db.execute(f"SELECT max(id) FROM ({step})", values).fetchone()[0], changed


def _change_chat(db: Connection, change: _Change, after: int) -> _Step:
    rows = db.execute(
        "SELECT id, CAST(line AS BLOB) FROM chat WHERE id > ? ORDER BY id LIMIT ?",
        (after, ROWS_A_STEP),
    ).fetchall()
    changed = 0
    for id, data in rows:
        try:
            line = decode(data, Chat)
        except UNREADABLE:
            db.execute("DELETE FROM chat WHERE id = ?", [id])
            continue
        replaced = with_nickname_replaced(line, change.old, change.new)
        if replaced != line:
            db.execute("UPDATE chat SET line = ? WHERE id = ?", (encode(replaced), id))
            changed += 1
    return rows[-1][0] if rows else None, changed


def _change_seats(db: Connection, change: _Change, after: int) -> _Step:
    """Those of abandoned matches, from a time when the nickname's account was forgotten."""
    key, last = nickname_key(change.old), after + ROWS_A_STEP
    named = db.execute(
        """SELECT match, seat, nickname FROM seats
        WHERE match > ? AND match <= ? AND nickname NOT LIKE '%' || ?""",
        (after, last, BOT_SUFFIX),
    )
    theirs = [(change.new, match, seat) for match, seat, name in named if nickname_key(name) == key]
    db.executemany("UPDATE seats SET nickname = ? WHERE match = ? AND seat = ?", theirs)
    more = db.execute("SELECT 1 FROM seats WHERE match > ?", [last]).fetchone()
    return last if more else None, len(theirs)
