"""The moves of unfinished matches. The last one's row says whose turn it is, and since when."""

from itertools import chain
from sqlite3 import Connection
from typing import NamedTuple

from attrs import evolve

from mesos.rules import Record
from mesos.rules.record import MadeBy

MOST_AT_ONCE = 128
"""Keeps a statement within the 999 values that any SQLite takes."""

WITH_LAST_MOVE = """unfinished LEFT JOIN moves AS last ON last.match = unfinished.match
    AND last.number = (SELECT max(number) FROM moves WHERE match = unfinished.match)"""
"""For a FROM clause, whose query may then use the next three."""
TURN = "CASE WHEN last.match IS NULL THEN unfinished.turn ELSE last.turn END"
TURN_BEGAN = "CAST(ifnull(last.served, unfinished.served) AS REAL)"
TURN_DATE = "CAST(ifnull(last.date, unfinished.date) AS REAL)"


class Move(NamedTuple):
    """A row of `moves`."""

    match: int
    number: int
    move: str
    made_by: MadeBy
    turn: int | None
    served: float
    date: float


def add(db: Connection, moves: list[Move]) -> None:
    """A move replaces one of the same number, whose commit was wrongly reported as failed."""
    # Not `executemany`, which must win the GIL back from a busy reactor after each row.
    places = ",".join(["(?,?,?,?,?,?,?)"] * len(moves))
    db.execute(f"INSERT OR REPLACE INTO moves VALUES {places}", list(chain(*moves)))


def added_to(db: Connection, match: int, record: Record) -> Record:
    """The record as dealt, with the moves made since. Raises `ValueError` if one is missing."""
    rows = db.execute(
        """SELECT number, CAST(move AS BLOB), made_by IS 'clock', made_by IS 'stand-in'
        FROM moves WHERE match = ? ORDER BY number""",
        [match],
    ).fetchall()
    for expected, (number, *_) in enumerate(rows, len(record.moves)):
        if number != expected:
            raise ValueError(f"move {expected + 1} is missing")
    return evolve(
        record,
        moves=(*record.moves, *(move.decode() for _, move, _, _ in rows)),
        clock_moves=(*record.clock_moves, *(n for n, _, clock, _ in rows if clock)),
        stand_in_moves=(*record.stand_in_moves, *(n for n, _, _, stand_in in rows if stand_in)),
    )


def forget(db: Connection, match: int) -> None:
    db.execute("DELETE FROM moves WHERE match = ?", [match])
