"""The link within one process keeps the promises that the transports over sockets do."""

from functools import partial

import pytest
from twisted.internet.task import Clock
from zope.interface.verify import verifyObject

from mesos.protocol.interfaces import IDialer, IListener, IServerProxy, IVirtualView
from mesos.protocol.message import MAX_COMMAND_BYTES
from mesos.transports.memory import MemoryDialer
from tests.transports.peers import HELLO, Receiver, RecordingServer


class Pair:
    def __init__(self, full=False):
        self.clock, self.server, self.client = Clock(), RecordingServer(), Receiver()
        self.server.full = full
        self.dialer = MemoryDialer(self.server, "192.168.1.7", partial(self.clock.callLater, 0))
        self.proxy = self.dialer.dial(self.client).result
        self.connection = self.server.last


@pytest.fixture
def pair():
    return Pair()


def test_the_server_sees_the_address_that_the_dialer_was_given(pair):
    verifyObject(IDialer, pair.dialer)
    verifyObject(IServerProxy, pair.proxy)
    verifyObject(IListener, pair.connection.listener)
    verifyObject(IVirtualView, pair.connection.listener)
    assert pair.connection.listener.address == "192.168.1.7"


def test_the_client_is_never_called_from_inside_the_server(pair):
    pair.connection.listener.notify(b"second")
    assert pair.client.messages == []
    pair.clock.advance(0)
    assert pair.client.messages == [HELLO, b"second"]


def test_a_message_of_the_largest_size_is_taken_and_a_larger_one_ends_the_link(pair):
    pair.proxy.send(b"x" * MAX_COMMAND_BYTES)
    pair.proxy.send(b"x" * (MAX_COMMAND_BYTES + 1))
    pair.proxy.send(b"too late")
    pair.clock.advance(0)
    assert pair.connection.messages == [b"x" * MAX_COMMAND_BYTES]
    assert b"TOO_LARGE" in pair.client.messages[-1]
    assert len(pair.client.losses) == len(pair.connection.losses) == 1


def test_closing_sends_what_is_queued_and_nothing_later(pair):
    pair.connection.listener.notify(b"last words")
    pair.connection.listener.close()
    pair.connection.listener.notify(b"too late")
    assert not pair.connection.losses
    pair.clock.advance(0)
    assert pair.client.messages == [HELLO, b"last words"]
    assert pair.connection.losses == [True]


def test_a_client_that_is_turned_away_hears_why():
    pair = Pair(full=True)
    pair.clock.advance(0)
    assert [b"SERVER_FULL" in message for message in pair.client.messages] == [True]
    assert len(pair.client.losses) == 1


def test_each_end_hears_of_a_close_once_however_often_it_is_asked_for(pair):
    first, second = pair.proxy.close(), pair.proxy.close()
    assert not first.called
    pair.clock.advance(0)
    assert first.called and second.called and pair.proxy.close().called
    assert len(pair.client.losses) == len(pair.connection.losses) == 1
    assert not pair.clock.getDelayedCalls()
