"""Each player's result in each match."""

from sqlite3 import Connection

from attrs import asdict, evolve

from mesos.protocol.updates import GameOver, Matches
from mesos.protocol.values import LEVELS, Ending, Level, PastMatch, Result
from mesos.rules.scoring import SheetLine
from mesos.server.stored import StoredMatch
from mesos.storage import counting, rankings, ratings
from mesos.storage.columns import UNREADABLE, decode, insert
from mesos.storage.seats import nicknames


def add(
    db: Connection, match: StoredMatch, ending: Ending, standings: tuple[Result, ...]
) -> tuple[Result, ...]:
    """Store, rank and rate a match's results. Gives them with positions and ratings filled in."""
    people = db.execute(
        """SELECT seat, account,
            EXISTS (SELECT 1 FROM results WHERE account = seats.account AND played_out),
            key IS NULL
        FROM seats JOIN accounts ON id = account WHERE match = ?""",
        [match.id],
    ).fetchall()
    accounts = {seat: account for seat, account, _, _ in people}
    experienced = [seat for seat, _, has_played, _ in people if has_played]
    counted = counting.count(match, ending, [result.place for result in standings], experienced)
    for seat, _, _, deleted in people:
        if deleted:
            counted[seat] = evolve(counted[seat], ranked=False)
    players = len(standings)
    for seat in sorted(accounts, key=lambda seat: standings[seat].place):
        insert(
            db,
            "results",
            match=match.id,
            account=accounts[seat],
            players=players,
            practice=match.practice,
            score=standings[seat].prestige,
            place=standings[seat].place,
            **asdict(counted[seat]),
        )

    filled = list(standings)
    ranked = {seat: standings[seat].prestige for seat in accounts if counted[seat].ranked}
    if ranked:
        positions, total = rankings.positions(db, players, match.practice, ranked.values())
        for seat, score in ranked.items():
            filled[seat] = evolve(filled[seat], position=positions[score], out_of=total)
    changes = ratings.rate(db, match.id)
    for seat, account in accounts.items():
        if account in changes:
            old, new = changes[account]
            filled[seat] = evolve(filled[seat], rating=new, rating_change=new - old)
    return tuple(filled)


def past_matches(db: Connection, key: str, offset: int, limit: int) -> Matches:
    mine = "FROM results WHERE account = (SELECT id FROM accounts WHERE key = ?)"
    [total] = db.execute(f"SELECT count(*) {mine}", [key]).fetchone()
    rows = db.execute(
        f"""SELECT match, date(ended, 'unixepoch'), score, place, ending, results.practice,
            retry_of IS NOT NULL, CAST(game_over AS BLOB)
        FROM results JOIN matches ON matches.id = match
        WHERE results.id IN (SELECT id {mine} ORDER BY id DESC LIMIT ? OFFSET ?)
        ORDER BY results.id DESC""",
        (key, limit, offset),
    ).fetchall()
    results = tuple(
        PastMatch(
            match=id,
            date=date,
            players=nicknames(db, id),
            score=score,
            place=place,
            ending=ending,
            practice=bool(practice),
            bots=_levels(db, id),
            sheet=_own_sheet(db, id, key, game_over),
            retried=bool(retried),
        )
        for id, date, score, place, ending, practice, retried, game_over in rows
    )
    return Matches(results=results, offset=offset, total=total)


def _levels(db: Connection, match: int) -> tuple[Level, ...]:
    rows = db.execute("SELECT level FROM seats WHERE match = ? ORDER BY seat", [match])
    return tuple(level for [level] in rows if level in LEVELS)


def _own_sheet(
    db: Connection, match: int, key: str, game_over: bytes | None
) -> tuple[SheetLine, ...]:
    """Empty if the result can no longer be read."""
    row = db.execute(
        "SELECT seat FROM seats JOIN accounts ON accounts.id = account WHERE match = ? AND key = ?",
        (match, key),
    ).fetchone()
    try:
        return decode(game_over, GameOver).standings[row[0]].sheet if row and game_over else ()
    except (IndexError, *UNREADABLE):
        return ()
