"""Twisted's HTTP, with bounds on connections, on requests' sizes, and on their time."""

# mypy: allow-untyped-calls

from collections.abc import Callable, Coroutine
from functools import partial
from io import BytesIO
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import IAddress, IDelayedCall, IProtocolFactory, IReactorTime
from twisted.internet.protocol import Factory, connectionDone
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.python.failure import Failure
from twisted.web import http

from mesos.frontends.web.http.limits import AddressCounter, AddressUse, WebLimits
from mesos.frontends.web.http.visitors import VisitorPolicy, address_of
from mesos.frontends.web.work_queue import WorkQueue
from mesos.protocol.rates import TokenBucket
from mesos.protocol.spare_time import SpareTime

# Twisted allows 16 KiB of headers, and counts neither their line ends nor chunks' sizes.
_HEAD_BYTES = 20 * 1024
_SLICE = 4096


class WebFactory(WrappingFactory[Any]):
    """`serve` answers each request. `has_room` says if the process can take one more socket."""

    noisy = False

    def __init__(
        self,
        clock: IReactorTime,
        serve: Callable[["BoundedRequest"], Coroutine[Any, Any, None]],
        *,
        policy: VisitorPolicy,
        addresses: AddressCounter,
        limits: WebLimits,
        has_room: Callable[[], bool],
    ) -> None:
        super().__init__(_Channels())
        self.serve = serve
        self.requests = WorkQueue(clock)
        self.spare_time = SpareTime(clock)
        self.clock = clock
        self.limits = limits
        self.connections: set[WebConnection] = set()
        self._policy = policy
        self._addresses = addresses
        self._has_room = has_room

    def buildProtocol(self, addr: IAddress | None) -> Any:
        return WebConnection(self, self.wrappedFactory.buildProtocol(addr))

    def use_of(self, peer: IAddress) -> AddressUse | None:
        """A proxy's connections are those of many visitors, so they count for no address."""
        address = address_of(peer)
        return None if self._policy.trusts(address) else self._addresses.of(address)

    def admits(self, use: AddressUse | None) -> bool:
        if use is not None and use.connections >= self.limits.connections_per_address:
            return False
        return len(self.connections) < self.limits.connections and self._has_room()

    def close_all(self) -> None:
        self.spare_time.stop()
        for connection in list(self.connections):
            connection.abort()


class WebConnection(ProtocolWrapper):
    """Stands between a socket and Twisted's HTTP channel, whose transport it is."""

    factory: WebFactory
    transport: Any
    wrappedProtocol: Any

    def __init__(self, factory: WebFactory, channel: Any) -> None:
        super().__init__(factory, channel)
        self._unfinished_bytes = 0
        self._answering = False
        self._prompt = TokenBucket(factory.clock, factory.limits.prompt)
        self._deadline: IDelayedCall | None = None
        self._use: AddressUse | None = None
        self._visitor: IAddress | None = None

    def makeConnection(self, transport: Any) -> None:
        super().makeConnection(transport)
        use = self.factory.use_of(transport.getPeer())
        if not self.factory.admits(use):
            self.refuse(http.SERVICE_UNAVAILABLE)
            self.abort()
            return
        self.factory.connections.add(self)
        self._use = use
        if use is not None:
            use.connections += 1
        self._deadline = self.factory.clock.callLater(self.factory.limits.request_time, self.abort)

    def dataReceived(self, data: bytes) -> None:
        # In pieces, so that nothing is parsed after a refusal.
        for start in range(0, len(data), _SLICE):
            if self._visitor is not None:
                self.wrappedProtocol.dataReceived(data[start:])
                return
            if not self.disconnecting:
                self._parse(data[start : start + _SLICE])

    def _parse(self, piece: bytes) -> None:
        self._unfinished_bytes += len(piece)
        try:
            self.wrappedProtocol.dataReceived(piece)
        except ValueError:  # Such as a Content-Length with more digits than Python converts.
            self.refuse(http.BAD_REQUEST)
        if self._unfinished_bytes > _HEAD_BYTES + self.factory.limits.body_bytes:
            self.refuse(http.REQUEST_ENTITY_TOO_LARGE)

    def request_received(self, request: "BoundedRequest") -> None:
        if self._answering:
            # It was sent before the last was answered, which no browser or proxy does. One read
            # could hold a thousand such, whose answers would all have to be made and kept.
            self._close()
            return
        self._unfinished_bytes, self._answering = 0, True
        if self._deadline is not None and self._deadline.active():
            self._deadline.reset(self.factory.limits.request_time)
        if self._prompt.take():
            self.factory.requests.add(partial(self._answer, request), urgent=False)
        else:
            self.factory.spare_time.add(partial(self._answer, request))

    def _answer(self, request: "BoundedRequest") -> None:
        def answered(_: None) -> None:
            self._answering = False

        if not self.disconnecting:
            Deferred.fromCoroutine(self.factory.serve(request)).addCallback(answered)

    def refuse(self, status: int) -> None:
        """Answer with a bare status, whatever was being read, and close."""
        if not self.disconnecting:
            head = b"HTTP/1.1 %d %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
            self.write(head % (status, http.RESPONSES[status]))
            self._close()

    def _close(self) -> None:
        self.unregisterProducer()
        self.loseConnection()

    def abort(self) -> None:
        self.disconnecting = True
        self.transport.abortConnection()

    def hand_over(self, request: http.Request, factory: IProtocolFactory, address: str) -> None:
        """Let another protocol have this connection, starting from the request just read.

        That protocol has limits of its own, and is told that its peer is at `address`.
        """
        lines = [b"GET / HTTP/1.1"]
        for name, values in request.requestHeaders.getAllRawHeaders():
            lines += [b"%s: %s" % (name, value) for value in values]
        self._release()
        self.unregisterProducer()
        self.wrappedProtocol.connectionLost(Failure(ConnectionDone()))
        self._visitor = _as_peer(address) if address else self.transport.getPeer()
        self.wrappedProtocol = factory.buildProtocol(self._visitor)
        self.wrappedProtocol.makeConnection(self)
        self.wrappedProtocol.dataReceived(b"\r\n".join(lines) + b"\r\n\r\n")

    def getPeer(self) -> Any:
        return self._visitor or self.transport.getPeer()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.disconnecting = True
        self._release()
        super().connectionLost(reason)

    def _release(self) -> None:
        self.factory.connections.discard(self)
        if self._use is not None:
            self._use.connections -= 1
            self._use = None
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()


class BoundedRequest(http.Request):
    """A request whose body is small, kept in memory and left unparsed."""

    def __init__(self, channel: http.HTTPChannel, *obsolete: Any) -> None:
        super().__init__(channel, parsePOSTFormSubmission=False)

    @property
    def connection(self) -> WebConnection:
        connection: Any = self.transport
        assert isinstance(connection, WebConnection)
        return connection

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        assert self.content is not None
        self._check_size(self.content.tell() + len(data))
        if not self.connection.disconnecting:
            self.content.write(data)

    def process(self) -> None:
        if not self.connection.disconnecting:
            self.connection.request_received(self)

    def _check_size(self, size: int) -> None:
        if size > self.connection.factory.limits.body_bytes:
            self.connection.refuse(http.REQUEST_ENTITY_TOO_LARGE)


class _Channels(Factory):
    """Twisted's own factory would keep an access log, and paths hold invitations."""

    noisy = False

    def buildProtocol(self, addr: IAddress | None) -> Any:
        channel: Any = http.HTTPChannel()
        channel.requestFactory = BoundedRequest
        return channel


def _as_peer(address: str) -> IAddress:
    return IPv6Address("TCP", address, 0) if ":" in address else IPv4Address("TCP", address, 0)
