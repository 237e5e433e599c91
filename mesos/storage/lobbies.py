"""The lobbies of patient tables, which outlast their members' connections."""

from sqlite3 import Connection

from attrs import evolve
from twisted.logger import Logger

from mesos.server.stored import HeldSeat, StoredLobby
from mesos.storage import chat
from mesos.storage.columns import UNREADABLE, decode, encode
from mesos.storage.served_time import Moment

_log = Logger()


def save(db: Connection, lobby: StoredLobby, now: Moment) -> None:
    delete(db, lobby.code)
    db.execute(
        "INSERT INTO lobbies VALUES (?, ?, ?, ?)",
        (lobby.code, now.served, now.date, encode(evolve(lobby, chat=(), used=0))),
    )
    for member in lobby.members:
        if member.seat.key is not None:
            db.execute(
                "INSERT INTO lobby_seats VALUES ((SELECT id FROM accounts WHERE key = ?), ?)",
                (member.seat.key, lobby.code),
            )
    chat.replace(db, lobby.code, lobby.chat)


def delete(db: Connection, code: str) -> None:
    db.execute(
        """UPDATE accounts SET maybe_free = 1
        WHERE id IN (SELECT account FROM lobby_seats WHERE lobby = ?)""",
        [code],
    )
    if db.execute("DELETE FROM lobbies WHERE code = ?", [code]).rowcount:
        chat.forget(db, code)


def load(db: Connection, only: str | None) -> tuple[StoredLobby, ...]:
    """All, or the one with a code. A damaged one is logged and left out."""
    lobbies = []
    rows = db.execute(
        """SELECT code, used, CAST(lobby AS BLOB) FROM lobbies WHERE code = ifnull(?, code)
        ORDER BY used, rowid""",
        [only],
    )
    for code, used, data in rows.fetchall():
        try:
            lobby = decode(data, StoredLobby)
        except UNREADABLE:
            _log.warn("The stored lobby {code} is damaged, and is left out", code=code)
        else:
            lobbies.append(evolve(lobby, used=used, chat=chat.lines_of(db, code)))
    return tuple(lobbies)


def seats_of(db: Connection, key: str) -> list[HeldSeat]:
    seats = []
    for date, data in db.execute(
        """SELECT date, CAST(lobbies.lobby AS BLOB)
        FROM accounts JOIN lobby_seats ON account = id JOIN lobbies ON code = lobby_seats.lobby
        WHERE key = ?""",
        [key],
    ):
        try:
            lobby = decode(data, StoredLobby)
            seat = [member.seat.key for member in lobby.members].index(key)
        except UNREADABLE:
            continue
        seats.append(
            HeldSeat(
                match=None,
                code=lobby.code,
                members=tuple(member.nickname for member in lobby.members),
                settings=lobby.settings,
                seat=seat,
                turn=None,
                since=date,
            )
        )
    return seats
