"""Each feature through the interface that people use, at a usual size and at ten times that.

python -m tests.benchmarks.features [NAME...]      (Linux only)
"""

import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from twisted.internet.task import deferLater, react

from mesos.protocol.records import encode_record
from mesos.protocol.values import DAY
from tests.benchmarks.server_load import PUBLIC, open_tables, timed_play
from tests.support.games import random_record
from tests.support.load_players import Client, in_parallel, quantile, table_of, together
from tests.support.server_process import MESOS, allow_many_sockets, scratch_server


def show(title, unit, figures):
    """Figures by their size or case, and the last one's ratio to the first."""
    first, *_, last = figures.values()
    cells = "; ".join(f"{case}: {value:,.2f}" for case, value in figures.items())
    print(f"{title} ({unit}). {cells}. Ratio {last / first:.1f}", flush=True)


def run_time(command, typed=b""):
    def once():
        start = perf_counter()
        subprocess.run(command, input=typed, capture_output=True, check=True, timeout=60)
        return (perf_counter() - start) * 1000

    return median(once() for _ in range(5))


async def milliseconds(jobs, pause=None):
    """The median time of some coroutines, run one after another, perhaps each after a pause."""
    times = []
    for job in jobs:
        if pause:
            await deferLater(*pause)
        start = perf_counter()
        await job
        times.append((perf_counter() - start) * 1000)
    return median(times)


async def crowd(server, name, count):
    clients = [Client(f"{name}{number}") for number in range(count)]
    return await in_parallel(50, lambda client: client.sign_in(server), clients)


async def close(parties):
    await in_parallel(50, lambda party: party.close(), parties)


async def start_up(reactor):
    python = run_time([sys.executable, "-c", "pass"])
    async with scratch_server(reactor) as server:
        address, database = server.addresses["tcp"], f"--database={server.database}"
        for arguments in [
            ["--help"],
            ["text", address, "--nickname=Ada"],
            ["ranking", database],
            ["admin", "status", database],
            ["arena", "easy", "easy", "--games=2"],
        ]:
            figures = {"bare Python": python, "command": run_time([*MESOS, *arguments])}
            show(f"mesos {arguments[0]}", "ms", figures)


async def replay(reactor):
    with TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{seed}.json" for seed in range(1000)]
        for seed, path in enumerate(paths):
            path.write_bytes(encode_record(random_record(4, seed)))
        times = {n: run_time([*MESOS, "replay", "--json", *paths[:n]]) for n in (1, 100, 1000)}
    show("mesos replay, by files", "ms", times)


async def engine(reactor):
    def games_a_second(players):
        start = perf_counter()
        for seed in range(1000):
            random_record(players, seed)
        return 1000 / (perf_counter() - start)

    show("Random games, by players", "a second", {n: games_a_second(n) for n in (2, 4, 5)})


async def sign_in(reactor):
    signing_in, rejoining = {}, {}
    for online in 1000, 10_000:
        async with scratch_server(reactor) as server:
            others = await crowd(server, "other", online)
            newcomers = [Client(f"new{number}") for number in range(200)]
            signing_in[online] = await milliseconds(each.sign_in(server) for each in newcomers)
            tables = await open_tables(server, "t", 50, "tcp")
            await together(table.play(moves=80) for table in tables)
            leavers = [table.clients[0] for table in tables]
            await close(leavers)
            rejoining[online] = await milliseconds(each.sign_in(server) for each in leavers)
            await close(others + newcomers + tables)
    show("Connect and sign in, by players online", "ms", signing_in)
    show("Rejoin at move 80, by players online", "ms", rejoining)


async def reconnect(reactor):
    """A club's network comes back. Its tables of five are at move 100, and all dial at once."""
    waits, cpu = {}, {}
    for members in 70, 700:
        async with scratch_server(reactor, *PUBLIC) as server:
            tables = [table_of(f"c{n}", ["tcp+tls"] * 5, Random(n)) for n in range(members // 5)]
            await in_parallel(10, lambda table: table.open(server), tables)
            await together(table.play(moves=100) for table in tables)
            await close(tables)
            await deferLater(reactor, 0.5)
            before, start = server.cpu_seconds(), perf_counter()
            await together(rejoin(server, client) for table in tables for client in table.clients)
            waits[members] = perf_counter() - start
            cpu[members] = 1000 * (server.cpu_seconds() - before) / members
            await close(tables)
    show("Everyone back at their table over TLS, by clients", "s", waits)
    show("The server's CPU for each", "ms", cpu)


async def rejoin(server, client):
    await client.sign_in(server)
    await client.ask("PING")
    assert client.latest["GAME_UPDATE"]["version"] == 100


async def seats(reactor):
    """One player goes round their patient matches, of which none is in memory."""
    listing, opening = {}, {}
    async with scratch_server(reactor) as server:
        for count in 5, 50:
            table = await table_of(f"s{count}", ["tcp"] * 2, Random(0)).open(server, patience=DAY)
            while True:
                await table.play(moves=40)
                await together(client.ask("LEAVE_MATCH") for client in table.clients)
                player = table.clients[0]
                if len(held := (await player.ask("LIST_SEATS"))["results"]) == count:
                    break
                await table.start(patience=DAY)
            lists = (player.ask("LIST_SEATS") for _ in range(10))
            listing[count] = await milliseconds(lists, pause=(reactor, 0.1))
            opens = (player.ask("OPEN_MATCH", match=seat["match"]) for seat in held[:5])
            opening[count] = await milliseconds(opens, pause=(reactor, 0.5))
            await table.close()
    show("LIST_SEATS, by seats", "ms", listing)
    show("OPEN_MATCH at move 40, by seats", "ms", opening)


async def table_list(reactor):
    cores = {}
    for watching in 500, 5000:
        async with scratch_server(reactor, "--heartbeat=600") as server:
            watchers = await crowd(server, "w", watching)
            await in_parallel(50, lambda watcher: watcher.ask("LIST_LOBBIES"), watchers)
            hosts = await crowd(server, "h", 40)
            cpu, start = server.cpu_seconds(), perf_counter()
            for _ in range(3):
                for type_, payload in ("CREATE_LOBBY", {"players": 4}), ("LEAVE_LOBBY", {}):
                    for host in hosts:
                        await host.ask(type_, **payload)
                        await deferLater(reactor, 0.02)
            cores[watching] = 100 * (server.cpu_seconds() - cpu) / (perf_counter() - start)
            await close(watchers + hosts)
    show("A table list that never stops changing, by watchers", "% of a core", cores)


async def spectators(reactor):
    latencies = {}
    async with scratch_server(reactor) as server:
        for count in 0, 50, 500:
            [table] = await open_tables(server, f"t{count}-", 1, "tcp")
            watchers = await crowd(server, f"w{count}-", count)
            await together(watcher.ask("WATCH", match=table.match) for watcher in watchers)
            while table.update["version"] < 40:
                await table.play(moves=1)
                await together(watcher.ask("PING") for watcher in watchers)
                await deferLater(reactor, 0.1)  # Or those pings would count as a flood.
            latencies[count] = quantile(table.latencies, 0.5) * 1000
            await close([table, *watchers])
    show("A move until the last seat has it, by spectators", "ms", latencies)


async def restart(reactor):
    times, memory, made = {}, {}, 0

    async def leave_unfinished(number):
        [table] = await open_tables(server, f"t{number}-", 1, "tcp")
        await table.play(moves=30)
        await table.close()

    async with scratch_server(reactor) as server:
        for matches in 1000, 10_000:
            await in_parallel(50, leave_unfinished, range(made, matches))
            made = matches
            server.kill()
            times[matches] = await milliseconds([server.start()])
            memory[matches] = server.memory_mib()
    show("Start after kill -9, by unfinished matches", "ms", times)
    show("Memory after that start", "MiB", memory)


async def human_pace(reactor):
    """Each table makes a move every 5 seconds on average, and heartbeats run as usual."""
    cores, slowest, memory = {}, {}, {}

    async def amble(table, random):
        for _ in range(6):
            await deferLater(reactor, random.uniform(2, 8))
            await table.play(moves=1)

    for players in 1600, 16_000:
        async with scratch_server(reactor) as server:
            tables = await open_tables(server, "t", players // 4, "tcp")
            cpu, start = server.cpu_seconds(), perf_counter()
            playing = together(amble(table, Random(n)) for n, table in enumerate(tables))
            sample = deferLater(reactor, 25, lambda: (server.cpu_seconds(), perf_counter()))
            await playing
            cpu_then, then = await sample
            cores[players] = 100 * (cpu_then - cpu) / (then - start)
            slowest[players] = quantile([t for x in tables for t in x.latencies], 0.99) * 1000
            memory[players] = server.memory_mib()
            await close(tables)
    show("Play at a human pace, by players", "% of a core", cores)
    show("Its p99", "ms", slowest)
    show("Its memory", "MiB", memory)


async def one_match(reactor):
    latencies = {}
    async with scratch_server(reactor) as server:
        for transport in "tcp", "pb":
            tables = await open_tables(server, transport, 10, transport)
            latencies[transport] = (await timed_play(server, tables, 1))["p50_ms"]
            await close(tables)
    show("A move on an idle server", "ms", latencies)


FEATURES = [
    start_up,
    replay,
    engine,
    one_match,
    sign_in,
    reconnect,
    seats,
    table_list,
    spectators,
    restart,
    human_pace,
]


async def main(reactor):
    by_name = {feature.__name__: feature for feature in FEATURES}
    for name in sys.argv[1:] or by_name:
        await by_name[name](reactor)


if __name__ == "__main__":
    allow_many_sockets()
    react(main)
