"""What a move costs the server, beside boardgame.io in the same run. Linux only.

python -m tests.benchmarks.server_load [clear] [tls] [large] [idle] [--runs 3] [--no-peer]

Each part stands alone, and takes up to a minute and a half for each run.
"""

import argparse
import json
import subprocess
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

from twisted.internet.task import deferLater, react

from tests.support.load_players import Client, in_parallel, quantile, table_of
from tests.support.server_process import allow_many_sockets, scratch_server

PEER = Path(__file__).parent / "peer/run.sh"
SEATED_MATCHES = 250
IDLE_CONNECTIONS = 1000
PUBLIC = ["--public", "--public-port=0"]
# For the peer its options, and for us the transport and how many matches are played at once.
PARTS = {
    "clear": {"peer": (), "lines": ("tcp", 50), "PB": ("pb", 50)},
    "tls": {"peer, TLS": ("--tls",), "lines, TLS": ("tcp+tls", 50), "PB, TLS": ("pb+tls", 50)},
    "large": {"lines, 2,500": ("tcp", 2500), "lines": ("tcp", 50)},
}
COLUMNS = {
    "server_cpu_us_per_move": "CPU µs/move",
    "moves_per_s": "moves/s",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "rss_connected_mib": "MiB seated",
    "server_cores": "cores",
    "driver_cores": "driver",
}


async def open_tables(server, name, count, transport):
    random = Random(name)
    tables = [table_of(f"{name}{number}", [transport] * 4, random) for number in range(count)]
    return await in_parallel(10, lambda table: table.open(server), tables)


async def timed_play(server, tables, at_once):
    """As in the peer's driver, only play is timed, but here that includes ranking the results."""
    cpu, own_cpu, start = server.cpu_seconds(), process_time(), perf_counter()
    await in_parallel(at_once, lambda table: table.play(), tables)
    seconds, own_cpu = perf_counter() - start, process_time() - own_cpu
    await deferLater(server.reactor, 0.1)
    cpu = server.cpu_seconds() - cpu
    latencies = [latency for table in tables for latency in table.latencies]
    return {
        "server_cpu_us_per_move": cpu / len(latencies) * 1e6,
        "moves_per_s": len(latencies) / seconds,
        "p50_ms": quantile(latencies, 0.5) * 1000,
        "p99_ms": quantile(latencies, 0.99) * 1000,
        "server_cores": cpu / seconds,
        "driver_cores": own_cpu / seconds,
    }


async def measure(reactor, transport, at_once):
    async with scratch_server(reactor, *(PUBLIC if "tls" in transport else [])) as server:
        tables = await open_tables(server, "m", max(at_once, SEATED_MATCHES), transport)
        memory = server.memory_mib()
        warm_up = await open_tables(server, "w", 20, transport)
        await timed_play(server, warm_up, 10)
        figures = await timed_play(server, tables, at_once)
        await in_parallel(50, lambda table: table.close(), tables + warm_up)
        return figures | {"rss_connected_mib": memory}


async def idle_tls_kib(reactor):
    """What each signed-in connection adds to the server's resident memory."""

    async def sign_in(numbers):
        return await in_parallel(10, lambda n: Client(f"i{n}", "tcp+tls").sign_in(server), numbers)

    async with scratch_server(reactor, *PUBLIC) as server:
        clients = await sign_in(range(100))
        before = server.memory_mib()
        clients += await sign_in(range(100, 100 + IDLE_CONNECTIONS))
        added = server.memory_mib() - before
        await in_parallel(50, Client.close, clients)
        return added * 1024 / IDLE_CONNECTIONS


def measure_peer(*more):
    options = ["--storage=memory", "--matches=50", f"--min-matches={SEATED_MATCHES}", "--runs=1"]
    options.append("--timeout=500")
    return json.loads(subprocess.check_output(["sh", PEER, *options, *more], timeout=600))


def show_row(name, figures):
    print(f"{name:22}", *(f"{figures[key]:12.1f}" for key in COLUMNS), flush=True)


async def compare(reactor, cases, runs):
    """Measure some cases in turn, and give the first one's CPU a move against each other one's."""
    results = {name: [] for name in cases}
    for _ in range(runs):
        for name, case in cases.items():
            is_peer = name.startswith("peer")
            results[name].append(measure_peer(*case) if is_peer else await measure(reactor, *case))
            show_row(name, results[name][-1])
    for name, figures in results.items() if runs > 1 else ():
        show_row(f"{name}: median", {key: median(run[key] for run in figures) for key in COLUMNS})
    first, *others = cases
    cpu = {name: [run["server_cpu_us_per_move"] for run in results[name]] for name in cases}
    for name in others:
        ratios = [above / below for above, below in zip(cpu[first], cpu[name], strict=True)]
        by_run = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        print(f"CPU a move, {first} / {name}: {median(ratios):.2f} ({by_run})", flush=True)


async def main(reactor, options):
    print(f"{'':22}", *(f"{title:>12}" for title in COLUMNS.values()))
    for part in options.parts or [*PARTS, "idle"]:
        if part == "idle":
            print(f"An idle TLS connection: {await idle_tls_kib(reactor):.1f} KiB")
        else:
            wanted = {n: c for n, c in PARTS[part].items() if options.peer or "peer" not in n}
            await compare(reactor, wanted, options.runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default all")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--no-peer", dest="peer", action="store_false", help="needs no Node.js")
    options = parser.parse_args()
    if unknown := set(options.parts) - {*PARTS, "idle"}:
        parser.error(f"there is no part {min(unknown)!r}")
    allow_many_sockets()
    react(main, [options])
