"""How long moves take at people's tables, with and without `hard` bots thinking at others.

python -m tests.benchmarks.bot_latency      (Linux only)
"""

from random import Random
from statistics import median
from time import perf_counter

from twisted.internet.task import LoopingCall, deferLater, react

from tests.support.load_players import Client, in_parallel, quantile, table_of
from tests.support.server_process import scratch_server
from tests.support.world import move_message

RUNS = 3
BOT_TABLES = (0, 4, 40)
MATCHES = 100
PACE = 0.5
"""Seconds in which the one person at a table of bots answers."""


async def sit_with_bots(server, number):
    client = await Client(f"host-{number}").sign_in(server)
    await client.ask("CREATE_LOBBY", players=4)
    await client.ask("FILL_WITH_BOTS", level="hard")
    await client.ask("START_LOBBY")
    await client.ask("PING")
    return client


def answer(client):
    update = client.latest["GAME_UPDATE"]
    if update["state"]["turn"] == client.latest["GAME_STARTED"]["seat"]:
        client.send(*move_message(update, update["legal"][0]))


async def measure(reactor, bot_tables):
    async with scratch_server(reactor) as server:
        random = Random(0)
        tables = [table_of(f"m{number}", ["tcp"] * 4, random) for number in range(MATCHES)]
        await in_parallel(10, lambda table: table.open(server), tables)
        hosts = await in_parallel(10, lambda n: sit_with_bots(server, n), range(bot_tables))
        pacers = [LoopingCall(answer, host) for host in hosts]
        for number, pacer in enumerate(pacers):
            reactor.callLater(PACE * number / len(pacers), pacer.start, PACE)
        await deferLater(reactor, 2)  # For the workers to start.

        def moves_beside():
            return sum(host.latest["GAME_UPDATE"]["version"] for host in hosts)

        moves, cpu, start = moves_beside(), server.cpu_seconds(), perf_counter()
        await in_parallel(1, lambda table: table.play(), tables)
        seconds = perf_counter() - start
        latencies = [latency * 1000 for table in tables for latency in table.latencies]
        figures = (
            quantile(latencies, 0.5),
            quantile(latencies, 0.99),
            (moves_beside() - moves) / seconds,
            (server.cpu_seconds() - cpu) / seconds,
        )
        for pacer in pacers:
            pacer.stop()
        await in_parallel(50, lambda each: each.close(), tables + hosts)
        return figures


async def main(reactor):
    results = {count: [] for count in BOT_TABLES}
    for _ in range(RUNS):
        for count, runs in results.items():
            runs.append(await measure(reactor, count))
    print(f"Medians of {RUNS} runs. Each table of bots has three `hard` and one person.")
    titles = ("tables of bots", "p50 ms", "p99 ms", "their moves/s", "server cores", "p99 ratio")
    print(*(f"{title:>14}" for title in titles))
    rows = {count: list(map(median, zip(*runs, strict=True))) for count, runs in results.items()}
    for count, row in rows.items():
        print(f"{count:14}", *(f"{figure:14.2f}" for figure in [*row, row[1] / rows[0][1]]))


if __name__ == "__main__":
    react(main)
