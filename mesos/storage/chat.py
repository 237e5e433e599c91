"""The last lines said at each stored lobby and unfinished match."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection

from mesos.protocol.updates import Chat
from mesos.server.stored import CHAT_KEPT, TableId
from mesos.storage.columns import UNREADABLE, decode, encode


def add(db: Connection, table: TableId, line: Chat) -> None:
    """Nothing is kept for a table that is not stored, since nothing would ever remove it."""
    db.execute(
        """INSERT INTO chat (table_id, line) SELECT :table, :line
        WHERE EXISTS (SELECT 1 FROM unfinished WHERE match = :table)
            OR EXISTS (SELECT 1 FROM lobbies WHERE code = :table)""",
        {"table": table, "line": encode(line)},
    )
    db.execute(
        """DELETE FROM chat WHERE id IN
        (SELECT id FROM chat WHERE table_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (table, CHAT_KEPT),
    )


def replace(db: Connection, table: TableId, lines: Sequence[Chat]) -> None:
    forget(db, table)
    db.executemany(
        "INSERT INTO chat (table_id, line) VALUES (?, ?)",
        [(table, encode(line)) for line in lines[-CHAT_KEPT:]],
    )


def lines_of(db: Connection, table: TableId) -> tuple[Chat, ...]:
    """A damaged line is left out."""
    lines = []
    for [line] in db.execute(
        "SELECT CAST(line AS BLOB) FROM chat WHERE table_id = ? ORDER BY id", [table]
    ):
        with suppress(*UNREADABLE):
            lines.append(decode(line, Chat))
    return tuple(lines)


def forget(db: Connection, table: TableId) -> None:
    db.execute("DELETE FROM chat WHERE table_id = ?", [table])
