"""Dialling an invitation's web address."""

import json

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.testing import MemoryReactorClock

from mesos.protocol.link_faults import DialError, UntrustedServer
from mesos.transports.dialing.dialer import make_dialer
from mesos.transports.dialing.sockets import DIAL_TIME
from tests.transports.dialing.test_dialer import saying
from tests.transports.peers import HELLO, Receiver, until


@pytest.fixture
def another_machine(monkeypatch):
    """Makes the dialers take 127.0.0.1 for a machine across the network."""
    for module in "sites", "direct":
        monkeypatch.setattr(f"mesos.transports.dialing.{module}.is_loopback", lambda host: False)


def health_page(site, ports):
    page = b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps({"ports": ports}).encode()
    return f"http://127.0.0.1:{site.listen_with(saying(page, then_close=True))}/t/CDFGH"


@pytest.mark.parametrize("transport", ["tcp", "pb"])
@ensureDeferred
async def test_a_clear_invitation_leads_to_the_tls_port(site, another_machine, transport):
    link = health_page(site, {f"public-{transport}": site.listen(f"{transport}+tls")})
    dialer, receiver = make_dialer(reactor, link, transport), Receiver()
    proxy = await dialer.dial(receiver)
    assert (await until(lambda: receiver.messages), dialer.host) == ([HELLO], "127.0.0.1")
    await proxy.close()


@ensureDeferred
async def test_it_never_leads_to_a_clear_one(site, another_machine):
    clear = site.listen("tcp")
    for ports, reason in [({"tcp": clear}, "only_in_clear"), ({"public-tcp": clear}, "no_tls")]:
        with pytest.raises(DialError) as raised:
            await make_dialer(reactor, health_page(site, ports), "tcp").dial(Receiver())
        assert raised.value.reason == reason
    assert not any(connection.messages for connection in site.server.connections[1:])


@pytest.mark.parametrize("kind", ["tcp", "pb", "tcp+tls"])
@ensureDeferred
async def test_a_game_port_typed_with_http_is_dialled_as_it_is(site, request, kind):
    if "tls" in kind:
        request.getfixturevalue("another_machine")
    link, receiver = f"http://127.0.0.1:{site.listen(kind)}/", Receiver()
    proxy = await make_dialer(reactor, link, kind.removesuffix("+tls")).dial(receiver)
    assert await until(lambda: receiver.messages) == [HELLO]
    await proxy.close()


@ensureDeferred
async def test_https_wants_a_certificate_from_an_authority(site):
    link = f"https://localhost:{site.listen('websocket+tls')}"
    with pytest.raises(UntrustedServer, match="unknown authority"):
        await make_dialer(reactor, link, "tcp").dial(Receiver())


def test_each_site_of_a_host_has_tokens_of_its_own():
    links = ["club.example", "https://club.example", "https://club.example/a", "club.example/b"]
    assert len({make_dialer(None, link, "tcp").host for link in links}) == len(links)


def test_a_silent_site_ends_the_dial():
    clock, failures = MemoryReactorClock(), []
    make_dialer(clock, "https://127.0.0.1", "tcp").dial(Receiver()).addErrback(failures.append)
    clock.advance(DIAL_TIME)
    assert [failure.value.reason for failure in failures] == ["no_answer"]
    assert clock.connectors[0].stoppedConnecting
