"""Copies a database of schema 1 into today's tables, within the caller's transaction.

Values are read as bytes and carried over as they are where they make no sense, so that one
damaged match neither stops the upgrade nor is lost in it.
"""

from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any

import orjson

from mesos.protocol.text import nickname_key, nickname_skeleton
from mesos.storage import matches, schema

_OLD_TABLES = (
    *("server", "participants", "accounts", "matches", "unfinished", "journal", "moves"),
    *("results", "scores", "ratings"),
)


def from_schema_1(db: Connection) -> None:
    for trigger in ("count_score", "count_rating", "recount_rating"):
        db.execute(f"DROP TRIGGER {trigger}")
    for table in ("score_counts", "rating_counts", "_sqlite_migrations"):
        db.execute(f"DROP TABLE {table}")
    for table in _OLD_TABLES:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    schema.create_tables(db)
    db.execute("INSERT INTO server (id, needs_vacuum) SELECT id, 1 FROM old_server")
    _copy_accounts(db)
    _copy_matches(db)
    _copy_seats(db)
    _copy_unfinished(db)
    _copy_results(db)
    for table in _OLD_TABLES:
        db.execute(f"DROP TABLE old_{table}")


def _copy_accounts(db: Connection) -> None:
    db.create_function("skeleton", 1, nickname_skeleton)
    db.execute(
        """INSERT INTO accounts
            (key, nickname, skeleton, maybe_free, last_table, rating, mu, sigma, rated_matches)
        SELECT key, nickname, skeleton(nickname), claims = 0, match,
            rating, mu, sigma, ifnull(matches, 0)
        FROM old_accounts LEFT JOIN old_ratings USING (key)"""
    )
    db.execute(
        """INSERT INTO devices (account, token_hash)
        SELECT id, token_hash FROM old_accounts JOIN accounts USING (key)
        WHERE token_hash IS NOT NULL"""
    )


def _copy_matches(db: Connection) -> None:
    db.create_function("nameless_record", 1, _rewriter(_blank_players))
    db.create_function("nameless_result", 1, _rewriter(_blank_standings))
    db.execute(
        """INSERT INTO matches
            (id, code, practice, private, ending, ended, settings, record, game_over)
        SELECT id, code, practice, private, ending, ended, settings,
            ifnull(nameless_record(CAST(record AS BLOB)), record),
            ifnull(nameless_result(CAST(game_over AS BLOB)), game_over)
        FROM old_matches"""
    )


def _rewriter(change: Callable[[Any], None]) -> Callable[[bytes | None], str | None]:
    """A function for SQL, which changes a JSON value. It gives None for one that it cannot read."""

    def rewrite(data: bytes | None) -> str | None:
        value = _parsed(data)
        try:
            change(value)
        except (TypeError, KeyError):
            return None
        return orjson.dumps(value).decode()

    return rewrite


def _blank_players(record: Any) -> None:
    record["players"] = []


def _blank_standings(game_over: Any) -> None:
    for result in game_over["standings"]:
        result["nickname"] = ""


def _copy_seats(db: Connection) -> None:
    db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _seat_rows(db))


def _seat_rows(db: Connection) -> Iterator[tuple[object, ...]]:
    old_matches = db.execute(
        """SELECT id, CAST(players AS BLOB), CAST(seats AS BLOB), match IS NOT NULL, waiting
        FROM old_matches LEFT JOIN old_unfinished ON match = id"""
    )
    for match, players, seats, unfinished, waiting in old_matches:
        people = {
            key: (account, "held" if held else "missed" if missed else "done")
            for key, account, held, missed in db.execute(
                """SELECT key, id, old_accounts.match = :match, missed = :match
                FROM old_participants JOIN old_accounts USING (key) JOIN accounts USING (key)
                WHERE old_participants.match = :match""",
                {"match": match},
            )
        }
        details = _parsed(seats)
        for seat, nickname in enumerate(players.decode(errors="replace").split("\n")):
            detail = _detail(details, seat)
            account, status = people.get(
                detail.get("key") or nickname_key(nickname), (None, "done")
            )
            if unfinished and account and status != "held":
                status = "resigned"
            awaited = status == "held" and waiting not in (None, seat)
            yield (
                match,
                seat,
                account,
                None if account else nickname,
                detail.get("level"),
                detail.get("program") is True,
                status,
                '{"awaited":true}' if awaited else None,
            )


def _detail(seats: Any, seat: int) -> dict[str, Any]:
    """What can be read of one seat in a match's JSON."""
    try:
        return {name: value for name, value in seats[seat].items() if isinstance(value, str | bool)}
    except (TypeError, LookupError, AttributeError):
        return {}


def _copy_unfinished(db: Connection) -> None:
    """Served time begins at the upgrade, so each match has its full time to be taken up again."""
    db.execute(
        """INSERT INTO unfinished
        SELECT match, 1, 0, resigned, waiting, 0, NULL, 0, used FROM old_unfinished"""
    )
    db.execute(
        """INSERT INTO moves SELECT match, number, move, NULL, NULL, 0, ifnull(used, 0)
        FROM old_moves LEFT JOIN old_unfinished USING (match)"""
    )
    db.execute(
        """INSERT OR REPLACE INTO moves SELECT match, number, move, NULL, NULL, 0, made
        FROM old_journal CROSS JOIN old_unfinished USING (match) ORDER BY id"""
    )
    for [match] in db.execute("SELECT match FROM unfinished").fetchall():
        values = {"match": match, "turn": matches.replayed_turn(matches.load(db, match))}
        db.execute("UPDATE unfinished SET turn = :turn WHERE match = :match", values)
        db.execute(
            """UPDATE moves SET turn = :turn WHERE match = :match
            AND number = (SELECT max(number) FROM moves WHERE match = :match)""",
            values,
        )


def _copy_results(db: Connection) -> None:
    """Schema 1 did not mark the server's moves, so every result stands as it was counted."""
    db.execute(
        """INSERT INTO results (match, account, players, practice, score, place,
            played_out, ranked, rated_place, may_gain)
        SELECT match, accounts.id, (SELECT count(*) FROM seats WHERE match = matches.id), practice,
            score, place, ending = 'played', ending = 'played',
            CASE WHEN NOT practice THEN place END, 1
        FROM old_results JOIN accounts USING (key) JOIN matches ON matches.id = match
        ORDER BY ended, match, place,
            (SELECT seat FROM seats WHERE match = matches.id AND +account = accounts.id)"""
    )


def _parsed(data: bytes | None) -> Any:
    try:
        return orjson.loads(data or b"null")
    except orjson.JSONDecodeError:
        return None
