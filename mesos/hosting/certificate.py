"""The certificate of a public server: the host's own, or one made on first start."""

import ssl
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from twisted.logger import Logger

from mesos.files import write_private
from mesos.hosting.settings import HostingError, HostSettings
from mesos.transports.dialing.trust import fingerprint

log = Logger()


class Credentials:
    """A certificate and its key, read again when their files change. Raises `HostingError`."""

    def __init__(self, chain_path: Path, key_path: Path) -> None:
        self._paths = chain_path, key_path
        self._versions = self._file_versions()
        self._context, self.fingerprint = _load(*self._paths)

    def context(self) -> ssl.SSLContext:
        """For a new connection. While the files are unusable, as in mid-renewal, the old one."""
        if (versions := self._file_versions()) != self._versions:
            self._versions = versions
            try:
                self._context, self.fingerprint = _load(*self._paths)
            except HostingError as error:
                log.warn("The earlier certificate stays in use. {error}", error=error)
            else:
                log.info("Loaded a new certificate, with fingerprint {new}", new=self.fingerprint)
        return self._context

    def _file_versions(self) -> object:
        try:
            return [(s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, self._paths)]
        except OSError:
            return None


def credentials_for(settings: HostSettings) -> Credentials:
    """Raises `HostingError`."""
    path = settings.certificate
    if path is None:
        path = settings.database.with_name(f"{settings.database.name}.pem")
        try:
            if not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_private(path, _self_signed())
        except OSError as error:
            raise HostingError(f"Cannot write {path}: {error.strerror}.") from None
    return Credentials(path, settings.private_key or path)


def _load(chain_path: Path, key_path: Path) -> tuple[ssl.SSLContext, str]:
    """The files are parsed first, since OpenSSL would not say what is wrong with them."""
    try:
        leaf, *_ = x509.load_pem_x509_certificates(_read(chain_path))
    except ValueError:
        raise HostingError(f"{chain_path} holds no certificate in PEM form.") from None
    try:
        key = serialization.load_pem_private_key(_read(key_path), password=None)
    except TypeError:
        raise HostingError(f"The key in {key_path} has a password. Give one without.") from None
    except (ValueError, UnsupportedAlgorithm):
        problem = f"{key_path} holds no private key in PEM form. Name its file with --private-key."
        raise HostingError(problem) from None
    if key.public_key() != leaf.public_key():
        raise HostingError(f"The key in {key_path} is not that of the certificate {chain_path}.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.options |= ssl.OP_NO_RENEGOTIATION
    context.num_tickets = 0  # No client of ours resumes a session.
    try:
        context.load_cert_chain(chain_path, key_path, password=b"")
    except OSError as error:
        raise HostingError(f"TLS cannot use {chain_path}: {error}.") from None
    return context, fingerprint(leaf)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise HostingError(f"Cannot read {path}: {error.strerror}.") from None


def _self_signed() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Mesos server")])
    # Clients pin it, so it must outlive the server. This date is X.509's "never expires".
    never = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
        not_valid_after=never,
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
