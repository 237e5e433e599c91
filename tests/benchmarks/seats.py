"""A real server with ten unfinished patient matches, and with 100,000.

python -m tests.benchmarks.seats
"""

from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click
from twisted.internet import task

from tests.benchmarks import fill
from tests.support.load_players import Client
from tests.support.server_process import ServerProcess

OWN_SEATS = 5
REQUESTS = 2000


async def take_seats(server):
    ada, bo = [await Client(nickname).sign_in(server) for nickname in ("Ada", "Bo")]
    for _ in range(OWN_SEATS):
        code = (await ada.ask("CREATE_LOBBY", players=2, patience=fill.DAY))["lobby"]
        await bo.ask("JOIN_LOBBY", lobby=code)
        await ada.ask("START_LOBBY")
        for player in (ada, bo):
            await player.ask("LEAVE_MATCH")
    return ada


async def measure(server, ada):
    started = perf_counter()
    await server.start()
    await ada.sign_in(server)
    figures = {
        "start to a first sign-in, ms": (perf_counter() - started) * 1000,
        "CPU of that, ms": server.cpu_seconds() * 1000,
    }
    times, cpu = [], server.cpu_seconds()
    for _ in range(REQUESTS):
        started = perf_counter()
        seats = await ada.ask("LIST_SEATS")
        times.append(perf_counter() - started)
    assert len(seats["results"]) == OWN_SEATS
    return figures | {
        "LIST_SEATS, ms": median(times) * 1000,
        "CPU of LIST_SEATS, ms": (server.cpu_seconds() - cpu) / REQUESTS * 1000,
        "memory, MiB": server.memory_mib(),
    }


@click.command()
@click.option("--matches", default=100_000, show_default=True)
@click.option("--runs", default=5, show_default=True)
def main(matches, runs):
    async def compare(reactor):
        with TemporaryDirectory() as few, TemporaryDirectory() as many:
            servers = {10: ServerProcess(reactor, few), matches: ServerProcess(reactor, many)}
            players, figures = {}, {count: [] for count in servers}
            try:
                for count, server in servers.items():
                    fill.patient_matches(server.database, count - OWN_SEATS)
                    await server.start()
                    players[count] = await take_seats(server)
                    assert server.status()["patient_matches"] == count
                    server.kill()
                for count, server in [*servers.items()] * runs:
                    await players[count].close()
                    figures[count].append(await measure(server, players[count]))
                    server.kill()
            finally:
                for server in servers.values():
                    server.kill()
        print(f"{'Medians, by matches':32}{10:>9}{matches:>9}{'ratio':>9}")
        for name in figures[10][0]:
            small, large = (median(run[name] for run in each) for each in figures.values())
            print(f"{name:32}{small:9.2f}{large:9.2f}{large / small:9.2f}")

    task.react(compare)


if __name__ == "__main__":
    main()
