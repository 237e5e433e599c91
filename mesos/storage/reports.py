"""What an organiser wants to read. Most go through whole tables, and must not be run on the
connection that commits moves. Dates are YYYY-MM-DD in UTC, and a period includes both its ends.
"""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from mesos.protocol.updates import Standings
from mesos.protocol.values import PlayerStanding
from mesos.server.stored import TableId
from mesos.storage import moves
from mesos.storage.seats import nicknames

Row = dict[str, Any]

RESULT_COLUMNS = ("match", "date", "nickname", "place", "score", "ending")

_IN_PERIOD = """(:since IS NULL OR ended >= CAST(strftime('%s', :since) AS INTEGER))
    AND (:until IS NULL OR ended < CAST(strftime('%s', :until, '+1 day') AS INTEGER))"""


def _rows(db: Connection, query: str, **values: object) -> Iterator[Row]:
    cursor = db.execute(query, values)
    names = [column[0] for column in cursor.description]
    return (dict(zip(names, row, strict=True)) for row in cursor)


def unfinished_counts(db: Connection) -> Row:
    [every] = db.execute("SELECT count(*) FROM unfinished").fetchone()
    [live] = db.execute("SELECT count(*) FROM unfinished WHERE live").fetchone()
    return {"unfinished_matches": every, "patient_matches": every - live}


def totals(db: Connection) -> Row:
    [accounts] = db.execute("SELECT count(key) FROM accounts").fetchone()
    [results] = db.execute("SELECT count(*) FROM results").fetchone()
    return {"accounts": accounts, "results": results}


def results(db: Connection, since: str | None, until: str | None, practice: bool) -> Iterator[Row]:
    """Each player of each match, as the matches ended. Without `practice`, those are left out."""
    return _rows(
        db,
        f"""SELECT match, date(ended, 'unixepoch') AS date, nickname, place, score, ending
        FROM results JOIN matches ON matches.id = match JOIN accounts ON accounts.id = account
        WHERE {_IN_PERIOD} AND (:practice OR NOT results.practice) ORDER BY results.id""",
        since=since,
        until=until,
        practice=practice,
    )


def standings(
    db: Connection, since: str | None, until: str | None, offset: int, limit: int
) -> Standings:
    """By wins, and then by the mean place, in the matches that were rated or ranked."""
    # With the +, SQLite reads the results in their own order, and does not jump about by an index.
    query = f"""SELECT rank() OVER (ORDER BY wins DESC, place) AS position, nickname,
            played AS matches, wins, round(place, 2) AS mean_place, best AS best_score,
            count(*) OVER () AS total
        FROM accounts JOIN (
            SELECT account, count(*) AS played, sum(place = 1 AND may_gain) AS wins,
                avg(min(ifnull(rated_place, place), players)) AS place,
                max(CASE WHEN ranked THEN score END) AS best
            FROM results JOIN matches ON matches.id = match
            WHERE NOT results.practice AND (ranked OR rated_place IS NOT NULL) AND {_IN_PERIOD}
            GROUP BY +account
        ) ON account = accounts.id
        WHERE key IS NOT NULL ORDER BY position, key LIMIT :limit OFFSET :offset"""
    rows = list(_rows(db, query, since=since, until=until, offset=offset, limit=limit))
    totals = [row.pop("total") for row in rows]
    if offset and not rows:
        totals = [standings(db, since, until, 0, 1).total]
    return Standings(
        since=since,
        until=until,
        results=tuple(PlayerStanding(**row) for row in rows),
        offset=offset,
        total=max(totals, default=0),
    )


def players(db: Connection, key: str | None = None) -> list[Row]:
    """Every account, or one."""
    rows = _rows(
        db,
        f"""SELECT nickname, rating,
            (SELECT count(*) FROM results WHERE account = accounts.id) AS results,
            (SELECT count(*) FROM seats WHERE account = accounts.id AND status = 'held')
                + (SELECT count(*) FROM lobby_seats WHERE account = accounts.id) AS seats,
            (SELECT count(*) FROM devices WHERE account = accounts.id) AS devices,
            date(seen, 'unixepoch') AS seen, banned
        FROM accounts WHERE key {"IS NOT NULL" if key is None else "= :key"} ORDER BY key""",
        key=key,
    )
    return [row | {"banned": bool(row["banned"])} for row in rows]


def matches(db: Connection, finished: bool, limit: int, which: TableId | None = None) -> list[Row]:
    """The newest first: all, or those with a number or a code.

    `date` is that of the last move, or of the end.
    """
    if finished:
        columns = """CASE WHEN voided THEN 'voided' ELSE ending END AS state,
            date(ended, 'unixepoch') AS date"""
        source = "matches WHERE ending IS NOT NULL"
    else:
        columns = f"""CASE WHEN live THEN 'live' ELSE 'patient' END AS state,
            {moves.TURN} AS to_move, date({moves.TURN_DATE}, 'unixepoch') AS date"""
        source = f"{moves.WITH_LAST_MOVE} JOIN matches ON id = unfinished.match WHERE 1"
    if which is not None:
        source += " AND id = :which" if isinstance(which, int) else " AND code = :which"
    query = f"""SELECT id AS match, code AS lobby, practice, {columns}
        FROM {source} ORDER BY id DESC LIMIT :limit"""
    rows = list(_rows(db, query, limit=limit, which=which))
    for row in rows:
        row["practice"] = bool(row["practice"])
        row["players"] = nicknames(db, row["match"])
        if not finished:
            row["to_move"] = dict(enumerate(row["players"])).get(row["to_move"])
    return rows
