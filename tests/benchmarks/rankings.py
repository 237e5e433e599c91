"""What the store costs, empty and with many results: python -m tests.benchmarks.rankings"""

import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import click
from attrs import evolve
from twisted.internet import task
from twisted.internet.defer import gatherResults

from mesos.storage.store import SqliteStore
from tests.storage.tables import dealt, results_of, whole_game, with_record

BATCH = 25
REPEATS = 25

# A finished match for each result, all in one ranking. Half of the results belong to one player,
# and a third of the players share one rating. The records are empty, to spare the disk.
FILL = """
BEGIN;
CREATE TEMP TABLE n AS
    WITH RECURSIVE c(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c LIMIT {results})
    SELECT i, 1 + iif(i % 2, 0, i / 2 % {players}) AS account,
        abs(random()) % 150 + abs(random()) % 150 AS score FROM c;
INSERT INTO accounts (id, key, nickname, maybe_free, rating, mu, sigma, rated_matches)
    SELECT i + 1, 'p' || i, 'P' || i, 0, iif(random() % 3, 400 + abs(random()) % 1400, 895),
        25, 5, 1 FROM n LIMIT {players};
INSERT INTO matches (id, code, practice, private, ending, ended, settings, record)
    SELECT i + 1, 'FERN', 0, 0, 'played', i, '', '' FROM n;
INSERT INTO seats (match, seat, account, status) SELECT i + 1, 0, account, 'done' FROM n;
INSERT INTO results SELECT NULL, i + 1, account, 4, 0, score, 1, 1, 1, 1, 1 FROM n;
COMMIT;
"""


def seat(store, name):
    match = dealt(*(f"{name}-{number}" for number in range(4)))
    for stored in match.seats:
        store.save_token(stored.key, stored.key, b"hash")
    return store.create_match(match).addCallback(lambda id: evolve(match, id=id))


async def move_cost(store, name, live, moves):
    """A move's CPU on both threads in µs, and the slowest batch in ms."""
    matches = await gatherResults([seat(store, f"{name}{n}") for n in range(live)])
    game = whole_game(4).moves
    plan = [(matches[n % live].id, n // live, game[n // live % len(game)]) for n in range(moves)]
    started, slowest = process_time(), 0
    for first in range(0, moves, BATCH):
        sent = perf_counter()
        for move in plan[first : first + BATCH]:
            committed = store.add_move(*move)
        await committed
        slowest = max(slowest, perf_counter() - sent)
    return (process_time() - started) / moves * 1e6, slowest * 1000


async def move_delay(store, table, ahead):
    """Median milliseconds until a move is committed, when a call was made just before it."""
    times = []
    for number in range(REPEATS):
        started = perf_counter()
        call = ahead()
        await store.add_move(table.id, number, "A")
        times.append((perf_counter() - started) * 1000)
        await call
    return median(times)


async def measure(reactor, path, results, players, unfinished):
    store = SqliteStore(reactor, path)
    store.open()
    if results:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(FILL.format(results=results, players=players))
    await gatherResults([seat(store, f"paused{n}") for n in range(unfinished)])
    await store.close()

    started = perf_counter()
    store.open()
    figures = {"open, ms": (perf_counter() - started) * 1000}
    for live in (50, 500, 2500):
        cost, slowest = await move_cost(store, f"live{live}-", live, 30_000)
        figures[f"CPU for a move, {live} live matches, µs"] = cost
    figures["the slowest batch of those, ms"] = slowest
    latency = store.commit_latency()
    figures |= {"commit p50, ms": latency.p50, "commit p99, ms": latency.p99}

    table = await seat(store, "table")
    ending = [await seat(store, f"ending{n}") for n in range(REPEATS)]

    def finish():
        match = with_record(ending.pop(), moves=whole_game(4).moves)
        return store.finish_match(match, "played", results_of(match, [90, 120, 150, 180]))

    calls = {
        "another move": lambda: store.add_move(table.id, REPEATS, "A"),
        "finish_match": finish,
        "find_account": lambda: store.find_account("live2500-7-0"),
        "the first 100 scores": lambda: store.ranking(4, False, 0, 100),
        "the last 100 scores": lambda: store.ranking(4, False, results, 100),
        "the first 100 ratings": lambda: store.ratings(0, 100),
        "100 ratings deep in a tie": lambda: store.ratings(players * 3 // 4, 100),
        "a player's oldest matches": lambda: store.past_matches("p0", results // 2 - 100, 100),
    }
    for name, call in calls.items():
        figures[f"a move behind {name}, ms"] = await move_delay(store, table, call)

    backup, times = store.backup(path.with_suffix(".backup")), []
    while not backup.called:
        started = perf_counter()
        await store.add_move(table.id, REPEATS + len(times), "A")
        times.append((perf_counter() - started) * 1000)
    await backup
    figures["a move during a backup, ms"] = median(times)
    figures["the slowest of those, ms"] = max(times)
    await store.close()
    return figures


@click.command()
@click.option("--results", default=100_000, show_default=True)
@click.option("--players", default=10_000, show_default=True)
@click.option("--unfinished", default=10_000, show_default=True)
def main(results, players, unfinished):
    async def compare(reactor):
        with TemporaryDirectory() as folder:
            empty = await measure(reactor, Path(folder, "empty.db"), 0, 0, 0)
            full = await measure(reactor, Path(folder, "full.db"), results, players, unfinished)
        print(f"{'':46}{'empty':>9}{'full':>9}{'ratio':>9}")
        for name, figure in empty.items():
            print(f"{name:46}{figure:9.2f}{full[name]:9.2f}{full[name] / figure:9.1f}")

    task.react(compare)


if __name__ == "__main__":
    main()
