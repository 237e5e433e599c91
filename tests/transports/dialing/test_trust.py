"""Which certificates a client accepts."""

import re
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from mesos.files import write_private
from mesos.hosting.certificate import Credentials
from mesos.protocol.link_faults import DialError, UntrustedServer
from mesos.transports.dialing import trust
from mesos.transports.dialing.address import Address
from mesos.transports.dialing.dialer import make_dialer
from mesos.transports.dialing.direct import Dialer
from mesos.transports.dialing.trust import Pins, fingerprint
from tests.support.certificates import issue, pem, trust_root
from tests.transports.peers import Receiver, until


class Rotating:
    """One TLS port, whose certificate's file the test replaces."""

    def __init__(self, site, folder, transport):
        self.file, self._transport = folder / "shown.pem", transport
        self.show(issue("unused"))
        self.credentials = Credentials(self.file, self.file)
        self.port = site.listen(f"{transport}+tls", self.credentials)

    def show(self, leaf, *issuers):
        write_private(self.file, pem(leaf, *issuers))
        return fingerprint(leaf[0])

    async def visit(self):
        dialer = Dialer(reactor, Address("localhost", self.port), self._transport, True, Pins())
        proxy = await dialer.dial(Receiver())
        await proxy.close()


@pytest.fixture
def authority(tmp_path, monkeypatch):
    return trust_root(tmp_path, monkeypatch)


@pytest.mark.parametrize("transport", ["tcp", "pb"])
@ensureDeferred
async def test_a_changed_certificate_is_refused_until_the_advice_is_followed(
    site, tmp_path, authority, transport
):
    server = Rotating(site, tmp_path, transport)
    server.show(issue("first"))
    await server.visit()
    await server.visit()
    second = server.show(issue("second"))
    for _ in range(2):
        with pytest.raises(UntrustedServer, match=second) as refusal:
            await server.visit()
    await until(lambda: site.server.last.losses)
    assert site.server.last.messages == []
    Path(re.search(r"delete (.*) and connect", str(refusal.value))[1]).unlink()
    await server.visit()


@ensureDeferred
async def test_a_certificate_that_the_system_trusts_may_change(site, tmp_path, authority):
    server = Rotating(site, tmp_path, "tcp")
    server.show(issue("self-made"))
    await server.visit()
    server.show(issue("localhost", authority))
    await server.visit()
    middle = issue("middle", authority, authority=True)
    server.show(issue("localhost", middle), middle)
    await server.visit()


@pytest.mark.parametrize("flaw", ["self-signed", "another name", "expired"])
@ensureDeferred
async def test_a_trusted_certificate_cannot_give_way_to_a_flawed_one(
    site, tmp_path, authority, flaw
):
    server = Rotating(site, tmp_path, "tcp")
    server.show(issue("localhost", authority))
    await server.visit()
    name = "example.org" if flaw == "another name" else "localhost"
    issuer = None if flaw == "self-signed" else authority
    server.show(issue(name, issuer, days=-1 if flaw == "expired" else 1))
    with pytest.raises(UntrustedServer):
        await server.visit()


@pytest.mark.parametrize(("lines", "broker"), [("", ""), (":9000", ":9001")])
def test_a_servers_two_ports_share_a_pin_and_other_servers_do_not(tmp_path, lines, broker):
    def visit(address, transport, fingerprint):
        identity = make_dialer(reactor, address, transport).identity
        Pins(tmp_path).check(identity, fingerprint, vouched_for=False)

    visit(f"[2001:db8::7]{lines}", "tcp", "AA")
    visit("[2001:db8::7]:9002", "tcp", "BB")
    visit(f"[2001:db8::8]{lines}", "tcp", "BB")
    with pytest.raises(UntrustedServer):
        visit(f"[2001:db8::7]{broker}", "pb", "BB")


def test_a_pin_that_cannot_be_kept_stops_only_an_untrusted_server(tmp_path):
    (tmp_path / "file").touch()
    pins = Pins(tmp_path / "file" / "servers")
    pins.check(Address("example.org", 7462), "AA", vouched_for=True)
    with pytest.raises(DialError, match="Cannot keep"):
        pins.check(Address("example.org", 7462), "AA", vouched_for=False)


@ensureDeferred
async def test_a_renewal_that_is_half_written_leaves_the_old_certificate_in_use(site, tmp_path):
    server = Rotating(site, tmp_path, "tcp")
    first = server.show(issue("first"))
    await server.visit()
    write_private(server.file, b"-----BEGIN CERT")
    await server.visit()
    server.file.unlink()
    await server.visit()
    assert server.credentials.fingerprint == first


@ensureDeferred
async def test_certifis_authorities_are_trusted_where_the_system_has_none(
    site, tmp_path, monkeypatch, authority
):
    monkeypatch.delenv("SSL_CERT_FILE")
    monkeypatch.setattr("certifi.where", lambda: str(tmp_path / "roots.pem"))
    monkeypatch.setattr(trust, "_context", trust._context.__wrapped__)
    server = Rotating(site, tmp_path, "tcp")
    for _ in range(2):
        server.show(issue("localhost", authority))
        await server.visit()
    assert len(site.server.connections) == 2


def test_a_stranger_on_another_port_of_a_known_host_gets_none_of_its_tokens(tmp_path):
    def tokens_for(port, seen, vouched_for=False):
        return Pins(tmp_path).check(Address("example.org", port), seen, vouched_for=vouched_for)

    assert tokens_for(7462, "AA", vouched_for=True) == "example.org"
    assert [tokens_for(9000, "BB") for _ in range(2)] == ["example.org:9000"] * 2
    assert tokens_for(9002, "BB") == "example.org:9002"
    assert tokens_for(9004, "AA") == "example.org"
    assert tokens_for(9006, "CC", vouched_for=True) == "example.org"
    assert tokens_for(7462, "AA") == "example.org"
