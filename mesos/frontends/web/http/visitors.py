"""Who is asking, by which name they know this server, and whether that is allowed."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from attrs import frozen
from twisted.internet.interfaces import IAddress
from twisted.web.http_headers import Headers

# Python's own `is_private` also takes in ranges that are merely reserved.
_PRIVATE_NETWORKS = [
    ip_network(network)
    for network in (
        "127.0.0.0/8",
        "10.0.0.0/8",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "169.254.0.0/16",
        "100.64.0.0/10",  # Private overlay networks, such as Tailscale's.
        "::1/128",
        "fc00::/7",
        "fe80::/10",
    )
]
_REMEMBERED = 256
_USUAL_PORTS = {"http": ":80", "https": ":443"}


@frozen(kw_only=True)
class Visitor:
    """The far end of one request, behind any proxies that are trusted."""

    address: str
    """An IP address, or an empty string on a UNIX socket."""
    secure: bool
    host: str
    """The Host header in lower case, with any port."""
    root: str
    """The path under which this visitor reaches the site: empty, or such as "/mesos"."""

    @property
    def origin(self) -> str:
        return _origin("https" if self.secure else "http", self.host)

    @property
    def on_this_machine(self) -> bool:
        """Whether it calls the server by a name that would mean nothing on another machine."""
        name = _host_name(self.host)
        with suppress(ValueError):
            address = _parse_address(name)
            return address.is_loopback or address.is_unspecified
        return name == "localhost" or name.endswith(".localhost")

    @property
    def on_private_network(self) -> bool:
        return not self.address or _is_private(self.address)


class VisitorPolicy:
    """What the host has said of the way to this server: its URL, and the proxies before it."""

    def __init__(self, url: str | None = None, trusted_proxies: Iterable[str] = ()) -> None:
        self._proxies = [ip_network(proxy, strict=False) for proxy in trusted_proxies]
        self._machine_name = socket.gethostname().lower()
        self.set_url(url)

    def set_url(self, url: str | None) -> None:
        self.url = url.rstrip("/") if url else None
        parts = urlsplit(url or "")
        self._name = parts.hostname
        self._origin = _origin(parts.scheme, parts.netloc.lower()) if url else None
        self.root = parts.path.rstrip("/")

    def trusts(self, address: str) -> bool:
        """Whether a peer is believed when it says for whom it asks."""
        if not address:
            return True
        peer = _parse_address(address)
        return peer.is_loopback or any(peer in network for network in self._proxies)

    def identify(self, peer: str, secure: bool, headers: Headers) -> Visitor:
        """Raises `ValueError` if a trusted proxy names something that is no address."""
        address, hops = peer, _items(headers, b"x-forwarded-for")
        proxied = self.trusts(peer) and bool(hops)
        # Each proxy adds its peer on the right. Whatever is left of a stranger is their own word.
        while hops and self.trusts(address):
            address = _normalised(hops.pop())
        if self.trusts(peer) and (schemes := _items(headers, b"x-forwarded-proto")):
            secure = schemes[-1] == "https"
        elif proxied and self.url:
            secure = secure or self.url.lower().startswith("https:")
        host = ",".join(_items(headers, b"host"))
        from_outside = proxied or _host_name(host) == self._name
        return Visitor(
            address=address, secure=secure, host=host, root=self.root if from_outside else ""
        )

    def knows_host(self, visitor: Visitor) -> bool:
        """Refusing other names stops a stranger's site from pointing its own at this machine."""
        name = _host_name(visitor.host)
        if not name:
            return False
        with suppress(ValueError):
            _parse_address(name)
            return True
        nobody_can_register = "." not in name or name.endswith((".local", ".localhost"))
        return nobody_can_register or name in (self._name, self._machine_name)

    def is_own_page(self, visitor: Visitor, origin: str | None) -> bool:
        return origin is not None and origin.lower() in (visitor.origin, self._origin)


def address_of(peer: IAddress) -> str:
    host = getattr(peer, "host", None)
    return _normalised(host) if host else ""


@lru_cache(_REMEMBERED)
def _normalised(text: str) -> str:
    return str(_parse_address(text))


@lru_cache(_REMEMBERED)
def _parse_address(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address


@lru_cache(_REMEMBERED)
def _is_private(text: str) -> bool:
    return any(_parse_address(text) in network for network in _PRIVATE_NETWORKS)


def _items(headers: Headers, name: bytes) -> list[str]:
    lines = headers.getRawHeaders(name, [])
    return [item.strip().lower() for line in lines for item in line.decode("latin-1").split(",")]


@lru_cache(_REMEMBERED)
def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _origin(scheme: str, host: str) -> str:
    return f"{scheme}://{host.removesuffix(_USUAL_PORTS.get(scheme, ''))}"
