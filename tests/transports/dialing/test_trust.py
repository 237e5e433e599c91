"""Which certificates a client accepts."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator
from zope.interface import implementer

from mesos.hosting.certificate import load_credentials
from mesos.protocol.interfaces import DialError, UntrustedServer
from mesos.transports.dialing.address import Address
from mesos.transports.dialing.dialer import Dialer, make_dialer
from mesos.transports.dialing.trust import Pins
from tests.transports.peers import Receiver, until


def issue(name, issuer=None, *, days=1, authority=False):
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    issuer_name, issuer_key = (issuer[0].subject, issuer[1]) if issuer else (subject, key)
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(
        issuer_name,
        subject,
        key.public_key(),
        x509.random_serial_number(),
        now - timedelta(days=9),
        now + timedelta(days=days),
    )
    builder = builder.add_extension(x509.BasicConstraints(authority, None), True)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
    return builder.sign(issuer_key, hashes.SHA256()), key


@implementer(IOpenSSLServerConnectionCreator)
class Rotating:
    """One TLS port, whose certificate the test replaces."""

    def __init__(self, site, folder, transport):
        self._folder, self._transport = folder, transport
        self.port = site.listen(f"{transport}+tls", self)

    def show(self, leaf, *issuers):
        chain = b"".join(each[0].public_bytes(Encoding.PEM) for each in (leaf, *issuers))
        key = leaf[1].private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        path = self._folder / "shown.pem"
        path.write_bytes(chain + key)
        self.credentials = load_credentials(path, path)

    def serverConnectionForTLS(self, protocol):
        return self.credentials.serverConnectionForTLS(protocol)

    async def visit(self):
        dialer = Dialer(reactor, Address("localhost", self.port), self._transport, True, Pins())
        proxy = await dialer.dial(Receiver())
        await proxy.close()


@pytest.fixture
def authority(tmp_path, monkeypatch):
    root = issue("root", authority=True)
    (tmp_path / "roots.pem").write_bytes(root[0].public_bytes(Encoding.PEM))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    return root


@pytest.mark.parametrize("transport", ["tcp", "pb"])
@ensureDeferred
async def test_a_changed_certificate_is_refused_until_the_advice_is_followed(
    site, tmp_path, authority, transport
):
    server = Rotating(site, tmp_path, transport)
    server.show(issue("first"))
    await server.visit()
    await server.visit()
    server.show(issue("second"))
    for _ in range(2):
        with pytest.raises(UntrustedServer, match=server.credentials.fingerprint) as refusal:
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
