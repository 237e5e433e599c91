"""What stored matches cost, and what a flood costs another table.

python -m tests.benchmarks.tables [stored] [floods]      (Linux only)
"""

import socket
import sys
from contextlib import suppress
from multiprocessing import get_context
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import orjson
from twisted.internet.task import Clock, deferLater, react

from mesos.protocol.values import OVER_DAYS, TableSettings
from mesos.rules import Record, shuffle
from mesos.server.sessions.accounts import hash_of
from mesos.server.stored import StoredMatch, StoredSeat
from tests.benchmarks.features import show
from tests.benchmarks.server_load import open_tables
from tests.support.load_players import Client, quantile
from tests.support.server_process import ServerProcess, scratch_server
from tests.support.stores import manual_store

SEATS_EACH = 10
FLOOD_SECONDS = 3
FLOODERS = 8
FLOODS = {
    "none": [],
    "PONG": [("PONG", {})],
    "WATCH": [("WATCH", {"match": 1}), ("UNWATCH", {})],
    "LIST_LOBBIES": [("LIST_LOBBIES", {})],
    "LIST_PLAYERS": [("LIST_PLAYERS", {"limit": 100})],
    "LIST_SEATS": [("LIST_SEATS", {})],
    "wrong codes": [("JOIN_LOBBY", {"lobby": "AAAAA"})],
    "unknown types": [("NONSENSE", {})],
}


def store_matches(path, count):
    """Patient matches of two, in which each player has ten seats. A token is its nickname."""
    store, deal = manual_store(path, Clock()), shuffle(2, Random(0))
    for number in range(count):
        keys = f"a{number // SEATS_EACH}", f"b{number // SEATS_EACH}"
        for key in keys if number % SEATS_EACH == 0 else ():
            store.save_token(key, key, hash_of(key), keep=True)
        match = StoredMatch(
            id=0,
            code="CODE",
            record=Record.of(keys, deal),
            seats=tuple(StoredSeat(key=key) for key in keys),
            settings=TableSettings(players=2, patience=OVER_DAYS),
            practice=False,
        )
        store.create_match(match, ())
        store.add_move(number + 1, 0, "B", 1)
        if number % 1000 == 0:
            store.flush()
    store.flush()
    store.crash()


async def stored(reactor):
    starts, memory, lists = {}, {}, {}
    for count in 10, 100_000:
        with TemporaryDirectory() as folder:
            server = ServerProcess(reactor, folder)
            store_matches(server.database, count)
            try:
                cpu = []
                for _ in range(3):
                    server.kill()
                    await server.start()
                    await deferLater(reactor, 1)
                    cpu.append(server.cpu_seconds() * 1000)
                starts[count], memory[count] = min(cpu), server.memory_mib()
                client = Client("a0")
                client.token = "a0"
                await client.sign_in(server)
                assert len((await client.ask("LIST_SEATS"))["results"]) == SEATS_EACH
                before = server.cpu_seconds()
                for _ in range(1000):
                    await client.ask("LIST_SEATS")
                lists[count] = server.cpu_seconds() - before
                await client.close()
            finally:
                server.kill()
    show("Start-up, by unfinished patient matches", "ms of CPU", starts)
    show("Memory", "MiB", memory)
    show("LIST_SEATS of ten seats", "ms of CPU", lists)


def line(type_, payload):
    return orjson.dumps({"type": type_, "payload": payload}) + b"\n"


def flood(port, messages):
    """Write 240 messages at a time on each link, and connect again when one is closed."""
    burst = b"".join(line(*message) for message in messages) * 240
    links, made, end = {}, 0, monotonic() + FLOOD_SECONDS
    while monotonic() < end:
        for number in range(FLOODERS):
            try:
                if number not in links:
                    made += 1
                    links[number] = socket.create_connection(("127.0.0.1", port))
                    links[number].sendall(line("AUTHENTICATE", {"nickname": f"flood{made}"}))
                    links[number].setblocking(False)
                with suppress(BlockingIOError):
                    links[number].send(burst)
                    while links[number].recv(1 << 20):
                        pass
            except OSError:
                links.pop(number).close()
        sleep(0.02)


async def floods(reactor):
    """From loopback, where no limit by address helps."""
    medians, slowest = {}, {}
    for name, messages in FLOODS.items():
        async with scratch_server(reactor) as server:
            [watched] = await open_tables(server, "watched", 1, "tcp")
            await watched.play(moves=100)
            tables = await open_tables(server, "t", 100, "tcp")
            port = int(server.addresses["tcp"].rpartition(":")[2])
            flooder = get_context("fork").Process(target=flood, args=(port, messages))
            flooder.start()
            for table in tables * 100:
                if flooder.is_alive():
                    await table.play(moves=1)
                    await deferLater(reactor, 0.005)
            flooder.join()
            latencies = [1000 * latency for table in tables for latency in table.latencies]
            medians[name], slowest[name] = quantile(latencies, 0.5), quantile(latencies, 0.99)
    show("Another table's move, by flood", "median ms", medians)
    show("The same", "p99 ms", slowest)


async def main(reactor):
    for name in sys.argv[1:] or ["stored", "floods"]:
        await {"stored": stored, "floods": floods}[name](reactor)


if __name__ == "__main__":
    react(main)
