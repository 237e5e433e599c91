import pytest
from pytest_twisted import ensureDeferred

from mesos.transports.websocket import MAX_UNFINISHED_BYTES
from tests.transports.peers import HELLO, until

OPENING = (
    b"GET /any/path HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.mark.parametrize(
    ("origin", "allowed", "status"),
    [
        ("http://localhost:8000", [], 101),
        ("http://[::1]", [], 101),
        ("http://app.localhost:3000", [], 101),
        ("file://", [], 101),
        ("null", [], 403),
        ("https://example.org", [], 403),
        ("http://localhost.example.org", [], 403),
        ("http://[", [], 403),
        ("https://example.org", ["HTTPS://Example.org/"], 101),
        ("http://example.org", ["https://example.org"], 403),
        ("null", ["*"], 101),
    ],
)
@ensureDeferred
async def test_a_page_gets_in_only_from_this_machine_or_an_allowed_site(
    site, origin, allowed, status
):
    client, _ = await site.raw("websocket", origins=allowed)
    client.transport.write(OPENING + b"Origin: %s\r\n\r\n" % origin.encode())
    await until(lambda: client.gone or HELLO in client.data)
    assert client.data.startswith(b"HTTP/1.1 %d" % status)
    assert client.gone == (status == 403)


@pytest.mark.parametrize(
    "request_",
    [
        b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n",
        OPENING.replace(b"GET", b"POST") + b"\r\n",
        OPENING.replace(b"Version: 13", b"Version: 8") + b"\r\n",
        OPENING.replace(b"Upgrade: websocket", b"Upgrade: \xff") + b"\r\n",
        OPENING + b"Host: twice\r\n\r\n",
        b'{"type":"PING"}\r\n',
    ],
)
@ensureDeferred
async def test_anything_but_a_websocket_is_refused_and_closed(site, request_):
    client, _ = await site.raw("websocket")
    client.transport.write(request_)
    await until(lambda: client.gone)
    assert client.data.startswith(b"HTTP/1.1 400")
    assert b"Sec-WebSocket-Version: 13" in client.data


@ensureDeferred
async def test_an_opening_request_has_a_bound(site):
    client, connection = await site.raw("websocket")
    client.transport.write(OPENING + b"Cookie: " + b"x" * 20_000)
    await until(lambda: client.gone)
    assert connection.hung_up == ["TOO_LARGE"]


@pytest.mark.parametrize(("extra", "refused"), [(0, False), (1, True)])
@ensureDeferred
async def test_the_limit_on_an_unfinished_message(site, extra, refused):
    _, connection = await site.join("websocket")
    endless = b"\x81\xfe\xff\xff\0\0\0\0" + b"x" * 60_000
    connection.listener.dataReceived(endless[: MAX_UNFINISHED_BYTES + extra])
    site.clock.advance(0)
    assert connection.hung_up == ["TOO_LARGE"] * refused


@pytest.mark.parametrize(
    "frames",
    [b"\xff" * 20, b"\x81\x81\0\0\0\0\xff", b"\x88\x80\0\0\0\0\x89\x80\0\0\0\0"],
    ids=["garbage", "not UTF-8", "ping after close"],
)
@ensureDeferred
async def test_a_broken_frame_closes_quietly(site, frames):
    client, connection = await site.join("websocket")
    connection.listener.dataReceived(frames)
    connection.listener.notify(b"too late")
    await until(lambda: connection.losses)
    assert connection.messages == []
    assert b"too late" not in client.messages


PING = b"\x89\xfd\0\0\0\0" + b"x" * 125


@ensureDeferred
async def test_pings_are_answered_and_count_towards_no_messages_size(site):
    client, connection = await site.raw("websocket")
    first, last = b"\x01\x81\0\0\0\0a", b"\x80\x81\0\0\0\0b"
    client.transport.write(OPENING + b"\r\n" + first + PING * 300 + last)
    await until(lambda: client.data.count(b"\x8a\x7d") == 300)
    assert (await until(lambda: connection.messages), connection.hung_up) == ([b"ab"], [])


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\x81\xfe\xff\xff\0\0\0\0" + b"x" * 20_000, 1009),
        (b"\x81\x81\0\0\0\0\xff", 1007),
        (b"\x81\x01x", 1002),
        (b"\x88\x82\0\0\0\0\x03\xe8", 1000),
    ],
    ids=["too large", "not UTF-8", "unmasked", "asked for"],
)
@ensureDeferred
async def test_a_close_gives_its_cause(site, frame, code):
    client, _ = await site.raw("websocket")
    client.transport.write(OPENING + b"\r\n" + frame)
    await until(lambda: client.gone)
    assert client.data.endswith(b"\x88\x02" + code.to_bytes(2))
