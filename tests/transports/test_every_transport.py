"""What the server can count on, whichever way a client came in."""

import socket

import pytest
from pytest_twisted import ensureDeferred
from twisted.spread import banana
from zope.interface.verify import verifyObject

from mesos.protocol.interfaces import IListener, IVirtualView
from mesos.protocol.message import MAX_COMMAND_BYTES
from mesos.transports.base import FILLER_PER_SECOND, MAX_FILLER
from mesos.transports.bounded import CLOSE_TIME, MAX_QUEUED_BYTES
from mesos.transports.paced import PIECE_BYTES
from tests.support.systems import not_on_windows
from tests.transports.peers import HELLO, until


@pytest.fixture(params=["tcp", "pb", "websocket", "tcp+tls", "pb+tls", "websocket+ssl", "tcp+ssl"])
def kind(request):
    return request.param


@ensureDeferred
async def test_the_server_gets_a_listener_that_is_also_a_view(site, kind):
    client, connection = await site.join(kind)
    verifyObject(IListener, connection.listener)
    verifyObject(IVirtualView, connection.listener)
    assert connection.listener.address == "127.0.0.1"
    assert client.messages == [HELLO]


@ensureDeferred
async def test_messages_of_every_size_arrive_whole_and_in_order(site, kind):
    client, connection = await site.join(kind)
    messages = ["Łukasz 玩".encode(), b"None"] + [b"x" * n for n in (1, 127, 128, 5000, 16383)] * 3
    for message in messages:
        client.send(message)
        connection.listener.notify(message)
    await until(lambda: len(connection.messages) == len(client.messages) - 1 == len(messages))
    assert connection.messages == client.messages[1:] == messages


@ensureDeferred
async def test_a_long_write_is_parsed_in_spare_time(site, kind):
    client, connection = await site.join(kind)
    messages = [b"%020d" % number for number in range(300)]
    site.clock.stalled = True
    for message in messages:
        client.send(message)
    await until(site.clock.getDelayedCalls)
    assert len(connection.messages) <= 2 * PIECE_BYTES / 20
    site.clock.stalled = False
    site.clock.advance(0)
    await until(lambda: connection.messages == messages)


@ensureDeferred
async def test_a_tls_handshake_needs_no_spare_time(site):
    site.clock.stalled = True
    client, _ = await site.join("tcp+tls")
    assert client.messages == [HELLO]


@pytest.mark.parametrize("kind", ["tcp", "tcp+tls"])
@ensureDeferred
async def test_a_close_does_not_overtake_a_long_write(site, kind):
    client, connection = await site.join(kind)
    client.send(b"x" * 5 * PIECE_BYTES)
    client.transport.loseConnection()
    assert await until(lambda: connection.losses) == [True]
    assert connection.messages == [b"x" * 5 * PIECE_BYTES]


@ensureDeferred
async def test_a_message_of_the_largest_size_is_taken(site, kind):
    client, connection = await site.join(kind)
    client.send(b"x" * MAX_COMMAND_BYTES)
    assert await until(lambda: connection.messages) == [b"x" * MAX_COMMAND_BYTES]
    assert not connection.hung_up


@pytest.mark.parametrize("size", [MAX_COMMAND_BYTES + 1, 600_000])
@ensureDeferred
async def test_a_larger_message_is_refused_with_the_reason(site, kind, size):
    client, connection = await site.join(kind)
    client.send(b"x" * size)
    client.send(b"too late")
    await until(lambda: client.gone and connection.losses)
    assert b"TOO_LARGE" in client.messages[-1]
    assert (connection.hung_up, connection.messages) == (["TOO_LARGE"], [])


@ensureDeferred
async def test_closing_sends_what_is_queued_and_nothing_later(site, kind):
    client, connection = await site.join(kind)
    connection.listener.notify(b"last words")
    connection.listener.close()
    connection.listener.notify(b"too late")
    assert not connection.losses
    await until(lambda: client.gone and connection.losses)
    assert client.messages == [HELLO, b"last words"]
    connection.listener.notify(b"far too late")
    connection.listener.close()


@ensureDeferred
async def test_a_client_that_is_turned_away_hears_why(site, kind):
    site.server.full = True
    client, connection = await site.join(kind)
    await until(lambda: client.gone and connection.losses)
    assert [b"SERVER_FULL" in message for message in client.messages] == [True]


@ensureDeferred
async def test_a_clean_close_is_reported_as_one(site, kind):
    client, connection = await site.join(kind)
    client.transport.loseConnection()
    assert await until(lambda: connection.losses) == [True]


@not_on_windows("under Wine an abort arrives as an ordinary close")
@pytest.mark.parametrize("kind", ["tcp", "pb", "websocket"])
@ensureDeferred
async def test_a_reset_is_not_clean(site, kind):
    client, connection = await site.join(kind)
    client.transport.abortConnection()
    assert await until(lambda: connection.losses) == [False]


@ensureDeferred
async def test_a_socket_that_never_shakes_hands_is_counted_and_can_be_closed(site, kind):
    client, connection = await site.raw(kind)
    connection.listener.close()
    site.clock.advance(CLOSE_TIME)
    await until(lambda: client.gone and connection.losses)


def stop_reading(client):
    wire = getattr(client.transport, "transport", client.transport)  # Beneath any TLS.
    wire.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
    wire.pauseProducing()
    return wire


@ensureDeferred
async def test_a_client_that_falls_behind_and_catches_up_misses_nothing(site, kind):
    client, connection = await site.join(kind)
    wire = stop_reading(client)
    messages = [b"%d" % n * 100_000 for n in range(MAX_QUEUED_BYTES // 100_000 - 1)]
    for message in messages:
        connection.listener.notify(message)
    wire.resumeProducing()
    await until(lambda: len(client.messages) > len(messages))
    assert client.messages[1:] == messages
    assert not connection.losses


@ensureDeferred
async def test_a_client_that_has_stopped_reading_is_dropped(site, kind):
    client, connection = await site.join(kind)
    stop_reading(client)
    for _ in range(100):  # The kernel takes some megabytes first.
        connection.listener.notify(b"x" * 200_000)
    assert await until(lambda: connection.losses) == [False]


@pytest.mark.parametrize(
    ("kind", "filler"),
    [("tcp", b"\n"), ("pb", banana.encode([b"version", 6])), ("websocket", b"\x8a\x80\0\0\0\0")],
    ids=["blank lines", "versions", "pongs"],
)
@ensureDeferred
async def test_a_stream_of_what_is_no_message_is_refused(site, kind, filler):
    client, connection = await site.join(kind)
    for seconds, allowed in (0, MAX_FILLER - 1), (2, 2 * FILLER_PER_SECOND):
        site.clock.advance(seconds)
        client.transport.write(filler * allowed)
        client.send(b"a message")
        await until(lambda: connection.messages and connection.messages.pop())
    client.transport.write(filler * 20)
    assert await until(lambda: connection.hung_up) == ["RATE_LIMITED"]
