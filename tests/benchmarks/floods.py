"""What a stream of messages costs the moves of other tables. Linux only.

Eight connections send one message without pause, and connect again when they are closed. They
are on loopback, where no limit by address helps. The flooders need a share of the machine too, so
each flood is also aimed at a second server. Only what it costs beyond that is the server's doing.

python -m tests.benchmarks.floods [TRANSPORT...]
"""

import socket
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection
from itertools import cycle
from multiprocessing import get_context
from time import monotonic, sleep

import orjson
from twisted.internet.task import deferLater, react

from tests.benchmarks.server_load import PUBLIC, open_tables
from tests.support.load_players import quantile
from tests.support.server_process import allow_many_sockets, scratch_server
from tests.support.wires import TRANSPORTS

SECONDS = 2
FLOODERS = 8
FLOODS = {
    "PONG": [("PONG", {})],
    "WATCH": [("WATCH", {"match": 1}), ("UNWATCH", {})],
    "LIST_LOBBIES": [("LIST_LOBBIES", {})],
    "LIST_PLAYERS": [("LIST_PLAYERS", {"limit": 100})],
    "LIST_SEATS": [("LIST_SEATS", {})],
    "wrong codes": [("JOIN_LOBBY", {"lobby": "AAAAA"})],
    "unknown types": [("NONSENSE", {})],
}
REQUESTS = {"health": "/health", "a file": "/s/0/mesos.css", "first page": "/", "no page": "/x"}
# The listener that each transport is reached at, its framing, and the floods that are tried on it.
CASES = {
    "tcp": ("tcp", "lines", [*FLOODS, "connecting"]),
    "tcp+tls": ("tcp+tls", "lines", ["PONG", "LIST_LOBBIES", "connecting"]),
    "pb": ("pb", "pb", ["PONG", "LIST_LOBBIES"]),
    "websocket": ("web", "websocket", ["PONG", "LIST_LOBBIES"]),
    "http": ("web", None, [*REQUESTS, "one by one", "connecting"]),
}


def message(type_, payload):
    return orjson.dumps({"type": type_, "payload": payload})


def open_link(server, transport):
    port = server.addresses[CASES[transport][0]].split(":")[1]
    link = socket.create_connection(("127.0.0.1", port), 10)
    if "tls" in transport:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        link = context.wrap_socket(link)
    return link


def connect(server, transport, nickname):
    link = open_link(server, transport)
    if framing := CASES[transport][1]:
        _, handshake, frame = TRANSPORTS[framing]
        signing_in = frame(message("AUTHENTICATE", {"nickname": nickname}))
        for request, answer in (handshake, b"HELLO"), (signing_in, b"AUTHENTICATION_RESULT"):
            link.sendall(request)
            while answer not in (heard := link.recv(1 << 16)):
                assert heard, "a flooder was turned away"
    link.setblocking(False)
    return link


def bytes_of(transport, name):
    if name in REQUESTS:
        return f"GET {REQUESTS[name]} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    frame = TRANSPORTS[CASES[transport][1]][2]
    return b"".join(frame(message(*each)) for each in FLOODS[name])


def keep_connecting(server, transport):
    """Open a link for each flooder and close it, fifty times a second."""
    end = monotonic() + SECONDS
    while monotonic() < end:
        for _ in range(FLOODERS):
            open_link(server, transport).close()
        sleep(0.02)


def keep_asking(server, transport):
    """Ask for the first page again as soon as it has come."""

    def ask():
        link = HTTPConnection(server.addresses["web"], timeout=10)
        while monotonic() < end:
            link.request("GET", "/")
            link.getresponse().read()

    end = monotonic() + SECONDS
    with ThreadPoolExecutor(FLOODERS) as threads:
        for asking in [threads.submit(ask) for _ in range(FLOODERS)]:
            asking.result()


def flood(server, transport, name):
    """Write 240 times the messages on each link, fifty times a second, as far as it takes them."""
    burst = bytes_of(transport, name) * 240
    links, unsent, end = {}, {}, monotonic() + SECONDS
    while monotonic() < end:
        for number in range(FLOODERS):
            if number not in links:
                links[number] = connect(server, transport, f"f{monotonic():.6f}")
                unsent[number] = b""
            try:
                with suppress(BlockingIOError, ssl.SSLWantWriteError):
                    data = unsent[number] = unsent[number] or burst
                    unsent[number] = data[links[number].send(data) :]
                with suppress(BlockingIOError, ssl.SSLWantReadError):
                    while links[number].recv(1 << 20):
                        pass
                    raise ConnectionError
            except OSError:
                links.pop(number).close()
        sleep(0.02)


JOBS = {"connecting": keep_connecting, "one by one": keep_asking}


async def moves_beside(server, tables, job, *args):
    """The median and p99 of moves, in ms, and the server's % of a core, during a child's job."""
    child = get_context("fork").Process(target=job, args=args)
    cpu, start, times = server.cpu_seconds(), monotonic(), []
    child.start()
    while child.is_alive():
        table = next(tables)
        await table.play(moves=1)
        times.append(table.latencies.pop() * 1000)
        await deferLater(server.reactor, 0.002)
    assert child.exitcode == 0
    busy = 100 * (server.cpu_seconds() - cpu) / (monotonic() - start)
    await deferLater(server.reactor, 0.5)  # For what the flooders have left behind.
    return f"{quantile(times, 0.5):8.1f}{quantile(times, 0.99):8.1f}{busy:7.0f}%"


async def seat_tables(server):
    """Match 1 is there to be watched."""
    [watched] = await open_tables(server, "watched", 1, "tcp")
    await watched.play(moves=100)
    return cycle(await open_tables(server, "t", 150, "tcp"))


async def main(reactor):
    print(f"{'':26}{'At this server':>24}{'At the other':>24}")
    print(f"{'':26}" + f"{'p50 ms':>8}{'p99 ms':>8}{'CPU':>8}" * 2)
    async with scratch_server(reactor, *PUBLIC) as other:
        await seat_tables(other)
        for transport in sys.argv[1:] or CASES:
            async with scratch_server(reactor, *PUBLIC) as server:
                tables = await seat_tables(server)
                print(f"{'No flood':26}{await moves_beside(server, tables, sleep, SECONDS)}")
                for name in CASES[transport][2]:
                    job = JOBS.get(name, partial(flood, name=name))
                    cells = [
                        await moves_beside(server, tables, job, target, transport)
                        for target in (server, other)
                    ]
                    print(f"{transport:11}{name:15}", *cells, sep="", flush=True)


if __name__ == "__main__":
    allow_many_sockets()
    react(main)
