"""The web port: where it listens, and by which address others reach it."""

from collections.abc import Callable
from typing import Any, Protocol

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IProtocolFactory
from twisted.logger import Logger

from mesos.hosting.listeners import Listeners
from mesos.hosting.machine import network_addresses
from mesos.hosting.settings import HostingError, HostSettings
from mesos.hosting.tunnel import Tunnel
from mesos.transports.dialing.address import Address, Site
from mesos.transports.hosts import is_loopback

log = Logger()


class Pages(Protocol):
    """The browser client, which stands in a layer above this one."""

    @property
    def factory(self) -> IProtocolFactory: ...

    def set_url(self, url: str | None) -> None: ...

    def status(self) -> dict[str, Any]: ...

    def stop(self) -> Any: ...


class WebPort:
    """The listener for browsers, and the tunnel that may lead to it.

    `changed` hears when the tunnel's state has changed, and perhaps `url` with it.
    """

    def __init__(
        self,
        reactor: Any,
        settings: HostSettings,
        listeners: Listeners,
        pages: Pages,
        changed: Callable[[], object],
    ) -> None:
        self.pages = pages
        self.tunnel = Tunnel(reactor, self._tunnel_changed)
        self._settings = settings
        self._listeners = listeners
        self._changed = changed

    @property
    def url(self) -> str | None:
        """The base of invitations, or None if no other machine has a way in."""
        if outside := self.tunnel.url or self._settings.url:
            return outside
        address = self._clear_address()
        if address is None or is_loopback(address.host):
            return None
        hosts = network_addresses() if address.host in ("::", "0.0.0.0") else [address.host]
        return str(Site(Address(hosts[0], address.port), tls=False)) if hosts else None

    @property
    def local_url(self) -> str | None:
        address = self._clear_address()
        if address is None:
            return None
        host = "127.0.0.1" if address.host in ("::", "0.0.0.0") else address.host
        return str(Site(Address(host, address.port), tls=False))

    def listen(self, endpoint: str) -> None:
        """Raises `HostingError`."""
        try:
            self._listen(endpoint)
        except HostingError as error:
            if not (self._settings.web_may_move and error.port_in_use):
                raise
            log.info("Port {port} is taken, so browsers get another.", port=error.port_in_use)
            self._listen("0")

    def open_tunnel(self) -> None:
        # It gets a port of its own. If cloudflared outlives us, it then leads to no later server.
        if "tunnel" not in self._listeners.addresses():
            self._listeners.listen("tunnel", "0", self.pages.factory)
        self.tunnel.open(self._listeners.port_numbers()["tunnel"])

    async def stop(self) -> None:
        closed: Deferred[None] = self.tunnel.close()
        await self.pages.stop()
        await closed

    def _listen(self, endpoint: str) -> None:
        if self._settings.public and endpoint.isdecimal():
            self._listeners.listen_everywhere("web", int(endpoint), self.pages.factory, "web")
        else:
            self._listeners.listen("web", endpoint, self.pages.factory)

    def _clear_address(self) -> IPv4Address | IPv6Address | None:
        """None behind TLS or the PROXY protocol, where only --url can tell the way."""
        endpoint = (self._settings.web or "").lower()
        address = self._listeners.addresses().get("web")
        plain = endpoint.isdecimal() or endpoint.startswith("tcp")
        return address if plain and isinstance(address, IPv4Address | IPv6Address) else None

    def _tunnel_changed(self) -> None:
        self.pages.set_url(self.tunnel.url or self._settings.url)
        self._changed()
