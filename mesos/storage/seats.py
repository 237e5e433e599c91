"""Who sat at a match."""

from sqlite3 import Connection


def nicknames(db: Connection, match: int) -> tuple[str, ...]:
    """In seat order, as they are today. A seat with no account, such as a bot's, has its own."""
    rows = db.execute(
        """SELECT coalesce(accounts.nickname, seats.nickname, '?')
        FROM seats LEFT JOIN accounts ON id = account WHERE match = ? ORDER BY seat""",
        [match],
    )
    return tuple(nickname for [nickname] in rows)
