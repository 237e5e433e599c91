"""How long all that reads or copies a whole database takes, at two sizes.

python -m tests.benchmarks.database
"""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click
from twisted.internet import task

from mesos.storage.runner import LONGEST_REST
from tests.benchmarks import fill
from tests.support.load_players import Client
from tests.support.server_process import MESOS, ServerProcess

PLAYERS = 200
WHILE_SERVING = [
    "admin status",
    "admin players",
    "admin matches --finished",
    "ranking",
    "results --standings",
    "results",
    "results --csv",
    "results --json",
    "results --csv --records records",
    "admin backup copy.db",
]


class Stopwatch(dict):
    @contextmanager
    def timing(self, name):
        started = perf_counter()
        yield
        self[name] = perf_counter() - started


def mesos(server, line):
    command = [*MESOS, *line.split(), f"--database={server.database}"]
    return subprocess.run(
        command,
        cwd=server.database.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    ).stdout


async def start(server):
    await server.start()
    await Client("Visitor").sign_in(server)


async def ask_as_a_member(server, times):
    member = Client("P1")
    member.token = mesos(server, "admin free-nickname P1").split()[-1].decode()
    await member.sign_in(server)
    with times.timing("a page of standings"):
        await member.ask("GET_STANDINGS", limit=20)
    await task.deferLater(server.reactor, LONGEST_REST)
    with times.timing("a page of a day's standings"):
        await member.ask("GET_STANDINGS", limit=20, since="2026-12-02", until="2026-12-02")
    with times.timing("the matches for a player's statistics"):
        for offset in range(0, 500, 100):
            page = await member.ask("GET_MATCHES", offset=offset, limit=100)
            if offset + 100 >= page["total"]:
                break


async def measure(reactor, results):
    times = Stopwatch()
    with TemporaryDirectory() as folder:
        server = ServerProcess(reactor, folder)
        try:
            fill.results(server.database, results, PLAYERS)
            with times.timing("start, to a first sign-in"):
                await start(server)
            await ask_as_a_member(server, times)
            for line in WHILE_SERVING:
                with times.timing(f"mesos {line}"):
                    mesos(server, line)
            server.kill()
            with times.timing("mesos admin restore"):
                mesos(server, "admin restore copy.db")

            server.database = Path(folder) / "old.db"
            fill.results_in_schema_1(server.database, results, PLAYERS)
            with times.timing("first start on schema 1"):
                await start(server)
        finally:
            server.kill()
    return times


@click.command()
@click.option("--results", default=10_000, show_default=True, help="The smaller size.")
def main(results):
    async def compare(reactor):
        small, large = [await measure(reactor, count) for count in (results, 10 * results)]
        print(f"{'Seconds, by results':40}{results:>9}{10 * results:>9}")
        for name in small:
            print(f"{name:40}{small[name]:9.3f}{large[name]:9.3f}")

    task.react(compare)


if __name__ == "__main__":
    main()
