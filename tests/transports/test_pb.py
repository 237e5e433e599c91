"""The guards on Perspective Broker, and its own writing of calls against the stock encoding."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest_twisted import ensureDeferred
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.logger import capturedLogs, formatEvent
from twisted.spread import banana, pb

from mesos.protocol.message import MAX_COMMAND_BYTES
from mesos.transports.pb.broker import CALL_OVERHEAD, MAX_DEPTH, MAX_WRONG_CALLS
from mesos.transports.pb.calls import Caller
from mesos.transports.pb.ends import PBFactory
from tests.transports.peers import RecordingServer, until


def stock_call(data, *, luid=1, request=0, **keywords):
    broker, wire = pb.Broker(), StringTransport()
    broker.makeConnection(wire)
    broker.currentDialect, broker.currentRequestID = b"pb", request - 1
    remote = pb.RemoteReference(None, broker, luid, False)
    remote.callRemote("handle_message", data, **keywords)
    return remote, wire.value()


def connected():
    """A server's broker in memory, past its handshake."""
    server, wire = RecordingServer(), StringTransport()
    clock = Clock()
    broker = PBFactory(clock, server).buildProtocol(None)
    receive = broker.dataReceived
    broker.dataReceived = lambda data: (receive(data), clock.advance(0))
    broker.makeConnection(wire)
    connect = [b"message", 1, b"root", b"connect", 1, [b"tuple", [b"remote", 1]], [b"dictionary"]]
    broker.dataReceived(b"".join(map(banana.encode, [b"pb", [b"version", 6], connect])))
    wire.clear()
    return broker, wire, server.last


@pytest.mark.parametrize("size", [0, 1, 127, 128, 16383, 16384, 100_000])
@pytest.mark.parametrize("luid", [1, 200])
def test_a_call_is_written_as_stock_pb_writes_it(size, luid):
    remote, stock = stock_call(b"x" * size, luid=luid, pbanswer=False)
    assert Caller(remote).encode(b"x" * size) == stock


@given(
    calls=st.lists(st.tuples(st.binary(max_size=200), st.booleans(), st.booleans()), max_size=4),
    cuts=st.lists(st.integers(0, 600), max_size=4),
)
def test_where_the_stream_is_cut_makes_no_difference(calls, cuts):
    messages, stream = [], b""
    for request, (data, wanted, holds_a_call) in enumerate(calls):
        messages.append(stock_call(data)[1] if holds_a_call else data)
        stream += stock_call(messages[-1], request=request, pbanswer=wanted)[1]
    answers = []
    for ends in (sorted(cuts), range(len(stream))):
        broker, wire, connection = connected()
        for start, end in zip([0, *ends], [*ends, len(stream)], strict=True):
            broker.dataReceived(stream[start:end])
        assert connection.messages == messages
        answers.append(wire.value())
    assert answers[0] == answers[1]


@pytest.mark.parametrize(("depth", "refused"), [(MAX_DEPTH, False), (MAX_DEPTH + 1, True)])
def test_the_limit_on_nesting(depth, refused):
    broker, _, connection = connected()
    broker.dataReceived((b"\x01" + banana.LIST) * depth)
    assert connection.hung_up == ["MALFORMED"] * refused


@pytest.mark.parametrize(("extra", "refused"), [(0, False), (1, True)])
def test_the_limit_on_an_unfinished_call(extra, refused):
    broker, _, connection = connected()
    endless = banana.encode([1] * 100_000)
    broker.dataReceived(endless[: MAX_COMMAND_BYTES + CALL_OVERHEAD + extra])
    assert connection.hung_up == ["TOO_LARGE"] * refused


@pytest.mark.parametrize(("extra", "refused"), [(0, False), (1, True)])
def test_the_limit_on_wrong_calls(extra, refused):
    broker, _, connection = connected()
    broker.dataReceived(stock_call(7)[1] * (MAX_WRONG_CALLS + extra))
    assert connection.hung_up == ["MALFORMED"] * refused


@pytest.mark.parametrize(
    "expression",
    [7, [], [b"version", 5], [b"answer", 1, 1], [b"error", 1, 1], [b"decref", 9], [b"uncache", 1]],
)
def test_an_expression_outside_the_protocol_ends_the_connection(expression):
    broker, wire, connection = connected()
    broker.dataReceived(banana.encode(expression) + stock_call(b"too late")[1])
    assert (connection.hung_up, connection.messages) == (["MALFORMED"], [])
    assert wire.disconnecting


@ensureDeferred
async def test_a_wrong_argument_is_a_malformed_message_and_reaches_no_log(site):
    client, connection = await site.join("pb")
    loop = []
    loop.append(loop)
    wrong = [{"token": "SECRET"}, Decimal(1), date.today(), {1}, loop, None, pb.Referenceable()]
    calls = [(), (b"SECRET", b"SECRET"), *((argument,) for argument in wrong)]
    with capturedLogs() as events:
        for arguments in calls:
            await client.session.callRemote("handle_message", *arguments)
        await client.session.callRemote("handle_message", "text will do")
    assert [b"MALFORMED" in message for message in client.messages[1:]] == [True] * len(calls)
    assert connection.messages == [b"text will do"]
    assert not any("SECRET" in formatEvent(event) for event in events)


@ensureDeferred
async def test_a_wrong_call_fails_with_advice_and_no_traceback(site):
    client, connection = await site.join("pb")
    for remote, call, advice in [
        (client.root, ("login", b"name"), "The root has connect"),
        (client.session, ("connect", client), "The root has connect"),
        (client.root, ("connect", 7), "takes a pb.Referenceable"),
        (client.root, ("connect", client), "already has a session"),
    ]:
        failure = await remote.callRemote(*call).addErrback(lambda failure: [failure])
        assert advice in str(failure[0].value)
        assert ".py" not in repr(vars(failure[0]))
    assert not connection.hung_up


@ensureDeferred
async def test_json_at_the_pb_port_is_told_of_its_mistake(site):
    client, _ = await site.raw("pb")
    client.transport.write(b'{"type":"PING"}\n')
    await until(lambda: client.gone)
    assert b"This port speaks Perspective Broker" in client.data
