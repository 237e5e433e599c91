"""The moves of unfinished matches.

Moves are appended to `journal`, so that a commit writes a page or two however many matches it
serves. Now and then they are folded into `moves`, which is ordered by match.
"""

from sqlite3 import Connection

import orjson

from mesos.storage.sql import as_json

FOLD_EVERY = 4096
"""Moves. It bounds both the pause that a fold makes and the search for one match's moves."""

Move = tuple[int, int, str]
"""The match, the move's number in it, and the move."""


def append(db: Connection, moves: list[Move], now: float) -> None:
    db.execute(
        """INSERT INTO journal (match, number, move, made)
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),
            json_extract(value, '$[2]'), ?
        FROM json_each(?)""",
        (now, as_json(moves)),
    )


def fold(db: Connection) -> None:
    # A commit that was reported as failed may have reached the disk, so the later move wins.
    db.execute(
        """INSERT OR REPLACE INTO moves
        SELECT match, number, move FROM journal CROSS JOIN unfinished USING (match) ORDER BY id"""
    )
    db.execute(
        """UPDATE unfinished SET used = max(used, made)
        FROM (SELECT match, max(made) AS made FROM journal GROUP BY match) AS latest
        WHERE latest.match = unfinished.match"""
    )
    db.execute("DELETE FROM journal")


def moves_of(db: Connection, match: int, first: int) -> tuple[str, ...]:
    """A match's moves, which must be numbered from `first` with no gap, or `ValueError`."""
    [listed] = db.execute(
        """SELECT CAST(json_group_array(json_array(id, CAST(number AS INTEGER), CAST(move AS TEXT)))
            AS BLOB)
        FROM (
            SELECT 0 AS id, number, move FROM moves WHERE match = :match
            UNION ALL SELECT id, number, move FROM journal WHERE match = :match
        )""",
        {"match": match},
    ).fetchone()
    moves = {number: move for _, number, move in sorted(orjson.loads(listed))}
    try:
        return tuple(moves[number] for number in range(first, first + len(moves)))
    except KeyError as gap:
        raise ValueError(f"move {gap.args[0] + 1} is missing") from None


def forget(db: Connection, match: int) -> None:
    """Drop a finished match's moves. The next fold drops any that are still in the journal."""
    db.execute("DELETE FROM moves WHERE match = ?", [match])
