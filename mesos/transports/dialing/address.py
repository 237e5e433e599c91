"""A server's address, as people type it."""

import re
from ipaddress import IPv6Address, ip_address

import idna
from attrs import frozen

from mesos.protocol.interfaces import DialError

CLEAR_PORTS = {"tcp": 7460, "pb": 7461}
TLS_PORTS = {"tcp": 7462, "pb": 7463}
MAX_PORT = 65535

_HOST_AND_PORT = re.compile(
    r"(?:\[(?P<bracketed>.+)\]|(?P<host>[^:]*))(?::\s*(?P<port>.*))?", re.DOTALL
)
_HOST_NAME = re.compile(r"(?=.*[a-z])[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_EXAMPLES = "Type a host and perhaps a port, such as localhost, 192.168.1.20 or example.org:7462."


@frozen
class Address:
    host: str
    """An IP address in its shortest form, or a name in lower-case ASCII."""
    port: int | None = None

    def __str__(self) -> str:
        if self.port is None:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    """Reads HOST[:PORT]. No host means this machine. Raises `DialError`."""
    text = typed.strip()
    if ip_version(text):
        return Address(str(ip_address(text)))
    if text.isdecimal():
        raise DialError(f"{text[:20]} is only a port. For this machine, type localhost:PORT.")
    parts = _HOST_AND_PORT.fullmatch(text)
    host = parts and _tidy_host(parts["bracketed"] or parts["host"] or "localhost")
    if not parts or not host or "/" in text:
        raise DialError(f"{text[:80]!r} is not an address. {_EXAMPLES}")
    port = parts["port"]
    if port is None:
        return Address(host)
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 1 <= int(port) <= MAX_PORT):
        raise DialError(f"A port is a number from 1 to {MAX_PORT}, not {port[:20]!r}.")
    return Address(host, int(port))


def _tidy_host(typed: str) -> str | None:
    host = typed.strip()
    if ip_version(host):
        return str(ip_address(host))
    try:
        name = host.lower() if host.isascii() else idna.encode(host, uts46=True).decode()
    except UnicodeError:
        return None
    name = name.removesuffix(".")
    return name if len(name) <= 253 and _HOST_NAME.fullmatch(name) else None


def ip_version(host: str) -> int | None:
    """4 or 6, or None for a name."""
    try:
        return ip_address(host).version
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    """Judged by the text alone: a name server must not be able to turn TLS off."""
    if not ip_version(host):
        return host == "localhost"
    address = ip_address(host)
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return (mapped or address).is_loopback
