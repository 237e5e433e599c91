"""Raw bytes through each real transport into a `World`, with no socket."""

import struct
from itertools import pairwise

from twisted.internet.address import IPv4Address
from twisted.internet.error import ConnectionDone, ConnectionLost
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure
from twisted.spread import banana

from mesos.transports.lines import LineFactory
from mesos.transports.pb.ends import PBFactory
from mesos.transports.websocket import WebSocketFactory

PEER = IPv4Address("TCP", "127.0.0.1", 1)


def _call(target, method, argument):
    return banana.encode([b"message", 1, target, method, 0, [b"tuple", argument], [b"dictionary"]])


def _frame(data):
    size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack("!BH", 0xFE, len(data))
    return b"\x81" + size + b"\0\0\0\0" + data


# Each transport's factory, its handshake, and how it frames a message.
TRANSPORTS = {
    "lines": (LineFactory, b"", lambda data: data + b"\n"),
    "pb": (
        PBFactory,
        banana.encode(b"none")
        + banana.encode([b"version", 6])
        + _call(b"root", b"connect", [b"remote", 1]),
        lambda data: _call(1, b"handle_message", data),
    ),
    "websocket": (
        lambda clock, server: WebSocketFactory(clock, server, ()),
        b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nSec-WebSocket-Version: 13\r\n\r\n",
        _frame,
    ),
}


class _CallReader(banana.Banana):
    """Collects the argument of each call in a stream, as stock Banana reads it."""

    def __init__(self):
        super().__init__(isClient=True)
        self.makeConnection(StringTransport())
        self.arguments = []

    def expressionReceived(self, expression):
        if expression[0] == b"message":
            self.arguments.append(expression[5][1])


class Wire:
    """Stands in for a `Link`'s connection, and puts the real lines or PB adapter in between."""

    def __init__(self, world, transport, link):
        factory, handshake, self._frame = TRANSPORTS[transport]
        self._link = link
        self._calls = _CallReader() if transport == "pb" else None
        self._socket = StringTransport(peerAddress=IPv4Address("TCP", link.address, 1))
        self._socket.write = self._written
        self._socket.loseConnection = link.close
        self._protocol = factory(world.clock, world.server).buildProtocol(PEER)
        self._protocol.makeConnection(self._socket)
        self._protocol.dataReceived(handshake)

    def received(self, data):
        self._protocol.dataReceived(self._frame(data))

    def lost(self, cleanly):
        self._protocol.connectionLost(Failure(ConnectionDone() if cleanly else ConnectionLost()))

    def _written(self, data):
        if self._calls is None:
            self._link.notify(data.removesuffix(b"\n"))
            return
        self._calls.dataReceived(data)
        while self._calls.arguments:
            self._link.notify(self._calls.arguments.pop(0))


def stream(transport, messages):
    _, handshake, frame = TRANSPORTS[transport]
    return handshake + b"".join(map(frame, messages))


def feed(world, transport, data, chunk=512):
    """Connect, send the bytes and disconnect. Gives all that the server wrote."""
    protocol = TRANSPORTS[transport][0](world.clock, world.server).buildProtocol(PEER)
    wire = StringTransport(peerAddress=PEER)
    protocol.makeConnection(wire)
    handshake = len(TRANSPORTS[transport][1])
    for start, end in pairwise([0, *range(handshake, len(data), chunk), len(data)]):
        if not wire.disconnecting:
            protocol.dataReceived(data[start:end])
            world.settle()
    protocol.connectionLost(Failure(ConnectionDone()))
    world.settle()
    return wire.value()
