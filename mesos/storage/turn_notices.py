"""The patient matches that wait for a player who has given an address for notices."""

from sqlite3 import Connection

from mesos.server.stored import NoticeAddress, TurnNotice
from mesos.storage import moves
from mesos.storage.seats import nicknames

_AWAITED = f"""unfinished.match = seats.match AND account = accounts.id AND status = 'held'
    AND seat = {moves.TURN} AND NOT live AND NOT server_to_move
    AND notice_url IS NOT NULL AND NOT banned"""
"""A condition on a row each of `accounts`, `seats` and `moves.WITH_LAST_MOVE`."""


def turns_since(db: Connection, since: float) -> dict[int, float]:
    # CROSS JOIN fixes the order, so that only the seats of players with an address are read.
    rows = db.execute(
        f"""SELECT seats.match, {moves.TURN_BEGAN}
        FROM accounts CROSS JOIN seats CROSS JOIN {moves.WITH_LAST_MOVE}
        WHERE {_AWAITED} AND {moves.TURN_BEGAN} > ?""",
        [since],
    )
    return dict(rows)


def find(db: Connection, match: int) -> TurnNotice | None:
    row = db.execute(
        f"""SELECT notice_url, notice_language, accounts.nickname, code
        FROM matches CROSS JOIN seats CROSS JOIN accounts CROSS JOIN {moves.WITH_LAST_MOVE}
        WHERE matches.id = :match AND seats.match = :match AND {_AWAITED}""",
        {"match": match},
    ).fetchone()
    if row is None:
        return None
    url, language, nickname, code = row
    return TurnNotice(
        address=NoticeAddress(url=url, language=language),
        nickname=nickname,
        code=code,
        members=nicknames(db, match),
    )
