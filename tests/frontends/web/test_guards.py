"""What the web port refuses, and what it lets through."""

import pytest
from attrs import evolve

from mesos.frontends.web.http.limits import WebLimits
from mesos.protocol.rates import Rate
from mesos.server.config import Limits
from tests.frontends.web.rig import HOST, Socket

PUBLIC = "203.0.113.9"
NAME = {"nickname": "Ada"}


def raw(web, data, address="192.168.1.50"):
    return Socket(web, address).send(data)


@pytest.mark.parametrize(
    "origin",
    ["", "null", "http://evil.example", "http://192.168.1.2:8080", f"http://{HOST}.evil.example"],
)
def test_another_site_cannot_post(web, origin):
    assert web.browser().request("/", NAME, origin=origin).status == 403
    assert web.cores == 0


def test_another_site_can_neither_frame_nor_read_a_page_and_no_inline_script_runs(web):
    headers = web.browser().request("/", origin="http://evil.example").headers
    policy = headers["content-security-policy"]
    assert "frame-ancestors 'none'" in policy and "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert "access-control-allow-origin" not in headers
    assert headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:7470", 200),
        ("[::1]:7470", 200),
        ("laptop.local", 200),
        ("games.example", 200),
        ("evil.example", 421),
        ("games.example.evil.example", 421),
        ("[", 421),
        ("", 421),
    ],
)
def test_only_names_that_a_stranger_cannot_point_here_are_served(make_web, host, status):
    web = make_web(url="https://games.example")
    assert web.browser().request("/", host=host).status == status


def test_clear_http_is_for_private_networks_and_others_are_told_why(web):
    reply = web.browser(PUBLIC).request("/")
    assert reply.status == 403
    assert "not encrypted" in reply.text
    assert web.browser(PUBLIC).request("/health", host="any.example").status == 200


def test_only_a_trusted_proxy_is_believed(make_web):
    web = make_web(trusted_proxies=["10.0.0.1"])
    claims = {"x_forwarded_for": "192.168.1.9", "x_forwarded_proto": "https"}
    assert web.browser(PUBLIC, **claims).request("/").status == 403
    through = web.browser("10.0.0.1", x_forwarded_for=f"192.168.1.9, {PUBLIC}")
    assert through.request("/").status == 403
    assert through.request("/", x_forwarded_proto="https").status == 200
    assert through.request("/", x_forwarded_for="nonsense").status == 400


@pytest.mark.parametrize("prefix", ["", "/mesos"])
def test_under_a_path_every_address_stays_under_it(make_web, prefix):
    """Some proxies take the path off, and some leave it."""
    web = make_web(url="https://games.example/mesos/")
    tab = web.browser(
        "127.0.0.1", host="games.example", origin="https://games.example", x_forwarded_for=PUBLIC
    )
    entered = tab.request(f"{prefix}/", NAME)
    assert entered.headers["location"] == "/mesos/"
    assert "Path=/mesos;" in entered.headers["set-cookie"]
    tab.show(entered).post("create:")
    assert tab.page.one(id="link").text == f"https://games.example/mesos/t/{tab.state('version')}"
    addresses = [e.attributes.get(a) for e in tab.page for a in ("href", "src", "action")]
    assert all(address.startswith(("/mesos/", "#")) for address in addresses if address)


def test_a_browser_on_the_servers_machine_is_given_the_link_that_others_can_use(make_web):
    web = make_web(share_url=lambda: "http://192.168.1.2:7470")
    tab = web.browser("127.0.0.1", host="localhost:7470", origin="http://localhost:7470")
    assert tab.enter("Ada").post("create:").page.one(id="link").text.startswith(f"http://{HOST}/t/")


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 17000\r\n\r\n", 413),
        (b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: " + b"9" * 5000 + b"\r\n\r\n", 400),
        (
            b"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
            + b"400\r\n%s\r\n" % (b"x" * 1024) * 17,
            413,
        ),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 9000, 400),
        (b"\x16\x03\x01 nonsense\r\n\r\n", 400),
        (b"GET /?a=%ff HTTP/1.1\r\nHost: a\r\n\r\n", 400),
        (b"GET /?" + b"a=1&" * 99 + b" HTTP/1.1\r\nHost: a\r\n\r\n", 400),
        (b"PUT / HTTP/1.1\r\nHost: a\r\n\r\n", 405),
        (b"GET /s/x/../../files.py HTTP/1.1\r\nHost: a\r\n\r\n", 404),
        (b"GET /preview?of=A HTTP/1.1\r\nHost: a\r\n\r\n", 404),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_an_oversize_or_malformed_request_is_refused_at_once(web, data, status):
    assert raw(web, data).status == status


def test_a_request_that_trickles_is_cut_off(web):
    socket = raw(web, b"GET / HTTP/1.1\r\n")
    for _ in range(7):
        web.world.advance(9)
        socket.send(b"A: b\r\n")
    assert socket.transport.disconnecting


def test_requests_are_limited_by_the_visitors_own_address_even_behind_a_proxy(make_web, make_world):
    web = make_web(make_world(limits=evolve(Limits(), requests=Rate(burst=3, every=1))))
    eager, other = (web.browser("127.0.0.1", x_forwarded_for=f"10.0.0.{n}") for n in (1, 2))
    assert [eager.request("/").status for _ in range(4)] == [200, 200, 200, 429]
    assert other.request("/").status == eager.request("/s/0/mesos.css").status == 200
    web.world.advance(1)
    assert eager.request("/").status == 200


HEALTH = b"GET /health HTTP/1.1\r\nHost: a\r\n\r\n"


def answers(socket):
    return socket.transport.value().count(b"200 OK")


def test_of_requests_that_do_not_wait_for_their_answers_only_the_first_is_served(web):
    socket = raw(web, HEALTH * 500)
    assert (answers(socket), socket.transport.disconnecting) == (1, True)


def test_a_connection_that_asks_without_pause_waits_for_spare_time_and_others_do_not(make_web):
    def slow_health():
        web.world.clock.rightNow += 0.001
        return {"ok": True}

    web = make_web(health=slow_health, limits=WebLimits(prompt=Rate(burst=3, every=1)))
    eager = Socket(web, "127.0.0.1")
    for _ in range(5):
        eager.send(HEALTH)
    assert answers(eager) == 4
    assert answers(raw(web, HEALTH)) == 1
    web.world.advance(0.01)
    assert (answers(eager), eager.transport.disconnecting) == (5, False)


def test_connections_are_limited_by_address(make_web):
    web = make_web(limits=WebLimits(connections_per_address=2))
    sockets = [Socket(web, "10.0.0.1") for _ in range(3)]
    assert [socket.status for socket in sockets] == [None, None, 503]
    assert Socket(web, "10.0.0.2").status is None
    sockets[0].close()
    assert Socket(web, "10.0.0.1").status is None


def test_a_core_counts_as_a_connection_from_its_visitors_address(make_web, make_world):
    web = make_web(make_world(limits=evolve(Limits(), connections_per_address=1)))
    web.world.sign_in("Ben", "192.168.1.50")
    assert "your address" in web.browser("192.168.1.50").enter("Ada").page.one(id="problem").text
    assert web.browser("192.168.1.51").enter("Ada").screen == "tables"


def test_players_text_stays_text(web):
    markup = "<img src=x>\"'&{{7*7}}"
    tabs = web.lobby([markup, "Ben"])
    tabs[0].post("say:", text=markup)
    assert f"{markup} {markup}" in tabs[1].refresh().page.one(id="chat").text
    tabs[0].post("start:")
    for url in ("/", "/?sheet=score", "/?sheet=ledger", "/?sheet=ask&ask=mute:"):
        assert markup in tabs[1].open(url).text
        assert not tabs[1].page.all("img", src="x")
    stranger = web.browser().open("/link?name=%3Cimg%20src=x%3E&key=%22%3E%3Cimg%20src=x%3E")
    assert not stranger.page.all("img", src="x")


@pytest.mark.parametrize(
    "action", ["", "close:", "connect:evil.example", "host:", "save:/tmp/x", "select:\x00", "bot:9"]
)
def test_only_listed_actions_are_performed(web, action):
    tab, _ = web.match()
    assert tab.post(action).state("refused") is not None
    assert tab.screen == "match" and tab.notices


@pytest.mark.parametrize(
    "query", ["seat=9", "seat=4", "look=nothing", "sheet=ask&ask=:::", "page=replay", "seen=%C2%B2"]
)
def test_an_address_that_makes_no_sense_shows_the_board(web, query):
    tab, _ = web.match()
    assert tab.open(f"/?{query}").state("url") == "/"


def test_the_same_port_speaks_the_websocket_protocol(web):
    socket = web.browser().request(
        "/",
        upgrade="websocket",
        connection="upgrade",
        sec_websocket_key="dGhlIHNhbXBsZSBub25jZQ==",
        sec_websocket_version="13",
    )
    assert socket.status == 101
    assert b"HELLO" in socket.transport.value()


def test_health_says_when_the_server_is_not_well(make_web):
    reply = make_web(health=lambda: {"ok": False}).browser().request("/health")
    assert (reply.status, reply.text) == (503, '{"ok":false}')
