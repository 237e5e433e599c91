"""The manual's recipes for Caddy and nginx, run by the real programs on loopback."""

import re
import shutil
import socket
import subprocess
from pathlib import Path
from random import Random

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.threads import deferToThread

from mesos.frontends.web.http.visitors import VisitorPolicy
from mesos.transports.dialing.dialer import make_dialer
from mesos.transports.dialing.trust import CertificateChecker
from tests.frontends.web.chromium import Phone, chromium
from tests.support.certificates import issue, pem, trust_root
from tests.support.load_players import table_of
from tests.support.server_process import MESOS
from tests.support.systems import linux_only
from tests.transports.peers import Raw, until
from tests.transports.test_websocket import OPENING

pytestmark = [pytest.mark.programs, linux_only("the proxies are set up as on Debian")]

MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")


def recipe(language, web_port):
    [text] = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    return text.replace("7470", str(web_port))


def caddy(folder, port, web_port):
    site = f"https://localhost:{port} {{\n bind 127.0.0.1\n tls site.pem site.pem"
    text = recipe("caddyfile", web_port).replace("club.example {", site)
    (folder / "Caddyfile").write_text("{\n admin off\n auto_https off\n}\n" + text)
    return ["caddy", "run", "--config", "Caddyfile"]


def nginx(folder, port, web_port):
    text = recipe("nginx", web_port).replace("listen 443", f"listen 127.0.0.1:{port}")
    text = re.sub(r"/etc/letsencrypt/\S+\.pem", "site.pem", text)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch} {text} }}"
    )
    return ["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"]


class Club:
    """A server behind a proxy, at `url`."""

    def dialer(self, kind):
        return make_dialer(reactor, f"{self.url}/t/CDFGH", kind)

    async def ask(self, request, source="127.0.0.1"):
        endpoint = TCP4ClientEndpoint(reactor, "127.0.0.1", self.port, bindAddress=(source, 0))
        client = await connectProtocol(
            wrapClientTLS(CertificateChecker("localhost"), endpoint), Raw()
        )
        client.transport.write(request.replace(b"localhost", b"localhost:%d" % self.port))
        return client


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=[caddy, nginx])
def club(request, host, tmp_path, monkeypatch):
    if shutil.which(request.param.__name__) is None:
        pytest.skip(f"{request.param.__name__} is not installed")
    club = Club()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        club.port = probe.getsockname()[1]
    club.url = f"https://localhost:{club.port}/mesos"
    club.service = host(web="0", url=club.url)
    (tmp_path / "site.pem").write_bytes(pem(issue("localhost", trust_root(tmp_path, monkeypatch))))
    command = request.param(tmp_path, club.port, club.service.ports["web"])
    with subprocess.Popen(command, cwd=tmp_path) as proxy:
        yield club
        proxy.kill()


@ensureDeferred
async def test_our_own_clients_play_a_whole_match_through_it(club):
    await until(lambda: is_listening(club.port))
    table = await table_of("p", ["tcp", "tcp"], Random(1)).open(club)
    await table.play()
    assert await until(lambda: all("GAME_OVER" in client.latest for client in table.clients))
    await table.close()


def phone_against_a_program(url):
    """Blocks. Gives the phone's cookies, and the status of `mesos bot`, which has only the link."""
    with chromium() as browser:
        phone = Phone(browser, ignore_https_errors=True, reduced_motion="reduce").enter(f"{url}/")
        phone.do("create", players=2, hints="on")
        link = phone.page.inner_text("#link")
        assert link.startswith(f"{url}/t/")
        with subprocess.Popen([*MESOS, "bot", link, "--nickname=Bo", "--level=random"]) as program:
            try:
                phone.page.wait_for_selector(".seats :text('Bo')")
                phone.do("start")
                phone.play_to_the_end()
                assert not phone.faults
                return phone.context.cookies(), program.wait(60)
            finally:
                program.kill()


@ensureDeferred
async def test_a_phone_and_a_program_play_a_whole_match_by_one_invitation(club):
    await until(lambda: is_listening(club.port))
    cookies, status = await deferToThread(phone_against_a_program, club.url)
    assert status == 0
    assert {(c["secure"], c["httpOnly"], c["path"]) for c in cookies} == {(True, True, "/mesos")}


@ensureDeferred
async def test_the_first_page_is_served_under_the_path(club):
    await until(lambda: is_listening(club.port))
    for path, wanted in [(b"/mesos", b" 30"), (b"/mesos/", b'name="nickname"')]:
        browser = await club.ask(b"GET %s HTTP/1.0\r\nHost: localhost\r\n\r\n" % path)
        await until(lambda browser=browser: browser.gone)
        assert wanted in browser.data


@ensureDeferred
async def test_the_server_sees_the_real_address_and_not_a_forged_one(club, monkeypatch):
    # Here 127.0.0.2 plays a stranger, though all of loopback is otherwise trusted.
    monkeypatch.setattr(VisitorPolicy, "trusts", lambda _, address: address == "127.0.0.1")
    seen, connect = [], club.service.server.connect
    club.service.server.connect = lambda listener: (
        seen.append(listener.address) or connect(listener)
    )
    await until(lambda: is_listening(club.port))
    request = OPENING.replace(b"/any/path", b"/mesos/") + b"X-Forwarded-For: 192.0.2.7\r\n\r\n"
    stranger = await club.ask(request, source="127.0.0.2")
    await until(lambda: b"HELLO" in stranger.data)
    assert seen == ["127.0.0.2"]
    stranger.transport.abortConnection()
    await until(lambda: stranger.gone)
