"""Perspective Broker: `root.connect(callback)`, then `handle_message(bytes)` each way."""

# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IAddress, ITransport
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.spread import pb

from mesos.protocol.codec import encode
from mesos.protocol.interfaces import IServerProxy, IVirtualServer
from mesos.protocol.link_faults import LinkFault
from mesos.protocol.message import MAX_COMMAND_BYTES, MAX_UPDATE_BYTES
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import Error
from mesos.transports.base import ClientEnd, ServerEnd, ServerEndFactory
from mesos.transports.bounded import BoundedTransport
from mesos.transports.paced import PacedTransport
from mesos.transports.pb.broker import GuardedBroker, MessageReceiver
from mesos.transports.pb.calls import Caller

_SLICE = 1024
_NOT_PB = "This port speaks Perspective Broker. JSON lines have a port of their own."


class PBFactory(ServerEndFactory):
    def buildProtocol(self, addr: IAddress | None) -> "ServerBroker":
        return ServerBroker(self)


class PBView(ServerEnd, MessageReceiver):
    """The session's reference, which `connect` returns."""

    caller: Caller | None = None

    def remote_handle_message(self, data: bytes) -> None:
        self.handle_message(data)

    def transmit(self, data: bytes) -> None:
        assert self.caller is not None
        self._bounded.write(self.caller.encode(data))


class Root(pb.Root):
    def __init__(self, view: PBView) -> None:
        self._view = view

    def remote_connect(self, callback: object) -> PBView:
        if not isinstance(callback, pb.RemoteReference):
            raise pb.Error("connect takes a pb.Referenceable that has remote_handle_message.")
        if self._view.caller is not None:
            raise pb.Error("This connection already has a session.")
        self._view.caller = Caller(callback)
        return self._view


class ServerBroker(GuardedBroker):
    transport: PacedTransport

    def __init__(self, factory: PBFactory) -> None:
        super().__init__(is_client=False, max_message=MAX_COMMAND_BYTES)
        self._factory = factory
        self._view = PBView()
        self.setNameForLocal("root", Root(self._view))

    def makeConnection(self, transport: ITransport) -> None:
        paced = self._factory.pace(transport)
        super().makeConnection(paced)
        self._view.admit(self._factory, paced)

    def dataReceived(self, chunk: bytes) -> None:
        if self.currentDialect is None and chunk.startswith(b"{"):
            self.transport.write(
                b"\n%s\n" % encode(Error.of(Reason.WRONG_TRANSPORT.refusal(problem=_NOT_PB)))
            )
            self.garbled()
        self.transport.receive(chunk, self.parse)

    def call_answered(self) -> None:
        # Not from `remote_connect`: a client should hold its session before HELLO comes.
        self._view.open()

    def no_call(self) -> None:
        self._view.ignored()

    def wrong_message(self) -> None:
        problem = "handle_message takes one argument: the message as JSON, in bytes."
        self._view.notify(encode(Error.of(Reason.WRONG_TRANSPORT.refusal(problem=problem))))

    def too_large(self) -> None:
        self._view.too_large()

    def garbled(self) -> None:
        self._view.hang_up(
            Reason.WRONG_TRANSPORT.refusal(problem="That is no call of this protocol.")
        )

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._view.lost(reason)
        super().connectionLost(reason)


class PBProxy(ClientEnd, MessageReceiver):
    """Also the callback that the server is given."""

    def __init__(
        self,
        bounded: BoundedTransport,
        receiver: IVirtualServer,
        on_open: Callable[[IServerProxy], None],
    ) -> None:
        super().__init__(bounded, receiver, on_open)
        self._early: bytes | None = None

    def connected(self, session: Any) -> None:
        if not isinstance(session, pb.RemoteReference):
            self.give_up(LinkFault.GARBLED)
            return
        self._caller = Caller(session)
        self.open()
        if self._early is not None:
            self.deliver(self._early)

    def send(self, data: bytes) -> None:
        self._bounded.write(self._caller.encode(data))

    def remote_handle_message(self, data: bytes) -> None:
        if self._opened:
            self.deliver(data)
        elif self._early is None:
            self._early = data  # The protocol lets HELLO overtake the answer to `connect`.
        else:
            self.give_up(LinkFault.GARBLED)


class ClientBroker(GuardedBroker):
    def __init__(
        self,
        bounded: BoundedTransport,
        receiver: IVirtualServer,
        on_open: Callable[[IServerProxy], None],
    ) -> None:
        super().__init__(is_client=True, max_message=MAX_UPDATE_BYTES)
        self._proxy = PBProxy(bounded, receiver, on_open)

    def connectionReady(self) -> None:
        super().connectionReady()
        session = self.remoteForName("root").callRemote("connect", self._proxy)
        # It fails only when the connection is lost, which is reported by itself.
        session.addCallbacks(self._proxy.connected, lambda _: None)

    def dataReceived(self, chunk: bytes) -> None:
        # Banana copies its whole buffer for each item, and stops only when it runs out of input.
        for start in range(0, len(chunk), _SLICE):
            self.parse(chunk[start : start + _SLICE])

    def wrong_message(self) -> None:
        self.garbled()

    def too_large(self) -> None:
        self._proxy.too_large()

    def garbled(self) -> None:
        self._proxy.give_up(LinkFault.GARBLED)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        self._proxy.lost(reason)
