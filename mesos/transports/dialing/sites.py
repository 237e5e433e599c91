"""Reaching a server by its web address, as an invitation gives it."""

from typing import Any

import orjson
from OpenSSL import SSL
from twisted.internet.defer import Deferred
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.interfaces import IDialer, IServerProxy, IVirtualServer
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.transports.bounded import BoundedTransport
from mesos.transports.dialing.address import MAX_PORT, Address, Site
from mesos.transports.dialing.direct import direct_dialer
from mesos.transports.dialing.site_call import Exchange, SiteCall, no_site
from mesos.transports.dialing.trust import Pins
from mesos.transports.hosts import is_loopback
from mesos.transports.websocket import WebSocketProxy


@implementer(IDialer)
class WebSocketDialer:
    """Speaks WebSocket to a site. Like a browser, it wants a certificate from an authority."""

    def __init__(self, reactor: Any, site: Site) -> None:
        # Sites that share a host may have different owners, so each has its own tokens.
        self.host = site.address.host if _is_this_machine(site) else str(site)
        self._reactor = reactor
        self._site = site

    def dial(self, receiver: IVirtualServer) -> Deferred[IServerProxy]:
        return _Upgrade(self._reactor, self._site, receiver).start()


@implementer(IDialer)
class ClearSiteDialer:
    """Asks an http:// site for its server's TLS port, so that no token travels in clear."""

    def __init__(
        self, reactor: Any, site: Site, transport: str, plaintext: bool, pins: Pins
    ) -> None:
        self.host = site.address.host
        self._reactor = reactor
        self._site = site
        self._transport = transport
        self._plaintext = plaintext
        self._pins = pins

    def dial(self, receiver: IVirtualServer) -> Deferred[IServerProxy]:
        def dial_with(dialer: IDialer) -> Deferred[IServerProxy]:
            def opened(proxy: IServerProxy) -> IServerProxy:
                self.host = dialer.host
                return proxy

            return dialer.dial(receiver).addCallback(opened)

        host, path = self._site.address.in_url(), self._site.path
        request = f"GET {path}/health HTTP/1.0\r\nHost: {host}\r\n\r\n".encode()
        health = Exchange(self._reactor, self._site, request).start()
        return health.addCallback(self._choose).addCallback(dial_with)

    def _choose(self, health: bytes) -> IDialer:
        address = self._site.socket_address
        if health.startswith(b"HTTP/"):  # Otherwise it is a game port, typed with http://.
            if self._plaintext or is_loopback(address.host):
                return WebSocketDialer(self._reactor, self._site)
            try:
                ports = orjson.loads(health.partition(b"\r\n\r\n")[2])["ports"]
                port = ports.get(f"public-{self._transport}")
            except (ValueError, TypeError, KeyError, AttributeError):
                raise no_site(self._site) from None
            if not (isinstance(port, int) and 0 < port <= MAX_PORT):
                raise DialError(LinkFault.ONLY_IN_CLEAR, address=str(self._site))
            address = Address(address.host, port)
        return direct_dialer(self._reactor, address, self._transport, self._plaintext, self._pins)


def _is_this_machine(site: Site) -> bool:
    return is_loopback(site.address.host) and not (site.tls or site.path)


class _Upgrade(SiteCall):
    """Opens a WebSocket."""

    _proxy: WebSocketProxy | None = None

    def __init__(self, reactor: Any, site: Site, receiver: IVirtualServer) -> None:
        super().__init__(reactor, site)
        self._receiver = receiver

    def ask(self) -> None:
        bounded = BoundedTransport(self._reactor, self.transport)
        self._proxy = WebSocketProxy(bounded, self._receiver, self.succeed, self._refused)
        self._proxy.request(self._site.address.in_url(), f"{self._site.path}/")

    def _refused(self, status: int) -> None:
        # A proxy or a tunnel answers with 502 and the like while the server behind it is off.
        if status >= 500:
            self.fail(no_site(self._site))
        else:
            self.fail(DialError(LinkFault.NO_UPGRADE, address=str(self._site), status=status))

    def dataReceived(self, data: bytes) -> None:
        if self._proxy is not None:
            self._proxy.dataReceived(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._proxy is not None:
            self._proxy.lost(reason)
        fault = LinkFault.NOT_MESOS if reason.check(SSL.Error) else LinkFault.NO_GREETING
        self.fail(DialError(fault, address=str(self._site)))
