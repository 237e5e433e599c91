import pytest
from twisted.internet.task import Clock

from mesos.client.link.connection import HELLO_TIMEOUT, REQUEST_TIMEOUT, Connection
from mesos.protocol.commands import GetRatings, StartLobby
from mesos.protocol.errors import Refusal
from mesos.protocol.link_faults import LinkFault
from mesos.protocol.updates import Chat, Ok, Ratings
from tests.support.clients import finish
from tests.support.presenters import refused
from tests.support.scripted_server import Puppet


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def server():
    return Puppet()


@pytest.fixture
def heard():
    return []


@pytest.fixture
def connection(clock, server, heard):
    connection = Connection(clock, heard.append, heard.append)
    finish(connection.open(server), server.greet)
    yield connection
    connection.close()
    assert not clock.getDelayedCalls()


@pytest.mark.parametrize(
    ("greeting", "complaint"),
    [
        (lambda server, clock: server.say("HELLO", server="s", protocol=2), "protocol 2"),
        (lambda server, clock: server.say("ERROR", code="SERVER_FULL", message="Full."), "Full."),
        (lambda server, clock: server.receiver.handle_message(b"SSH-2.0"), "not a Mesos server"),
        (lambda server, clock: server.receiver.lost(LinkFault.LOST), "was lost"),
        (lambda server, clock: clock.advance(HELLO_TIMEOUT), "in time"),
    ],
)
def test_anything_but_our_hello_is_refused_and_closed(clock, server, greeting, complaint):
    with refused(complaint):
        finish(Connection(clock).open(server), lambda: greeting(server, clock))
    assert server.closed
    assert not clock.getDelayedCalls()


def test_a_reply_is_found_by_its_id_among_broadcasts(connection, server, heard):
    def answer():
        server.say("CHAT", nickname="Bo", text="hi")
        server.say("OK", 999)
        server.say("FROM_THE_FUTURE", anything=1)
        server.answer("RATINGS", results=[], offset=0, total=7)

    assert finish(connection.ask(GetRatings(), Ratings), answer).total == 7
    assert [type(update) for update in heard] == [Chat, Ok, Ratings]


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (lambda server: server.answer("ERROR", code="PAUSED", message="No."), "PAUSED"),
        (lambda server: server.answer("OK"), "BAD_ANSWER"),
        (lambda server: server.answer("RATINGS", results=5), "BAD_ANSWER"),
        (lambda server: server.receiver.lost(LinkFault.LOST), "DISCONNECTED"),
    ],
)
def test_a_request_fails_with_a_refusal(connection, server, answer, code):
    with pytest.raises(Refusal) as refusal:
        finish(connection.ask(GetRatings(), Ratings), lambda: answer(server))
    assert refusal.value.code == code


def test_a_request_times_out_and_a_late_reply_does_no_harm(connection, server, clock):
    with refused("in time"):
        finish(connection.request(StartLobby()), lambda: clock.advance(REQUEST_TIMEOUT))
    server.say("OK", server.requests[0]["id"])
    assert finish(connection.request(StartLobby()), lambda: server.answer("OK")) == Ok()


def test_a_ping_is_answered_with_its_id(connection, server):
    server.say("PING", "x")
    assert server.requests == [{"type": "PONG", "id": "x", "payload": {}}]


def test_a_silent_server_is_pinged_and_then_given_up(connection, server, clock, heard):
    clock.pump([1] * 20)
    assert [request["type"] for request in server.requests] == ["PING"] * 3
    assert [cause.reason for cause in heard] == ["server_silent"]
    assert server.closed


def test_the_servers_last_word_is_the_reason_for_the_loss(connection, server, heard):
    server.say("SHUTDOWN")
    server.receiver.lost(LinkFault.CLOSED)
    assert heard[-1].reason == "server_shut_down"
