"""What a move costs the server, beside boardgame.io in the same run. Linux only.

python -m tests.benchmarks.server_load [--runs 3] [--no-peer] [--large]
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


def report(results):
    rows = {
        name: {key: median(run[key] for run in runs) for key in COLUMNS}
        for name, runs in results.items()
    }
    print(f"{'':22}", *(f"{title:>12}" for title in COLUMNS.values()), "  CPU by run")
    for name, row in rows.items():
        by_run = [round(run["server_cpu_us_per_move"]) for run in results[name]]
        print(f"{name:22}", *(f"{row[key]:12.1f}" for key in COLUMNS), " ", by_run)
    for title, key, above, below in [
        ("CPU per move, peer / lines", "server_cpu_us_per_move", "peer", "lines"),
        ("CPU per move, peer / PB", "server_cpu_us_per_move", "peer", "PB"),
        (
            "CPU per move over TLS, peer / lines",
            "server_cpu_us_per_move",
            "peer, TLS",
            "lines, TLS",
        ),
        ("CPU per move over TLS, peer / PB", "server_cpu_us_per_move", "peer, TLS", "PB, TLS"),
        ("p99, lines / peer", "p99_ms", "lines", "peer"),
        ("Memory with 1,000 seated, lines / peer", "rss_connected_mib", "lines", "peer"),
        ("CPU per move, 2,500 / 50 matches", "server_cpu_us_per_move", "lines, 2,500", "lines"),
    ]:
        if above in rows and below in rows:
            print(f"{title}: {rows[above][key] / rows[below][key]:.2f}")


async def main(reactor, options):
    cases = {"lines": ("tcp", 50), "PB": ("pb", 50)}
    cases |= {"lines, TLS": ("tcp+tls", 50), "PB, TLS": ("pb+tls", 50)}
    if options.large:
        cases["lines, 2,500"] = ("tcp", 2500)
    results = {}
    for _ in range(options.runs):
        if options.peer:
            results.setdefault("peer", []).append(measure_peer())
            results.setdefault("peer, TLS", []).append(measure_peer("--tls"))
        for name, case in cases.items():
            results.setdefault(name, []).append(await measure(reactor, *case))
    report(results)
    print(f"An idle TLS connection: {await idle_tls_kib(reactor):.1f} KiB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--no-peer", dest="peer", action="store_false", help="needs no Node.js")
    parser.add_argument("--large", action="store_true", help="also 2,500 matches at once")
    allow_many_sockets()
    react(main, [parser.parse_args()])
