"""The web port of a real server, and the invitation that leads to it."""

import json
import socket

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.endpoints import connectProtocol

from mesos.hosting.settings import HostingError
from mesos.server.config import Config
from mesos.transports.dialing.address import invitation_url, parse_invitation
from mesos.transports.dialing.dialer import make_dialer
from tests.hosting.guests import Guest
from tests.support.cloudflared import URL, stand_in
from tests.transports.peers import Raw, endpoint_for, until


async def exchange(port, request):
    client = await connectProtocol(endpoint_for(port), Raw())
    client.transport.write(request.encode())
    await until(lambda: client.gone)
    return client.data


async def arrive(link, nickname):
    guest, key = Guest(), parse_invitation(link).key
    guest.proxy = await make_dialer(reactor, link, "tcp").dial(guest)
    guest.send("AUTHENTICATE", nickname=nickname, invitation=key)
    await until(lambda: len(guest.messages) > 1)
    return guest, json.loads(guest.messages[1])


def reaches_of(service):
    reaches = []
    service.watch_reach(reaches.append)
    return reaches


def test_the_usual_port_gives_way_and_a_chosen_one_does_not(host):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert host(web=str(taken), web_may_move=True).ports["web"] != taken
        with pytest.raises(HostingError, match=f"port {taken}: .*--web"):
            host(web=str(taken))


@pytest.mark.parametrize("across_a_network", [False, True])
@ensureDeferred
async def test_an_invitation_lets_our_own_client_in_and_nothing_less_does(
    host, monkeypatch, across_a_network
):
    monkeypatch.setattr("mesos.hosting.web_port.network_addresses", lambda: ["127.0.0.1"])
    if across_a_network:
        for module in "sites", "direct":
            monkeypatch.setattr(f"mesos.transports.dialing.{module}.is_loopback", lambda _: False)
    service = host(web="0", public=True, public_port=0, config=Config(invite_only=True))
    reaches = reaches_of(service)
    [reach] = await until(lambda: reaches)
    _, refusal = await arrive(reach.url, "Eve")
    ada, welcome = await arrive(invitation_url(reach.url, key=reach.key), "Ada")
    assert (refusal["payload"]["code"], welcome["type"]) == ("NOT_ALLOWED", "AUTHENTICATION_RESULT")
    assert type(ada.proxy).__name__ == ("LineProxy" if across_a_network else "WebSocketProxy")
    ada.send("GET_INVITATION")
    assert (await ada.hear("INVITATION"))["url"] == f"http://127.0.0.1:{service.ports['web']}"


@ensureDeferred
async def test_a_tunnel_gives_the_invitation_its_address_and_a_key(host, monkeypatch):
    stand_in(monkeypatch)
    service = host(web="0")
    reaches = reaches_of(service)
    service.open_tunnel()
    await until(lambda: reaches[-1].tunnel == "open")
    assert (reaches[0].url, reaches[0].key) == (None, None)
    assert (reaches[-1].url, service.server.url, len(reaches[-1].key)) == (URL, URL, 20)
    as_cloudflared_asks = (
        f"GET /?key={reaches[-1].key} HTTP/1.0\r\nHost: {URL.removeprefix('https://')}\r\n"
        "X-Forwarded-For: 192.0.2.7\r\nX-Forwarded-Proto: https\r\n\r\n"
    )
    assert b'name="nickname"' in await exchange(service.ports["tunnel"], as_cloudflared_asks)


@ensureDeferred
async def test_the_proxy_protocol_gives_the_real_address(host):
    service = host(tcp="haproxy:tcp:0:interface=127.0.0.1", web="haproxy:tcp:0:interface=127.0.0.1")
    seen, connect = [], service.server.connect
    service.server.connect = lambda listener: seen.append(listener.address) or connect(listener)
    header = "PROXY TCP4 192.0.2.7 127.0.0.1 4000 7470\r\n"
    assert b"HELLO" in await exchange(service.ports["tcp"], f"{header}GET / HTTP/1.0\n")
    assert seen == ["192.0.2.7"]
    page = await exchange(service.ports["web"], f"{header}GET / HTTP/1.0\r\nHost: a\r\n\r\n")
    assert b" 403 " in page  # Clear HTTP from the internet.


@ensureDeferred
async def test_the_health_page(host):
    page = await exchange(host(web="0").ports["web"], "GET /health HTTP/1.0\r\nHost: a\r\n\r\n")
    assert json.loads(page.partition(b"\r\n\r\n")[2])["ok"] is True
