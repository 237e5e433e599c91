"""Voiding a finished match, and working the ratings out again without it, while play goes on."""

from collections import defaultdict
from itertools import groupby, islice
from sqlite3 import Connection
from typing import NamedTuple

from mesos.server.stored import StoreError
from mesos.storage import ratings
from mesos.storage.skill import Finisher, Skill, after_match
from mesos.storage.store import SqliteStore

RESULTS_A_STEP = 60
PLAYERS_A_STEP = 100


class _Result(NamedTuple):
    id: int
    match: int
    account: int
    place: int
    may_gain: bool


async def void_match(store: SqliteStore, match: int) -> None:
    """Every other rated match is gone through again, in small steps and in the order they ended.

    That includes those that end meanwhile. The match is marked last, so a command that was cut
    short can be given again. Only one may run at a time.
    """
    unsaved = set(await store.call(_rated_players, match))
    skills: defaultdict[int, Skill] = defaultdict(Skill)
    done = 0
    while unsaved:
        results = await store.call(_results_after, done, match)
        for _, of_one_match in groupby(results, lambda result: result.match):
            rows = list(of_one_match)
            finishers = [Finisher(skills[r.account], r.place, r.may_gain) for r in rows]
            players = [row.account for row in rows]
            skills.update(zip(players, after_match(finishers), strict=True))
            unsaved.update(players)
            done = rows[-1].id
        if len(results) < RESULTS_A_STEP:
            some = {id: skills[id] for id in islice(unsaved, PLAYERS_A_STEP)}
            if await store.call(_save_unless_behind, some, done, match):
                unsaved.difference_update(some)
    await store.call(_remove_results, match)


def _rated_players(db: Connection, match: int) -> list[int]:
    rows = db.execute(
        "SELECT account, rated_place FROM results WHERE match = ?", [match]
    ).fetchall()
    if not rows:
        raise StoreError(f"There is no match {match} with a result.")
    return [account for account, place in rows if place is not None]


def _results_after(db: Connection, done: int, voided: int) -> list[_Result]:
    """Those of whole matches, whose results have ids in a row."""
    rows = db.execute(
        """SELECT id, match, account, rated_place, may_gain FROM results WHERE match IN (
            SELECT match FROM results WHERE id > ? AND rated_place IS NOT NULL AND match != ?
            ORDER BY id LIMIT ?
        ) ORDER BY id""",
        (done, voided, RESULTS_A_STEP),
    )
    return list(map(_Result._make, rows))


def _save_unless_behind(db: Connection, skills: dict[int, Skill], done: int, voided: int) -> bool:
    if _results_after(db, done, voided):
        return False
    ratings.save(db, skills)
    return True


def _remove_results(db: Connection, match: int) -> None:
    # A player whose only result this was keeps their nickname.
    db.execute(
        "UPDATE accounts SET kept = 1 WHERE id IN (SELECT account FROM results WHERE match = ?)",
        [match],
    )
    db.execute("DELETE FROM results WHERE match = ?", [match])
    db.execute("UPDATE seats SET status = 'done' WHERE match = ?", [match])
    db.execute("UPDATE matches SET voided = 1 WHERE id = ?", [match])
