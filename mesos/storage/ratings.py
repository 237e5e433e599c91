"""Skill ratings, from finishing places."""

from sqlite3 import Connection

from attrs import evolve

from mesos.protocol.updates import Ratings
from mesos.protocol.values import RankedRating, Result
from mesos.server.stored import StoredSeat
from mesos.storage.histogram import Histogram
from mesos.storage.sql import as_json, select

POINTS_PER_MU = 40
"""Starts everyone at 1000. The uncertainty is left out, or a first defeat could raise a rating."""


def rate(
    db: Connection, seats: tuple[StoredSeat, ...], results: tuple[Result, ...]
) -> tuple[Result, ...]:
    """Update the players' ratings, and fill them in."""
    from openskill.models import PlackettLuce  # Not needed until a first match ends.

    keys = {number: seat.key for number, seat in enumerate(seats) if seat.key is not None}
    if len(keys) < 2:
        return results
    model = PlackettLuce()
    known = {
        key: model.rating(mu, sigma)
        for key, mu, sigma in select(
            db,
            "key, mu, sigma",
            "ratings WHERE key IN (SELECT value FROM json_each(:keys))",
            {"keys": as_json(list(keys.values()))},
        )
    }
    teams = [[known.get(key) or model.rating()] for key in keys.values()]
    before = [_shown(player.mu) for [player] in teams]
    after = model.rate(teams, ranks=[results[number].place for number in keys])
    rated, rows = list(results), []
    for (number, key), old, [player] in zip(keys.items(), before, after, strict=True):
        new = _shown(player.mu)
        rated[number] = evolve(results[number], rating=new, rating_change=new - old)
        rows.append((key, new, player.mu, player.sigma))
    db.executemany(
        """INSERT INTO ratings VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET
        rating = excluded.rating, mu = excluded.mu, sigma = excluded.sigma,
        matches = matches + 1""",
        rows,
    )
    return tuple(rated)


def page(db: Connection, offset: int, limit: int) -> Ratings:
    ratings = Histogram(select(db, "rating, count", "rating_counts WHERE count > 0", {}))
    rows = []
    if offset < ratings.total:
        rating, equals = ratings.locate(offset)
        rows = select(
            db,
            "-rating, key, nickname, matches",
            """(
                SELECT key FROM ratings WHERE rating <= :rating
                ORDER BY rating DESC, key LIMIT :limit OFFSET :equals
            ) CROSS JOIN ratings USING (key) CROSS JOIN accounts USING (key)""",
            {"rating": rating, "equals": equals, "limit": limit},
        )
    results = tuple(
        RankedRating(position=ratings.position(-minus), nickname=name, rating=-minus, matches=count)
        for minus, _, name, count in rows
    )
    return Ratings(results=results, offset=offset, total=ratings.total)


def _shown(mu: float) -> int:
    return round(mu * POINTS_PER_MU)
