"""Reaching a server by its web address, as an invitation gives it."""

from typing import Any

import orjson
from OpenSSL import SSL
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IHandshakeListener
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.interfaces import IDialer, IServerProxy, IVirtualServer
from mesos.protocol.link_faults import DialError, LinkFault, UntrustedServer
from mesos.transports.bounded import BoundedTransport
from mesos.transports.dialing.address import MAX_PORT, Address, Site, is_loopback
from mesos.transports.dialing.direct import direct_dialer
from mesos.transports.dialing.sockets import DIAL_TIME, endpoint_for, why_unconnected
from mesos.transports.dialing.trust import CertificateChecker, Pins
from mesos.transports.websocket import WebSocketProxy

_LONGEST_HEALTH_PAGE = 16 * 1024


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

        ports = _PortsQuery(self._reactor, self._site).start()
        return ports.addCallback(self._choose).addCallback(dial_with)

    def _choose(self, ports: dict[str, object] | None) -> IDialer:
        address = self._site.socket_address
        if ports is not None:  # Otherwise it is a game port, typed with http:// before it.
            if self._plaintext or is_loopback(address.host):
                return WebSocketDialer(self._reactor, self._site)
            port = ports.get(f"public-{self._transport}")
            if not (isinstance(port, int) and 0 < port <= MAX_PORT):
                raise DialError(LinkFault.ONLY_IN_CLEAR, address=str(self._site))
            address = Address(address.host, port)
        return direct_dialer(self._reactor, address, self._transport, self._plaintext, self._pins)


def _is_this_machine(site: Site) -> bool:
    return is_loopback(site.address.host) and not (site.tls or site.path)


class _SiteCall(Protocol):
    """One connection to a site, whose result comes within `DIAL_TIME` and can be cancelled."""

    transport: Any

    def __init__(self, reactor: Any, site: Site) -> None:
        self._reactor = reactor
        self._site = site
        self._checker = CertificateChecker(site.address.host) if site.tls else None
        self._result: Deferred[Any] = Deferred(lambda _: self._fail(CancelledError()))

    def start(self) -> Deferred[Any]:
        address = self._site.socket_address
        silence = DialError(LinkFault.NO_ANSWER, address=str(address))
        self._deadline = self._reactor.callLater(DIAL_TIME, self._fail, silence)
        self._connecting = connectProtocol(
            endpoint_for(self._reactor, address, self._checker), self
        )
        self._connecting.addErrback(
            lambda failure: self._fail(why_unconnected(failure, address, self._no_site()))
        )
        return self._result

    def _no_site(self) -> DialError:
        return DialError(LinkFault.NO_SITE, address=str(self._site))

    def _succeed(self, result: object) -> None:
        if not self._result.called:
            self._deadline.cancel()
            self._result.callback(result)

    def _fail(self, problem: Exception) -> None:
        if self._result.called:
            return
        if self._deadline.active():
            self._deadline.cancel()
        self._result.errback(problem)
        if self.transport is None:
            self._connecting.cancel()
        else:
            self.transport.abortConnection()


class _PortsQuery(_SiteCall):
    """Reads the server's ports from its health page. The result is None if there is none."""

    _page = b""

    def connectionMade(self) -> None:
        host, path = self._site.address.in_url(), self._site.path
        self.transport.write(f"GET {path}/health HTTP/1.0\r\nHost: {host}\r\n\r\n".encode())

    def dataReceived(self, data: bytes) -> None:
        self._page += data
        if len(self._page) > _LONGEST_HEALTH_PAGE or not b"HTTP/".startswith(self._page[:5]):
            self.transport.abortConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if not self._page.startswith(b"HTTP/"):
            self._succeed(None)
            return
        try:
            self._succeed(dict(orjson.loads(self._page.partition(b"\r\n\r\n")[2])["ports"]))
        except (ValueError, TypeError, KeyError):
            self._fail(self._no_site())


@implementer(IHandshakeListener)
class _Upgrade(_SiteCall):
    """Opens a WebSocket, once any certificate has been accepted."""

    _proxy: WebSocketProxy | None = None

    def __init__(self, reactor: Any, site: Site, receiver: IVirtualServer) -> None:
        super().__init__(reactor, site)
        self._receiver = receiver

    def connectionMade(self) -> None:
        if self._checker is None:
            self._ask()

    def handshakeCompleted(self) -> None:
        assert self._checker is not None
        try:
            _, vouched_for = self._checker.judge()
            if not vouched_for:
                raise UntrustedServer(LinkFault.UNTRUSTED_CERTIFICATE, host=self._site.address.host)
        except DialError as problem:
            self._fail(problem)
        else:
            self._ask()

    def _ask(self) -> None:
        bounded = BoundedTransport(self._reactor, self.transport)
        self._proxy = WebSocketProxy(bounded, self._receiver, self._succeed, self._refused)
        self._proxy.request(self._site.address.in_url(), f"{self._site.path}/")

    def _refused(self, status: int) -> None:
        # A proxy or a tunnel answers with 502 and the like while the server behind it is off.
        if status >= 500:
            self._fail(self._no_site())
        else:
            self._fail(DialError(LinkFault.NO_UPGRADE, address=str(self._site), status=status))

    def dataReceived(self, data: bytes) -> None:
        if self._proxy is not None:
            self._proxy.dataReceived(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._proxy is not None:
            self._proxy.lost(reason)
        fault = LinkFault.NOT_MESOS if reason.check(SSL.Error) else LinkFault.NO_GREETING
        self._fail(DialError(fault, address=str(self._site)))
