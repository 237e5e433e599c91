"""A server's address or an invitation to it, as people type and paste them."""

import re
from ipaddress import ip_address
from urllib.parse import parse_qs, quote, urlencode

import idna
from attrs import field, frozen

from mesos.protocol.link_faults import DialError, LinkFault
from mesos.transports.hosts import ip_version

CLEAR_PORTS = {"tcp": 7460, "pb": 7461}
TLS_PORTS = {"tcp": 7462, "pb": 7463}
WEB_PORT = 7470
MAX_PORT = 65535

_HOST_AND_PORT = re.compile(
    r"(?:\[(?P<bracketed>.+)\]|(?P<host>[^:]*))(?::\s*(?P<port>.*))?", re.DOTALL
)
_HOST_NAME = re.compile(r"(?=.*[a-z])[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_LINK_IN_TEXT = re.compile(r"https?://[^\s<>\"”»]+", re.IGNORECASE)
_PARTS = re.compile(
    r"(?:(?P<scheme>[a-z]+)://)?(?P<address>[^/?#]*)(?P<path>[^?#]*)"
    r"(?:\?(?P<query>[^#]*))?(?:#(?P<fragment>.*))?",
    re.IGNORECASE | re.DOTALL,
)
_PAGE = re.compile(r"(?P<base>.*?)(?:/t/(?P<table>[^/]+)|(?P<link>/link))?/*", re.I | re.DOTALL)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2066\u2069\ufeff"))
"""What messengers wrap a link in."""


@frozen
class Address:
    host: str
    """An IP address in its shortest form, or a name in lower-case ASCII."""
    port: int | None = None

    def __str__(self) -> str:
        return self.host if self.port is None else self.in_url()

    def in_url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port is None else f"{host}:{self.port}"


@frozen
class Site:
    """A server's web port, or a proxy that stands before it."""

    address: Address
    tls: bool
    path: str = ""
    """Where the server's pages begin, with no final slash."""

    @property
    def socket_address(self) -> Address:
        return Address(self.address.host, self.address.port or (443 if self.tls else 80))

    def __str__(self) -> str:
        return f"{'https' if self.tls else 'http'}://{self.address.in_url()}{self.path}"


@frozen
class Invitation:
    """All that a typed address or a pasted link says."""

    server: Address | Site
    table: str | None = None
    key: str | None = field(default=None, repr=False)
    """What lets a new nickname into an invite-only server."""
    link_code: str | None = field(default=None, repr=False)
    """What signs this device in to an account, when it is sent as the token."""
    nickname: str | None = None

    @property
    def address(self) -> str:
        """The server alone, with no secret: for `make_dialer`, and for the preferences."""
        return str(self.server)


def invitation_url(base: str, table: str | None = None, key: str | None = None) -> str:
    page = f"/t/{quote(table)}" if table else "/"
    return base.rstrip("/") + page + (f"?{urlencode({'key': key})}" if key else "")


def link_url(base: str, code: str, nickname: str) -> str:
    """The link that signs another device in. A fragment reaches no proxy's log."""
    return f"{base.rstrip('/')}/link?{urlencode({'name': nickname})}#{code}"


def parse_invitation(typed: str) -> Invitation:
    """Reads HOST[:PORT] or a link, even in the middle of a sentence. Raises `DialError`."""
    text = typed.translate(_INVISIBLE).strip()
    if link := _LINK_IN_TEXT.search(text):
        text = link[0].rstrip(".,;!?)'")
    parts = _PARTS.fullmatch(text)
    assert parts is not None  # Every group is optional.
    page = _PAGE.fullmatch(parts["path"])
    assert page is not None
    scheme = (parts["scheme"] or "").lower()
    if scheme not in ("", "http", "https") or (not parts["address"] and text):
        raise DialError(LinkFault.NOT_AN_ADDRESS, typed=_shown(text))
    query = {name: values[0] for name, values in parse_qs(parts["query"] or "").items()}
    names_a_page = bool(parts["path"].strip("/") or query)
    path = quote(page["base"], safe="/%~", errors="replace")
    return Invitation(
        _server(scheme, parse_address(parts["address"]), path, names_a_page),
        table=page["table"] and page["table"].upper(),
        key=query.get("key"),
        link_code=(parts["fragment"] or None) if page["link"] else None,
        nickname=query.get("name") if page["link"] else None,
    )


def _server(scheme: str, address: Address, path: str, names_a_page: bool) -> Address | Site:
    host, port = address.host, address.port
    if scheme == "https" or (not scheme and names_a_page and port in (None, 443)):
        return Site(Address(host, None if port == 443 else port), True, path)
    if names_a_page or port == WEB_PORT:
        return Site(Address(host, port or 80), False, path)
    # People put http:// before any address. Only an unusual port may be the web port.
    if scheme and port not in (None, *CLEAR_PORTS.values(), *TLS_PORTS.values()):
        return Site(address, False)
    return address


def parse_address(typed: str) -> Address:
    """Reads HOST[:PORT]. No host means this machine. Raises `DialError`."""
    text = typed.strip()
    if ip_version(text):
        return Address(str(ip_address(text)))
    if text.isdecimal():
        raise DialError(LinkFault.ONLY_A_PORT, typed=text[:20])
    parts = _HOST_AND_PORT.fullmatch(text)
    host = parts and _tidy_host(parts["bracketed"] or parts["host"] or "localhost")
    if not parts or not host:
        raise DialError(LinkFault.NOT_AN_ADDRESS, typed=_shown(text))
    port = parts["port"]
    if port is None:
        return Address(host)
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 1 <= int(port) <= MAX_PORT):
        raise DialError(LinkFault.BAD_PORT, typed=_shown(port))
    return Address(host, int(port))


def _shown(typed: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in typed[:60])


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
