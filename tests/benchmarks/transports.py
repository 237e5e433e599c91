"""What the transports cost the server for one move, beside the plain Twisted way of doing each.

    python tests/benchmarks/transports.py

A move is one small message in, and the same 1.5 KB out to a table of four. There is no game
behind it. The clients are bare sockets in another process, and only the server's CPU is counted.
"""

import gc
import multiprocessing
import selectors
import socket
import statistics
import time
import tracemalloc

from twisted.internet import task
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineReceiver
from twisted.spread import banana, pb

from mesos.transports.lines import LineFactory
from mesos.transports.pb.ends import PBFactory

TABLES, SEATS, MOVES, RUNS = 50, 4, 8000, 3
MOVE = b'{"type":"CHOOSE_CARD","payload":{"card":"hunter-1a","version":57}}'
END_MARK = b"\xf0"  # A byte that Banana never uses.
UPDATE = b"x" * 1500 + END_MARK


class Relay:
    """Stands in for the server: each message from a seat sends an update to its table."""

    def __init__(self):
        self.listeners, self.moves, self.left = [], 0, 0
        self.seated, self.done = Deferred(), Deferred()

    def connect(self, listener):
        self.listeners.append(listener)
        listener.notify(END_MARK)
        return Seat(self, (len(self.listeners) - 1) // SEATS * SEATS, listener)


class Seat:
    def __init__(self, relay, first, listener):
        self.relay, self.first, self.listener = relay, first, listener

    def received(self, data):
        relay = self.relay
        if not relay.moves:
            relay.seated.callback(None)
        relay.moves += 1
        for listener in relay.listeners[self.first : self.first + SEATS]:
            listener.notify(UPDATE)

    def input_ended(self):
        self.listener.close()

    def lost(self, cleanly):
        self.relay.left += 1
        if self.relay.left == TABLES * SEATS:
            self.relay.done.callback(None)


class PlainLines(LineReceiver):
    delimiter = b"\n"
    notify = LineReceiver.sendLine

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)
        self.seat = self.factory.relay.connect(self)

    def lineReceived(self, line):
        self.seat.received(line)

    def connectionLost(self, reason):
        self.seat.lost(True)


class PlainSession(pb.Referenceable):
    def __init__(self, relay, callback):
        self.callback = callback
        callback.broker.transport.setTcpNoDelay(True)
        self.seat = relay.connect(self)
        callback.notifyOnDisconnect(self.seat.lost)

    def notify(self, data):
        self.callback.callRemote("handle_message", data, pbanswer=False)

    def remote_handle_message(self, data):
        self.seat.received(data)


def plain_lines(reactor, relay):
    factory = Factory.forProtocol(PlainLines)
    factory.relay = relay
    return factory


def plain_pb(reactor, relay):
    root = pb.Root()
    root.remote_connect = lambda callback: PlainSession(relay, callback)
    return pb.PBServerFactory(root)


def as_stock_pb_sends(*expressions):
    encoder, wire = banana.Banana(), bytearray()
    encoder.makeConnection(type("Wire", (), {"write": wire.extend}))
    encoder.currentDialect = b"pb"
    for expression in expressions:
        encoder.sendEncoded(expression)
    return bytes(wire)


def call(target, method, argument, answer):
    return [b"message", 1, target, method, answer, [b"tuple", argument], [b"dictionary"]]


def play(port, over_pb):
    opening, move = b"", MOVE + b"\n"
    if over_pb:
        connect = call(b"root", b"connect", [b"remote", 1], 1)
        opening = as_stock_pb_sends(b"pb", [b"version", 6], connect)
        move = as_stock_pb_sends(call(1, b"handle_message", MOVE, 0))
    selector, links = selectors.DefaultSelector(), []
    for number in range(TABLES * SEATS):
        link = socket.create_connection(("127.0.0.1", port), timeout=30)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        link.sendall(opening)
        while END_MARK not in link.recv(4096):
            pass
        selector.register(link, selectors.EVENT_READ, number // SEATS)
        links.append(link)
    heard, sent, finished = [0] * TABLES, TABLES, 0
    for link in links[::SEATS]:
        link.sendall(move)
    while finished < MOVES and (ready := selector.select(30)):
        for key, _ in ready:
            heard[key.data] += key.fileobj.recv(65536).count(END_MARK)
            if heard[key.data] == SEATS:
                heard[key.data], finished = 0, finished + 1
                if sent < MOVES:
                    sent += 1
                    key.fileobj.sendall(move)


async def measure(reactor, make_factory, over_pb, trace):
    """Microseconds a move, and if `trace` is set, KiB for each idle connection."""
    relay = Relay()
    port = reactor.listenTCP(0, make_factory(reactor, relay), 1024, "127.0.0.1")
    spawn = multiprocessing.get_context("spawn")
    clients = spawn.Process(target=play, args=(port.getHost().port, over_pb))
    clients.start()
    if trace:
        tracemalloc.start()
    await relay.seated
    gc.collect()
    memory = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    began = time.process_time()
    await relay.done
    spent = time.process_time() - began
    clients.join()
    await port.stopListening()
    assert relay.moves == MOVES
    return spent / MOVES * 1e6, memory / (TABLES * SEATS) / 1024


async def main(reactor):
    pairs = {"lines": (plain_lines, LineFactory), "pb": (plain_pb, PBFactory)}
    print(f"{'':6}{'plain us':>10}{'ours us':>10}{'ratio':>8}{'plain KiB':>11}{'ours KiB':>10}")
    for name, pair in pairs.items():
        runs = [
            [await measure(reactor, each, name == "pb", trace=run == RUNS - 1) for each in pair]
            for run in range(RUNS)
        ]
        plain, ours = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
        (_, plain_kib), (_, our_kib) = runs[-1]
        print(
            f"{name:6}{plain:10.0f}{ours:10.0f}{ours / plain:8.2f}{plain_kib:11.1f}{our_kib:10.1f}"
        )


if __name__ == "__main__":
    task.react(main)
