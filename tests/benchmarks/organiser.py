"""How long a move takes on a real server with 100,000 results, while the organiser works.

python -m tests.benchmarks.organiser
"""

import subprocess
from itertools import count
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import click
from twisted.internet import task
from twisted.internet.defer import Deferred

from tests.benchmarks import fill
from tests.support.load_players import Client, quantile, table_of
from tests.support.server_process import MESOS, ServerProcess

PAUSE = 0.005
"""Between moves, so that the players take little of the machine."""

COMMANDS = [
    "admin status",
    "admin players",
    "admin matches --finished --limit 1000",
    "admin announce Hello",
    "admin invite --revoke",
    "admin free-nickname P4",
    "admin ban P1",
    "admin rename P2 Renamed",
    "admin delete-player P3",
    "admin void-match 2",
    "admin backup copy.db",
    "results --csv",
    "results --standings",
]


class Players:
    """Four who play one match after another, whose scores enter the long ranking."""

    def __init__(self, server):
        self._server = server
        self._names = (f"table{number}" for number in count())
        self._table = None

    async def latencies_until(self, done):
        """In milliseconds."""
        times = []
        while not done():
            if self._table is None or self._table.over:
                new = table_of(next(self._names), ["tcp"] * 4, Random(1))
                self._table = await new.open(self._server)
            await self._table.play(1)
            times.append(self._table.latencies[-1] * 1000)
            await task.deferLater(self._server.reactor, PAUSE)
        return times


async def measure(server):
    players = Players(server)

    async def report(title, done):
        started = perf_counter()
        times = await players.latencies_until(done)
        figures = perf_counter() - started, quantile(times, 0.5), quantile(times, 0.99), max(times)
        print(f"{title:40}", *(f"{figure:9.1f}" for figure in figures), flush=True)

    print(f"{'':40}", *(f"{title:>9}" for title in ("takes, s", "p50, ms", "p99, ms", "max, ms")))
    quiet = task.deferLater(server.reactor, 5)
    await report("nothing", lambda: quiet.called)
    for line in COMMANDS:
        command = [*MESOS, *line.split(), f"--database={server.database}"]
        if line.startswith("admin backup"):
            command[-2] = str(server.database.with_name(command[-2]))
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as process:
            await report(line, lambda: process.poll() is not None)
            assert process.returncode == 0, process.stderr.read()

    async def ask_often(kind, **query):
        visitor = await Client(kind).sign_in(server)
        for _ in range(10):
            await visitor.ask(kind, limit=100, **query)

    for kind, query in [("GET_STANDINGS", {}), ("GET_RANKING", {"players": 4, "offset": 90_000})]:
        asking = Deferred.fromCoroutine(ask_often(kind, **query))
        await report(f"10 of {kind}", lambda asking=asking: asking.called)
        await asking


@click.command()
@click.option("--results", default=100_000, show_default=True)
@click.option("--players", default=1000, show_default=True)
def main(results, players):
    async def run(reactor):
        with TemporaryDirectory() as folder:
            server = ServerProcess(reactor, folder)
            fill.results(server.database, results, players)
            try:
                await server.start()
                await measure(server)
            finally:
                server.kill()

    task.react(run)


if __name__ == "__main__":
    main()
