"""One connection to a web site, bounded in time. Over TLS, nothing is sent to an impostor."""

from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IHandshakeListener
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.link_faults import DialError, LinkFault, UntrustedServer
from mesos.transports.dialing.address import Site
from mesos.transports.dialing.sockets import DIAL_TIME, endpoint_for, why_unconnected
from mesos.transports.dialing.trust import CertificateChecker

_LONGEST_RESPONSE = 16 * 1024


@implementer(IHandshakeListener)
class SiteCall(Protocol):
    """Its result comes within `DIAL_TIME`, and can be cancelled. A subclass adds `ask`."""

    transport: Any

    def __init__(self, reactor: Any, site: Site) -> None:
        self._reactor = reactor
        self._site = site
        self._checker = CertificateChecker(site.address.host) if site.tls else None
        self._result: Deferred[Any] = Deferred(lambda _: self.fail(CancelledError()))

    def start(self) -> Deferred[Any]:
        address = self._site.socket_address
        silence = DialError(LinkFault.NO_ANSWER, address=str(address))
        self._deadline = self._reactor.callLater(DIAL_TIME, self.fail, silence)
        endpoint = endpoint_for(self._reactor, address, self._checker)
        self._connecting = connectProtocol(endpoint, self)
        self._connecting.addErrback(
            lambda failure: self.fail(why_unconnected(failure, address, no_site(self._site)))
        )
        return self._result

    def ask(self) -> None:
        """The site is connected, and is who it should be."""
        raise NotImplementedError

    def connectionMade(self) -> None:
        if self._checker is None:
            self.ask()

    def handshakeCompleted(self) -> None:
        assert self._checker is not None
        try:
            _, vouched_for = self._checker.judge()
            if not vouched_for:
                raise UntrustedServer(LinkFault.UNTRUSTED_CERTIFICATE, host=self._site.address.host)
        except DialError as problem:
            self.fail(problem)
        else:
            self.ask()

    def succeed(self, result: object) -> None:
        if not self._result.called:
            self._deadline.cancel()
            self._result.callback(result)

    def fail(self, problem: Exception) -> None:
        if self._result.called:
            return
        if self._deadline.active():
            self._deadline.cancel()
        self._result.errback(problem)
        if self.transport is None:
            self._connecting.cancel()
        else:
            self.transport.abortConnection()


def no_site(site: Site) -> DialError:
    return DialError(LinkFault.NO_SITE, address=str(site))


class Exchange(SiteCall):
    """One HTTP request, which asks the site to close. The result is the start of the response.

    Twisted's `Agent` would bound neither the response nor the time, and has no certifi.
    """

    def __init__(self, reactor: Any, site: Site, request: bytes) -> None:
        super().__init__(reactor, site)
        self._request = request
        self._response = b""

    def ask(self) -> None:
        self.transport.write(self._request)

    def dataReceived(self, data: bytes) -> None:
        self._response += data
        is_http = b"HTTP/".startswith(self._response[:5])
        if len(self._response) > _LONGEST_RESPONSE or not is_http:
            self.transport.abortConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.succeed(self._response)
