"""The rankings by score. Equal scores share a position, and the earlier is listed first."""

from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Connection

from mesos.protocol.updates import Ranking
from mesos.protocol.values import RankedScore

DAILY_PLAYERS = 3
_PAST_ANY_SCORE = 2**31

_RANKING = "FROM results WHERE ranked = 1 AND players = :players AND practice = :practice"
_DAILY = """FROM first_tries CROSS JOIN results USING (match, account)
    WHERE daily = :date AND ranked"""


def positions(
    db: Connection, players: int, practice: bool, scores: Iterable[int]
) -> tuple[dict[int, int], int]:
    """The position of each of some scores, and the ranking's length.

    The ranking is read through once, by counting the rows between each score and the one above.
    """
    found, ahead, above = {}, 0, _PAST_ANY_SCORE
    which = {"players": players, "practice": practice}
    for score in [*sorted(set(scores), reverse=True), -_PAST_ANY_SCORE]:
        ahead += db.execute(
            f"SELECT count(*) {_RANKING} AND score > :score AND score <= :above",
            {**which, "score": score, "above": above},
        ).fetchone()[0]
        found[score], above = ahead + 1, score
    return found, ahead


def page(db: Connection, players: int, practice: bool, offset: int, limit: int) -> Ranking:
    rows, total = _page(db, _RANKING, {"players": players, "practice": practice}, offset, limit)
    return Ranking(players=players, practice=practice, results=rows, offset=offset, total=total)


def daily_page(db: Connection, date: str, offset: int, limit: int) -> Ranking:
    rows, total = _page(db, _DAILY, {"date": date}, offset, limit)
    return Ranking(players=DAILY_PLAYERS, practice=True, results=rows, offset=offset, total=total)


def page_positions(values: Sequence[int], offset: int, ahead_of_first: int) -> list[int]:
    """The positions of a page's values, best first. Its first may tie with an earlier page's."""
    position_of = {values[0]: ahead_of_first + 1}
    return [position_of.setdefault(value, row) for row, value in enumerate(values, offset + 1)]


def _page(
    db: Connection, source: str, which: Mapping[str, object], offset: int, limit: int
) -> tuple[tuple[RankedScore, ...], int]:
    [total] = db.execute(f"SELECT count(*) {source}", which).fetchone()
    rows = db.execute(
        f"""SELECT score, nickname, date(ended, 'unixepoch')
        FROM results JOIN accounts ON accounts.id = account JOIN matches ON matches.id = match
        WHERE results.id IN (SELECT id {source} ORDER BY score DESC, id LIMIT :limit OFFSET :offset)
        ORDER BY score DESC, results.id""",
        {**which, "limit": limit, "offset": offset},
    ).fetchall()
    if not rows:
        return (), total
    [ahead] = db.execute(
        f"SELECT count(*) {source} AND score > :score", {**which, "score": rows[0][0]}
    ).fetchone()
    numbered = zip(page_positions([row[0] for row in rows], offset, ahead), rows, strict=True)
    return tuple(
        RankedScore(position=position, nickname=nickname, score=score, date=date)
        for position, (score, nickname, date) in numbered
    ), total
