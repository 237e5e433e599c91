"""The players' ratings."""

from collections.abc import Mapping
from sqlite3 import Connection

from mesos.protocol.updates import Ratings
from mesos.protocol.values import RankedRating
from mesos.storage.rankings import page_positions
from mesos.storage.skill import Finisher, Skill, after_match

_RATED = "FROM accounts WHERE rating IS NOT NULL"


def rate(db: Connection, match: int) -> dict[int, tuple[int, int]]:
    """Apply a match's stored results. Gives each rated account's rating before and after."""
    rows = db.execute(
        """SELECT account, mu, sigma, rated_matches, rated_place, may_gain
        FROM results JOIN accounts ON accounts.id = account
        WHERE match = ? AND rated_place IS NOT NULL ORDER BY results.id""",
        [match],
    )
    before = {
        account: Finisher(Skill(mu, sigma, matches) if matches else Skill(), place, may_gain)
        for account, mu, sigma, matches, place, may_gain in rows
    }
    if not before:
        return {}
    after = dict(zip(before, after_match(list(before.values())), strict=True))
    save(db, after)
    return {id: (before[id].skill.rating, skill.rating) for id, skill in after.items()}


def save(db: Connection, skills: Mapping[int, Skill]) -> None:
    """A deleted player, who has no key, stays unrated."""
    db.executemany(
        """UPDATE accounts SET rating = ?, mu = ?, sigma = ?, rated_matches = ?
        WHERE id = ? AND key IS NOT NULL""",
        [(skill.rating if skill.matches else None, *skill, id) for id, skill in skills.items()],
    )


def page(db: Connection, offset: int, limit: int) -> Ratings:
    [total] = db.execute(f"SELECT count(*) {_RATED}").fetchone()
    rows = db.execute(
        f"""SELECT rating, nickname, rated_matches {_RATED}
        ORDER BY rating DESC, key LIMIT ? OFFSET ?""",
        (limit, offset),
    ).fetchall()
    if not rows:
        return Ratings(results=(), offset=offset, total=total)
    [ahead] = db.execute(f"SELECT count(*) {_RATED} AND rating > ?", [rows[0][0]]).fetchone()
    numbered = zip(page_positions([row[0] for row in rows], offset, ahead), rows, strict=True)
    results = tuple(
        RankedRating(position=position, nickname=nickname, rating=rating, matches=matches)
        for position, (rating, nickname, matches) in numbered
    )
    return Ratings(results=results, offset=offset, total=total)
