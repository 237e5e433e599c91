"""`haproxy:` endpoints, on which a proxy first says whose connection it carries.

Twisted connects the wrapped protocol before that header has come, so a server that counts and
greets a client at once would see only the proxy. Here the protocol is connected after it.
"""

# mypy: allow-untyped-calls

from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IProtocolFactory, IReactorTime, IStreamServerEndpoint
from twisted.internet.protocol import connectionDone
from twisted.protocols.haproxy import proxyEndpoint
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.python.failure import Failure
from zope.interface import implementer

HEADER_TIME = 10


def listen_behind_proxy(
    clock: IReactorTime, endpoint: IStreamServerEndpoint, factory: IProtocolFactory
) -> Deferred[Any]:
    """The layers, from the socket up: `_BelowParser`, Twisted's parser, `_AboveParser`."""
    above: Any = WrappingFactory(factory)
    above.protocol, above.clock, above.noisy = _AboveParser, clock, False
    listening: Deferred[Any] = proxyEndpoint(_WatchedEndpoint(endpoint)).listen(above)
    return listening


@implementer(IStreamServerEndpoint)
class _WatchedEndpoint:
    def __init__(self, endpoint: IStreamServerEndpoint) -> None:
        self._endpoint = endpoint

    def listen(self, protocolFactory: Any) -> Deferred[Any]:
        below: Any = WrappingFactory(protocolFactory)
        below.protocol, below.noisy = _BelowParser, False
        return self._endpoint.listen(below)


class _BelowParser(ProtocolWrapper):
    """Notices the header, since the parser passes on nothing when no data follows it."""

    wrappedProtocol: Any

    def dataReceived(self, data: bytes) -> None:
        parser = self.wrappedProtocol
        parser.dataReceived(data)
        if parser.getPeer() != self.getPeer():
            parser.wrappedProtocol.begin()


class _AboveParser(ProtocolWrapper):
    factory: Any
    transport: Any
    wrappedProtocol: Any

    def makeConnection(self, transport: Any) -> None:
        self.transport = transport
        self._deadline = self.factory.clock.callLater(HEADER_TIME, transport.abortConnection)
        self._begun = False

    def begin(self) -> None:
        if not self._begun and self._deadline.active():
            self._deadline.cancel()
            self._begun = True
            self.wrappedProtocol.makeConnection(self.transport)

    def dataReceived(self, data: bytes) -> None:
        self.begin()
        if self._begun:
            self.wrappedProtocol.dataReceived(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._begun:
            self.wrappedProtocol.connectionLost(reason)
        elif self._deadline.active():
            self._deadline.cancel()
