"""A small certificate authority."""

from datetime import UTC, datetime, timedelta
from functools import cache

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from twisted.internet.ssl import CertificateOptions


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


def pem(leaf, *issuers):
    """A chain and its key, as one file holds them."""
    chain = b"".join(each[0].public_bytes(Encoding.PEM) for each in (leaf, *issuers))
    return chain + leaf[1].private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


@cache
def root():
    return issue("root", authority=True)


def trust_root(folder, monkeypatch):
    (folder / "roots.pem").write_bytes(root()[0].public_bytes(Encoding.PEM))
    monkeypatch.setenv("SSL_CERT_FILE", str(folder / "roots.pem"))
    return root()


@cache
def twisted_tls():
    """What an `ssl:` endpoint has, with a certificate for localhost from `root`."""
    certificate, key = issue("localhost", root())
    options = CertificateOptions()
    options.getContext().use_certificate(certificate)
    options.getContext().use_privatekey(key)
    return options
