"""Whether a client believes a server's certificate: by an authority's word, or by first use."""

import os
from functools import cache
from pathlib import Path
from urllib.parse import quote

import certifi
from cryptography import x509
from cryptography.hazmat.primitives.hashes import SHA256
from OpenSSL import SSL
from platformdirs import user_config_path
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import verify_certificate_hostname, verify_certificate_ip_address
from twisted.internet.interfaces import IOpenSSLClientConnectionCreator
from twisted.internet.ssl import CertificateOptions, platformTrust
from twisted.protocols.tls import TLSMemoryBIOProtocol
from zope.interface import implementer

from mesos.protocol.link_faults import DialError, LinkFault, UntrustedServer
from mesos.transports.dialing.address import TLS_PORTS, Address
from mesos.transports.hosts import ip_version


def fingerprint(certificate: x509.Certificate) -> str:
    """As `openssl x509 -fingerprint -sha256` shows it."""
    return certificate.fingerprint(SHA256()).hex(":").upper()


class Pins:
    """The certificate last accepted from each server, one small file for each."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or user_config_path("mesos", appauthor=False) / "servers"

    def check(self, address: Address, seen: str, *, vouched_for: bool) -> str:
        """Remember the fingerprint `seen`, or raise `UntrustedServer`.

        One that an authority vouches for is remembered too. Otherwise an impostor's own
        certificate would pass as the first.

        Returns the name under which this server's tokens are kept. That is its host, unless it
        first showed itself with an unknown certificate on another port of a known host.
        """
        pin = self._path(address)
        apart = pin.with_suffix(".apart")
        try:
            known = _read(pin)
            if known and known != seen and not vouched_for:
                raise UntrustedServer(
                    LinkFault.CHANGED_CERTIFICATE,
                    host=address.host,
                    fingerprint=seen,
                    path=str(pin),
                )
            if known != seen:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                others = self._fingerprints_of(address.host)
                if not vouched_for and others and seen not in others:
                    apart.touch()
                pin.write_text(f"{seen}\n")
            return str(address) if apart.exists() else address.host
        except OSError as error:
            if vouched_for:
                return address.host
            raise DialError(
                LinkFault.CANNOT_KEEP_CERTIFICATE, path=str(pin), cause=str(error.strerror)
            ) from None

    def _fingerprints_of(self, host: str) -> set[str]:
        """Those of the servers that are given this host's tokens."""
        name = quote(host, safe="")
        pins = [*self._folder.glob(f"{name}.sha256"), *self._folder.glob(f"{name}+*.sha256")]
        return {_read(pin) for pin in pins if not pin.with_suffix(".apart").exists()} - {""}

    def _path(self, address: Address) -> Path:
        port = "" if address.port == TLS_PORTS["tcp"] else f"+{address.port}"
        return self._folder / f"{quote(address.host, safe='')}{port}.sha256"


def _read(pin: Path) -> str:
    return pin.read_text("utf-8-sig", "replace").strip().upper() if pin.exists() else ""


@cache
def _context(override: str | None) -> SSL.Context:
    """Trusts the system's authorities and certifi's, unless SSL_CERT_FILE overrides them.

    OpenSSL finds none of its own on Windows, nor on most Macs.
    """
    context: SSL.Context = CertificateOptions(trustRoot=platformTrust()).getContext()
    if override is None:
        context.load_verify_locations(certifi.where())
    return context


@implementer(IOpenSSLClientConnectionCreator)
class CertificateChecker:
    """Lets one TLS handshake finish whatever the certificate, to judge it before any sending."""

    def __init__(self, host: str) -> None:
        self._host = host
        self._chain_is_trusted = True

    def clientConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        self._connection = SSL.Connection(_context(os.environ.get("SSL_CERT_FILE")))
        self._connection.set_verify(SSL.VERIFY_PEER, self._note)
        if not ip_version(self._host):
            self._connection.set_tlsext_host_name(self._host.encode())
        return self._connection

    def _note(self, connection: object, link: object, error: int, depth: int, ok: int) -> bool:
        self._chain_is_trusted &= bool(ok)
        return True

    def judge(self) -> tuple[str, bool]:
        """The certificate's fingerprint, and whether an authority vouches for it for this host."""
        try:
            certificate = self._connection.get_peer_certificate(as_cryptography=True)
        except (ValueError, x509.InvalidVersion):
            certificate = None
        if certificate is None:
            raise DialError(LinkFault.NO_CERTIFICATE, host=self._host)
        return fingerprint(certificate), self._chain_is_trusted and self._is_named_in(certificate)

    def _is_named_in(self, certificate: x509.Certificate) -> bool:
        by_address = ip_version(self._host)
        verify = verify_certificate_ip_address if by_address else verify_certificate_hostname
        try:
            verify(certificate, self._host)
        except (CertificateError, VerificationError, ValueError):
            return False
        return True
