"""The rankings by score, and each player's past matches.

Rows are numbered (`nth`) within their score or their player, so any page is one seek away.
"""

from sqlite3 import Connection

from attrs import evolve

from mesos.protocol.updates import Matches, Ranking
from mesos.protocol.values import PastMatch, RankedScore, Result
from mesos.server.stored import StoredMatch
from mesos.storage.histogram import Histogram
from mesos.storage.sql import select

_IN_RANKING = "players = :players AND practice = :practice"


def add_results(db: Connection, match: StoredMatch, results: tuple[Result, ...]) -> None:
    db.executemany(
        """INSERT INTO results VALUES (:key,
            ifnull((SELECT max(nth) + 1 FROM results WHERE key = :key), 0), :match, :score, :place)
        """,
        [
            {"key": seat.key, "match": match.id, "score": result.prestige, "place": result.place}
            for seat, result in zip(match.seats, results, strict=True)
            if seat.key is not None
        ],
    )


def rank(
    db: Connection, match: StoredMatch, results: tuple[Result, ...], now: float
) -> tuple[Result, ...]:
    """Enter a match's results in their ranking, and fill in their positions."""
    which = {"players": len(results), "practice": match.practice}
    seated = list(zip(match.seats, results, strict=True))
    db.executemany(
        f"""INSERT INTO scores VALUES (:players, :practice, :score,
            ifnull((SELECT count FROM score_counts WHERE {_IN_RANKING} AND score = :score), 0),
            :nickname, date(:now, 'unixepoch'), :match)""",
        [
            {**which, "score": r.prestige, "nickname": r.nickname, "now": now, "match": match.id}
            for seat, r in sorted(seated, key=lambda pair: pair[1].place)
            if seat.key is not None
        ],
    )
    scores = _histogram(db, which)
    return tuple(
        result
        if seat.key is None
        else evolve(result, position=scores.position(result.prestige), out_of=scores.total)
        for seat, result in seated
    )


def page(db: Connection, players: int, practice: bool, offset: int, limit: int) -> Ranking:
    which = {"players": players, "practice": practice}
    scores = _histogram(db, which)
    rows = []
    if offset < scores.total:
        score, nth = scores.locate(offset)
        rows = select(
            db,
            "-score, nth, nickname, date",
            f"""(
                SELECT * FROM scores WHERE {_IN_RANKING} AND score = :score AND nth >= :nth
                UNION ALL SELECT * FROM scores WHERE {_IN_RANKING} AND score < :score
                ORDER BY score DESC, nth LIMIT :limit
            )""",
            {**which, "score": score, "nth": nth, "limit": limit},
        )
    results = tuple(
        RankedScore(position=scores.position(-minus), nickname=nickname, score=-minus, date=date)
        for minus, _, nickname, date in rows
    )
    return Ranking(
        players=players, practice=practice, results=results, offset=offset, total=scores.total
    )


def past_matches(db: Connection, key: str, offset: int, limit: int) -> Matches:
    [total] = db.execute(
        "SELECT ifnull((SELECT max(nth) + 1 FROM results WHERE key = ?), 0)", [key]
    ).fetchone()
    rows = select(
        db,
        "-nth, id, date(ended, 'unixepoch'), players, score, place, ending, practice",
        "results JOIN matches ON id = match WHERE key = :key AND nth >= :low AND nth < :high",
        {"key": key, "low": total - offset - limit, "high": total - offset},
    )
    results = tuple(
        PastMatch(
            match=id,
            date=date,
            players=tuple(players.split("\n")),
            score=score,
            place=place,
            ending=ending,
            practice=bool(practice),
        )
        for _, id, date, players, score, place, ending, practice in rows
    )
    return Matches(results=results, offset=offset, total=total)


def _histogram(db: Connection, which: dict[str, int]) -> Histogram:
    return Histogram(select(db, "score, count", f"score_counts WHERE {_IN_RANKING}", which))
