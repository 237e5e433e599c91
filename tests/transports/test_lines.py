from pytest_twisted import ensureDeferred

from mesos.protocol.message import MAX_COMMAND_BYTES
from tests.transports.peers import until


@ensureDeferred
async def test_either_line_end_will_do_and_blank_lines_are_ignored(site):
    client, connection = await site.raw("tcp")
    longest = b"x" * MAX_COMMAND_BYTES
    client.transport.write(b"\n\r\n \t\none\r\n\ntwo\n" + longest + b"\r\n")
    await until(lambda: len(connection.messages) == 3)
    assert connection.messages == [b"one", b"two", longest]


@ensureDeferred
async def test_a_line_that_never_ends_is_refused(site):
    client, connection = await site.raw("tcp")
    client.transport.write(b"x" * (MAX_COMMAND_BYTES + 2))
    await until(lambda: client.gone)
    assert connection.hung_up == ["TOO_LARGE"]


@ensureDeferred
async def test_a_web_page_cannot_post_commands(site):
    client, connection = await site.raw("tcp")
    client.transport.write(b'POST / HTTP/1.1\r\nHost: localhost\r\n\r\n{"type":"PING"}\n')
    await until(lambda: client.gone)
    assert b"not HTTP" in client.data
    assert connection.messages == []


@ensureDeferred
async def test_small_messages_are_not_delayed(site):
    _, connection = await site.raw("tcp")
    assert connection.listener.transport._transport.getTcpNoDelay()
