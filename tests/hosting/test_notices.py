"""Notices, sent to a stand-in for ntfy and Discord on loopback."""

import json

import pytest
import pytest_twisted
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.task import deferLater
from twisted.logger import capturedLogs, formatEvent
from twisted.protocols.policies import WrappingFactory
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site

from mesos.hosting.notices import MAX_AT_ONCE, Notifier, parse_notify_host
from mesos.server.config import Config
from mesos.tap import word_notice
from tests.hosting.guests import Guest
from tests.support.certificates import trust_root, twisted_tls
from tests.transports.peers import until

LINK = "https://club.example/t/CDFGH"


class Service(Resource):
    isLeaf = True
    status = 200

    def __init__(self):
        self.posts = []

    def render_POST(self, request):
        self.posts.append((request.uri.decode(), request.getAllHeaders(), request.content.read()))
        if self.status is None:
            return NOT_DONE_YET
        request.setResponseCode(self.status)
        request.setHeader("location", "/elsewhere")
        return b""

    def notify(self, path, language="en", other="Bo"):
        facts = {"player": "Ada", "table": "CDFGH", "members": ("Ada", other), "link": LINK}
        self.notifier.your_turn(self.url + path, language=language, **facts)


@pytest_twisted.async_yield_fixture()
async def service(tmp_path, monkeypatch, logged_errors):
    trust_root(tmp_path, monkeypatch)
    service = Service()
    site = WrappingFactory(TLSMemoryBIOFactory(twisted_tls(), False, Site(service, timeout=None)))
    port = reactor.listenTCP(0, site, interface="127.0.0.1")
    service.url = f"https://localhost:{port.getHost().port}"
    service.notifier = Notifier(reactor, [parse_notify_host(service.url)], word_notice)
    yield service
    service.notifier.stop()
    await port.stopListening()
    await until(lambda: not site.protocols)
    await deferLater(reactor, 0)


@ensureDeferred
async def test_ntfy_gets_the_sentence_in_the_players_language_and_a_link_to_tap(service):
    service.notify("/my-topic", "it", "Łukasz")
    [(path, headers, body)] = await until(lambda: service.posts)
    assert (path, headers[b"click"], headers[b"title"]) == ("/my-topic", LINK.encode(), b"Mesos")
    assert body.decode() == "Ada, tocca a te al tavolo CDFGH, con Łukasz."


@ensureDeferred
async def test_discord_gets_nicknames_as_text_and_pings_nobody(service):
    service.notify("/api/webhooks/12/a-B_c", "xx", "@everyone [a](b)")
    [(_, headers, body)] = await until(lambda: service.posts)
    message = json.loads(body)
    assert headers[b"content-type"] == b"application/json"
    assert headers[b"user-agent"].startswith(b"DiscordBot (https://club.example/")
    assert message["allowed_mentions"] == {"parse": []}
    assert message["content"].endswith(f"with \\@everyone \\[a\\](b).\n{LINK}")


@ensureDeferred
async def test_a_redirect_is_not_followed_and_the_log_keeps_the_secret(service):
    service.status = 307
    with capturedLogs() as events:
        service.notify("/secret-topic")
        [line] = await until(lambda: [t for t in map(formatEvent, events) if "A notice" in t])
    assert ("307" in line, "secret" in line, len(service.posts)) == (True, False, 1)


@pytest.mark.parametrize(("status", "attempts"), [(204, 1), (404, 1), (429, 3), (503, 3)])
@ensureDeferred
async def test_a_busy_site_is_tried_a_few_times_more(service, monkeypatch, status, attempts):
    monkeypatch.setattr("mesos.hosting.notices.RETRY_PAUSES", (0, 0))
    service.status = status
    service.notify("/topic")
    await until(lambda: not service.notifier._pending)
    assert len(service.posts) == attempts


@ensureDeferred
async def test_a_waiting_table_reaches_the_site_through_a_whole_server(service, host):
    sites = (parse_notify_host(service.url),)
    server = host(notify_hosts=sites, config=Config(reminder=0))
    ada = await Guest.of(server, nickname="Ada")
    ada.send("SET_NOTIFICATIONS", url=f"{service.url}/ada")
    bo = await Guest.of(server, nickname="Bo")
    bo.send("SET_NOTIFICATIONS", url=f"{service.url}/bo")
    ada.send("CREATE_LOBBY", players=2, patience=60)
    code = (await ada.hear("LOBBY"))["lobby"]
    bo.send("JOIN_LOBBY", lobby=code)
    await bo.hear("LOBBY")
    ada.send("START_LOBBY")
    [(path, _, body)] = await until(lambda: service.posts)
    first, second = ("Ada", "Bo") if path == "/ada" else ("Bo", "Ada")
    assert body.decode() == f"{first}, it is your turn at table {code}, with {second}."
    await server.stopService()


@ensureDeferred
async def test_nothing_is_sent_to_a_site_with_an_untrusted_certificate(service, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with capturedLogs() as events:
        service.notify("/topic")
        await until(lambda: any("untrusted" in formatEvent(event) for event in events))
    assert service.posts == []


@ensureDeferred
async def test_a_receiver_that_never_answers_ties_up_only_a_few_sockets(service):
    service.status = None
    for _ in range(3 * MAX_AT_ONCE):
        service.notify("/topic")
    await until(lambda: len(service.posts) >= MAX_AT_ONCE)
    assert len(service.posts) == MAX_AT_ONCE


@pytest.mark.parametrize(
    ("url", "accepted"),
    [
        (" https://NTFY.example/topic/ ", True),
        ("https://ntfy.example:443/topic?auth=dG9r", True),
        ("https://chat.example/api/v10/webhooks/1/abc?thread_id=2", True),
        ("http://192.168.1.9:8080/topic", True),
        ("http://192.168.1.9/topic", False),
        ("http://ntfy.example/topic", False),
        ("https://ntfy.example:8443/topic", False),
        ("https://ntfy.example.evil.example/topic", False),
        ("https://ntfy.example@evil.example/topic", False),
        ("https://ntfy.example/topic?email=a@b.example", False),
        ("https://ntfy.example/v1/account", False),
        ("https://ntfy.example/topic HTTP/1.1\r\nX: y", False),
        ("https://[/topic", False),
        ("ntfy.example/topic", False),
    ],
)
def test_only_a_topic_or_a_webhook_at_a_named_host_is_accepted(url, accepted):
    hosts = map(parse_notify_host, ["ntfy.example", "https://Chat.example/", "192.168.1.9:8080"])
    assert Notifier(None, hosts, word_notice).accepts(url) == accepted
