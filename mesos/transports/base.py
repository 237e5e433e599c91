"""What all transports share at the server's end of a connection, and at the client's."""

from collections.abc import Callable
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import IReactorTime, ITransport
from twisted.internet.protocol import Factory
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.codec import TOO_LARGE
from mesos.protocol.errors import Refusal
from mesos.protocol.interfaces import (
    IListener,
    IServer,
    IServerProxy,
    IVirtualServer,
    IVirtualView,
)
from mesos.protocol.link_faults import LinkFault
from mesos.protocol.message import MAX_COMMAND_BYTES, MAX_UPDATE_BYTES
from mesos.protocol.reasons import Reason
from mesos.protocol.spare_time import SpareTime
from mesos.transports.bounded import BoundedTransport
from mesos.transports.paced import PacedTransport

MAX_FILLER = 500
FILLER_PER_SECOND = 50
"""Of blank lines, pings and the like, which the server's own limits never see."""


class ServerEndFactory(Factory[Any]):
    """The base of each transport's server factory."""

    noisy = False

    def __init__(self, clock: IReactorTime, server: IServer) -> None:
        self.clock = clock
        self.server = server
        self.spare_time = SpareTime(clock)

    def pace(self, transport: ITransport) -> PacedTransport:
        """Our own TLS gives a transport that is paced already."""
        if isinstance(transport, PacedTransport):
            return transport
        return PacedTransport(self.clock, self.spare_time, transport)


@implementer(IListener, IVirtualView)
class ServerEnd:
    """One client, as the server sees it. A transport adds its own parsing, and `transmit`.

    One with no handshake may replace `notify` instead.
    """

    address = ""

    def admit(self, factory: ServerEndFactory, transport: ITransport) -> None:
        """The socket has been accepted."""
        bounded = self._bounded = factory.pace(transport)
        self._clock = factory.clock
        self._held: list[bytes] | None = []
        self._closing = False
        self._filler_paid_at = 0.0
        peer = bounded.getPeer()
        if isinstance(peer, IPv4Address | IPv6Address):
            # A socket that takes both families shows IPv4 peers with this prefix.
            self.address = peer.host.removeprefix("::ffff:") if "." in peer.host else peer.host
        self._connection = factory.server.connect(self)

    def open(self) -> None:
        """The transport's handshake is done."""
        held, self._held = self._held, None
        for data in held or ():
            self.transmit(data)
        if self._closing:
            self.close()

    def transmit(self, data: bytes) -> None:
        raise NotImplementedError

    def notify(self, data: bytes) -> None:
        if self._closing:
            return
        if self._held is None:
            self.transmit(data)
        else:
            self._held.append(data)

    def close(self) -> None:
        self._closing = True
        if self._held is None:
            self.disconnect()
        else:
            # A client that is turned away gets a moment to finish its handshake and hear why.
            self._bounded.set_deadline()

    def disconnect(self) -> None:
        self._bounded.loseConnection()

    def handle_message(self, data: bytes) -> None:
        if len(data) > MAX_COMMAND_BYTES:
            self.too_large()
        elif not self._closing:
            # If this message gets the client turned out, more may be on their way.
            self._bounded.linger = True
            self._connection.received(data)
            self._bounded.linger = False
            self._filler_paid_at -= 2 / FILLER_PER_SECOND  # Some clients pad every message.

    def ignored(self) -> None:
        """Something that is no message was parsed. A stream of those must not slow others."""
        now = self._clock.seconds()
        self._filler_paid_at = max(self._filler_paid_at, now) + 1 / FILLER_PER_SECOND
        if (self._filler_paid_at - now) * FILLER_PER_SECOND > MAX_FILLER + 0.5:
            self.hang_up(Reason.TOO_MANY_HEARTBEATS.refusal())

    def too_large(self) -> None:
        self.hang_up(TOO_LARGE)

    def hang_up(self, refusal: Refusal) -> None:
        """The rest of what this client sends cannot be understood."""
        self._bounded.linger = True
        if not self._closing:
            self._connection.hang_up(refusal)
        if self._held is not None:
            self._bounded.loseConnection()

    def lost(self, reason: Failure) -> None:
        self._closing = True
        self._bounded.stopProducing()
        self._connection.lost(isinstance(reason.value, ConnectionDone))


@implementer(IServerProxy)
class ClientEnd:
    """The server, as a client sees it. A transport adds `send` and its own parsing."""

    def __init__(
        self,
        bounded: BoundedTransport,
        receiver: IVirtualServer,
        on_open: Callable[[IServerProxy], None],
    ) -> None:
        self._bounded = bounded
        self._receiver = receiver
        self._on_open = on_open
        self._opened = False
        self._why: LinkFault | None = None
        self._closers: list[Deferred[None]] | None = []

    def open(self) -> None:
        """The transport's handshake is done."""
        self._opened = True
        self._on_open(self)

    def send(self, data: bytes) -> None:
        raise NotImplementedError

    def close(self) -> Deferred[None]:
        closed: Deferred[None] = Deferred()
        if self._closers is None:
            closed.callback(None)
        else:
            self._closers.append(closed)
            self._why = self._why or LinkFault.CLOSED
            self.disconnect()
        return closed

    def disconnect(self) -> None:
        self._bounded.loseConnection()

    def deliver(self, data: bytes) -> None:
        if len(data) > MAX_UPDATE_BYTES:
            self.too_large()
        elif self._why is None:
            self._receiver.handle_message(data)

    def too_large(self) -> None:
        self.give_up(LinkFault.TOO_LARGE)

    def give_up(self, why: LinkFault) -> None:
        self._why = self._why or why
        self._bounded.abortConnection()

    def lost(self, reason: Failure) -> None:
        self._bounded.stopProducing()
        closers, self._closers = self._closers, None
        usual = LinkFault.SERVER_CLOSED if reason.check(ConnectionDone) else LinkFault.LOST
        if self._opened:
            self._receiver.lost(self._why or usual)
        for closed in closers or ():
            closed.callback(None)
