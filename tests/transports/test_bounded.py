"""`BoundedTransport` on a transport whose queue the test controls."""

import socket

import pytest
from twisted.internet.interfaces import ISystemHandle
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from zope.interface import implementer

from mesos.transports.bounded import CLOSE_TIME, MAX_QUEUED_BYTES, BoundedTransport


@implementer(ISystemHandle)
class ClearTransport(StringTransport):
    def __init__(self, handle):
        super().__init__()
        self.getHandle = lambda: handle


class NarrowSocket(socket.socket):
    """Takes four bytes at a time."""

    sent = b""

    def send(self, data):
        self.sent += data[:4]
        return len(data[:4])


@pytest.mark.parametrize(("extra", "dropped"), [(0, False), (1, True)])
def test_the_cap_on_queued_bytes(extra, dropped):
    transport = StringTransport()
    bounded = BoundedTransport(Clock(), transport)
    bounded.write(b"x" * (MAX_QUEUED_BYTES + 1))  # Taken at once, so never queued.
    transport.producer.pauseProducing()
    bounded.write(b"x" * (MAX_QUEUED_BYTES - 1))
    transport.producer.pauseProducing()
    bounded.write(b"x" * (1 + extra))
    assert transport.disconnected == dropped


def test_catching_up_starts_the_count_again():
    transport = StringTransport()
    bounded = BoundedTransport(Clock(), transport)
    for _ in range(3):
        transport.producer.pauseProducing()
        bounded.write(b"x" * MAX_QUEUED_BYTES)
        transport.producer.resumeProducing()
    assert not transport.disconnected


def test_a_direct_write_never_overtakes_what_is_queued():
    with NarrowSocket() as narrow:
        transport = ClearTransport(narrow)
        bounded = BoundedTransport(Clock(), transport)
        bounded.write(b"abcdef")
        bounded.write(b"g")
        assert (narrow.sent, transport.value()) == (b"abcd", b"efg")
        transport.producer.resumeProducing()
        bounded.write(b"h")
        assert (narrow.sent, transport.value()) == (b"abcdh", b"efg")


def test_a_close_that_stalls_is_forced():
    clock, transport = Clock(), StringTransport()
    BoundedTransport(clock, transport).loseConnection()
    clock.advance(CLOSE_TIME - 0.01)
    assert transport.disconnecting
    assert not transport.disconnected
    clock.advance(0.02)
    assert transport.disconnected
