"""Our own client end, against good, wrong and broken servers."""

import socket

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import CancelledError
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.testing import MemoryReactorClock
from twisted.spread import banana, pb
from zope.interface.verify import verifyObject

from mesos.protocol.interfaces import IDialer, IServerProxy
from mesos.protocol.link_faults import DialError
from mesos.protocol.message import MAX_UPDATE_BYTES
from mesos.transports.dialing import direct as dialing
from mesos.transports.dialing.address import Address, Site
from mesos.transports.dialing.dialer import make_dialer
from mesos.transports.dialing.direct import Dialer
from mesos.transports.dialing.sites import WebSocketDialer
from mesos.transports.dialing.sockets import DIAL_TIME
from mesos.transports.dialing.trust import Pins
from tests.support.certificates import trust_root
from tests.transports.peers import HELLO, Receiver, until


@pytest.fixture(params=["tcp", "pb", "tcp+tls", "pb+tls", "websocket", "websocket+ssl"])
def kind(request, tmp_path, monkeypatch):
    trust_root(tmp_path, monkeypatch)
    return request.param


def dialer_for(port, kind):
    name, _, tls = kind.partition("+")
    if name == "websocket":
        return WebSocketDialer(reactor, Site(Address("localhost", port), bool(tls)))
    return Dialer(reactor, Address("127.0.0.1", port), name, bool(tls), Pins())


async def dial(site, kind):
    receiver = Receiver()
    proxy = await dialer_for(site.listen(kind), kind).dial(receiver)
    return proxy, receiver


def saying(data, *, then_close=False):
    class Sayer(Protocol):
        def connectionMade(self):
            self.transport.write(data)
            if then_close:
                self.transport.loseConnection()

    return Factory.forProtocol(Sayer)


@ensureDeferred
async def test_a_dial_fires_before_the_first_message_and_carries_both_ways(site, kind):
    receiver = Receiver()
    proxy = await dialer_for(site.listen(kind), kind).dial(receiver)
    assert receiver.messages == []
    verifyObject(IServerProxy, proxy)
    verifyObject(IDialer, dialer_for(1, kind))
    await until(lambda: receiver.messages)
    proxy.send(b"sent just before closing")
    await proxy.close()
    proxy.send(b"too late")
    await proxy.close()
    assert (receiver.messages, len(receiver.losses)) == ([HELLO], 1)
    assert await until(lambda: site.server.last.losses) == [True]
    assert site.server.last.messages == [b"sent just before closing"]


@ensureDeferred
async def test_the_servers_last_words_come_before_the_loss(site, kind):
    site.server.full = True
    _, receiver = await dial(site, kind)
    assert await until(lambda: receiver.losses) == ["The server closed the connection."]
    assert b"SERVER_FULL" in receiver.messages[0]


@ensureDeferred
async def test_the_limit_on_a_servers_message(site, kind):
    _, receiver = await dial(site, kind)
    site.server.last.listener.notify(b"x" * MAX_UPDATE_BYTES)
    await until(lambda: len(receiver.messages) == 2)
    site.server.last.listener.notify(b"x" * (MAX_UPDATE_BYTES + 1))
    [reason] = await until(lambda: receiver.losses)
    assert "too large" in reason
    assert receiver.messages == [HELLO, b"x" * MAX_UPDATE_BYTES]


@pytest.mark.parametrize(
    ("served", "dialled", "advice"),
    [
        ("tcp", "pb", "speaks JSON lines.*transport tcp.*7461"),
        ("pb", "tcp", "speaks Perspective Broker.*transport pb.*7460"),
        ("pb+tls", "tcp+tls", "speaks Perspective Broker.*7462"),
        ("tcp+tls", "pb", "speaks JSON lines.*7463"),
        ("tcp", "tcp+tls", "does not speak TLS.*--plaintext"),
        ("pb", "pb+tls", "does not speak TLS.*--plaintext"),
    ],
)
@ensureDeferred
async def test_a_wrong_port_is_explained(site, monkeypatch, served, dialled, advice):
    monkeypatch.setattr(dialing, "TLS_SUSPECTED_AFTER", 0.01)
    receiver = Receiver()
    with pytest.raises(DialError, match=advice):
        await dialer_for(site.listen(served), dialled).dial(receiver)
    assert receiver.messages == receiver.losses == []


@pytest.mark.parametrize("transport", ["tcp", "pb"])
@ensureDeferred
async def test_a_host_who_types_their_own_tls_port_gets_in(site, monkeypatch, transport):
    monkeypatch.setattr(dialing, "TLS_SUSPECTED_AFTER", 0.01)
    port, receiver = site.listen(f"{transport}+tls"), Receiver()
    proxy = await make_dialer(reactor, f"localhost:{port}", transport).dial(receiver)
    assert await until(lambda: receiver.messages) == [HELLO]
    await proxy.close()
    assert len(receiver.losses) == 1


@ensureDeferred
async def test_a_closed_port_says_how_to_start_a_server():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        with pytest.raises(DialError, match=r"No server is listening.*mesos serve"):
            await dialer_for(unlistening.getsockname()[1], "tcp").dial(Receiver())


@pytest.mark.parametrize(
    ("transport", "factory", "problem"),
    [
        ("tcp", saying(b"SSH-2.0\r\n"), "not a Mesos server"),
        ("tcp", saying(b"", then_close=True), "without a greeting"),
        ("websocket", saying(b"HTTP/1.1 502 Bad Gateway\r\n\r\n"), "whether it is on"),
        ("websocket", saying(b"HTTP/1.1 200 OK\r\n\r\n"), "does not pass on WebSocket"),
        ("websocket", saying(b"SSH-2.0\r\n\r\n"), "without a greeting"),
        ("pb", saying(b"\x02" + banana.LIST + b"\xff"), "without a greeting"),
    ],
)
@ensureDeferred
async def test_another_kind_of_server_is_no_crash(site, transport, factory, problem):
    with pytest.raises(DialError, match=problem):
        await dialer_for(site.listen_with(factory), transport).dial(Receiver())


class StockRoot(pb.Root):
    def remote_connect(self, callback):
        self.callback, self.messages = callback, []
        callback.callRemote("handle_message", HELLO, pbanswer=False)
        return self

    def remote_handle_message(self, data):
        self.messages.append(data)


@ensureDeferred
async def test_a_stock_pb_server_will_do_until_it_sends_an_object(site):
    root, receiver = StockRoot(), Receiver()
    proxy = await dialer_for(site.listen_with(pb.PBServerFactory(root)), "pb").dial(receiver)
    proxy.send(b"ours")
    await root.callback.callRemote("handle_message", b"theirs")
    root.callback.callRemote("handle_message", {"type": "HELLO"}, pbanswer=False)
    [reason] = await until(lambda: receiver.losses)
    assert "no part of the protocol" in reason
    assert (root.messages, receiver.messages) == ([b"ours"], [HELLO, b"theirs"])


@ensureDeferred
async def test_a_dial_can_be_cancelled_in_the_handshake(site):
    receiver = Receiver()
    dialling = dialer_for(site.listen("websocket"), "tcp").dial(receiver)
    await until(lambda: site.server.connections)
    dialling.cancel()
    with pytest.raises(CancelledError):
        await dialling
    await until(lambda: site.server.last.losses)
    assert receiver.losses == []


def test_silence_ends_a_dial():
    clock, failures = MemoryReactorClock(), []
    make_dialer(clock, "127.0.0.1", "tcp").dial(Receiver()).addErrback(failures.append)
    clock.advance(DIAL_TIME - 0.01)
    assert not failures
    clock.advance(0.02)
    assert "No Mesos server answers at 127.0.0.1:7460" in str(failures[0].value)
    assert clock.connectors[0].stoppedConnecting
    assert not clock.getDelayedCalls()
