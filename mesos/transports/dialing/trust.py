"""Whether a client believes a server's certificate: by the system's word, or by first use."""

from pathlib import Path
from urllib.parse import quote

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

from mesos.protocol.interfaces import DialError, UntrustedServer
from mesos.transports.dialing.address import TLS_PORTS, Address, ip_version


def fingerprint(certificate: x509.Certificate) -> str:
    """As `openssl x509 -fingerprint -sha256` shows it."""
    return certificate.fingerprint(SHA256()).hex(":").upper()


class Pins:
    """The certificate last accepted from each server, one small file for each."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or user_config_path("mesos", appauthor=False) / "servers"

    def check(self, address: Address, seen: str, *, vouched_for: bool) -> None:
        """Remembers the fingerprint `seen`, or raises `UntrustedServer`.

        One that the system vouches for is remembered too. Otherwise an impostor's own
        certificate would pass as the first.
        """
        path = self._path(address)
        try:
            known = path.read_text("utf-8-sig", "replace").strip().upper() if path.exists() else ""
            if known == seen:
                return
            if known and not vouched_for:
                raise UntrustedServer(
                    f"The certificate of {address.host} has changed, so nothing was sent. Its host "
                    "may have set it up afresh, or someone may be posing as it. Ask the host for "
                    f"the fingerprint that the server shows when it starts. If it is {seen}, "
                    f"delete {path} and connect again."
                )
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_text(f"{seen}\n")
        except OSError as error:
            if not vouched_for:
                problem = f"Cannot keep the server's certificate in {path}: {error.strerror}."
                raise DialError(problem) from None

    def _path(self, address: Address) -> Path:
        port = "" if address.port == TLS_PORTS["tcp"] else f"+{address.port}"
        return self._folder / f"{quote(address.host, safe='')}{port}.sha256"


@implementer(IOpenSSLClientConnectionCreator)
class CertificateChecker:
    """Lets one TLS handshake finish whatever the certificate, to `check` it before any sending."""

    def __init__(self, address: Address, pins: Pins) -> None:
        self._address = address
        self._pins = pins
        self._chain_is_trusted = True

    def clientConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        context = CertificateOptions(trustRoot=platformTrust()).getContext()
        self._connection = SSL.Connection(context)
        self._connection.set_verify(SSL.VERIFY_PEER, self._note)
        if not ip_version(self._address.host):
            self._connection.set_tlsext_host_name(self._address.host.encode())
        return self._connection

    def _note(self, connection: object, link: object, error: int, depth: int, ok: int) -> bool:
        self._chain_is_trusted &= bool(ok)
        return True

    def check(self) -> None:
        """Raises `DialError` unless the server may be told a token."""
        try:
            certificate = self._connection.get_peer_certificate(as_cryptography=True)
        except (ValueError, x509.InvalidVersion):
            certificate = None
        if certificate is None:
            raise DialError(f"{self._address.host} showed no certificate that can be read.")
        vouched_for = self._chain_is_trusted and self._names_the_host(certificate)
        self._pins.check(self._address, fingerprint(certificate), vouched_for=vouched_for)

    def _names_the_host(self, certificate: x509.Certificate) -> bool:
        host = self._address.host
        verify = verify_certificate_ip_address if ip_version(host) else verify_certificate_hostname
        try:
            verify(certificate, host)
        except (CertificateError, VerificationError, ValueError):
            return False
        return True
