"""A link between a client and a server in one process. The browser client's cores use it."""

from collections.abc import Callable

from twisted.internet.defer import Deferred, succeed
from zope.interface import implementer

from mesos.protocol.codec import TOO_LARGE
from mesos.protocol.interfaces import (
    IDialer,
    IListener,
    IServer,
    IServerProxy,
    IVirtualServer,
    IVirtualView,
)
from mesos.protocol.link_faults import LinkFault
from mesos.protocol.message import MAX_COMMAND_BYTES

Soon = Callable[[Callable[[], object]], object]
"""Has a function called on a later turn of the reactor."""


@implementer(IDialer)
class MemoryDialer:
    """Reaches a server in this process, which takes the client to be at `address`."""

    host = "localhost"

    def __init__(self, server: IServer, address: str, soon: Soon) -> None:
        self._server = server
        self._address = address
        self._soon = soon

    def dial(self, receiver: IVirtualServer) -> Deferred[IServerProxy]:
        view = MemoryView(self._server, self._address, self._soon, receiver)
        return succeed(MemoryProxy(view))


@implementer(IListener, IVirtualView)
class MemoryView:
    """The server's end. What it is told reaches the client on a later turn of the reactor.

    A client may answer at once, and the server must not be called from inside `notify`.
    """

    def __init__(self, server: IServer, address: str, soon: Soon, receiver: IVirtualServer) -> None:
        self.address = address
        self._soon = soon
        self._receiver = receiver
        self._queue: list[bytes] = []
        self._delivery_due = False
        self._closing = False
        self._lost = False
        self._waiting_for_loss: list[Deferred[None]] = []
        self._connection = server.connect(self)

    def handle_message(self, data: bytes) -> None:
        if self._closing:
            return
        if len(data) > MAX_COMMAND_BYTES:
            self._connection.hang_up(TOO_LARGE)
        else:
            self._connection.received(data)

    def notify(self, data: bytes) -> None:
        if not self._closing:
            self._queue.append(data)
            self._deliver_soon()

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self._deliver_soon()

    def when_lost(self) -> Deferred[None]:
        if self._lost:
            return succeed(None)
        self._waiting_for_loss.append(Deferred())
        return self._waiting_for_loss[-1]

    def _deliver_soon(self) -> None:
        if not self._delivery_due:
            self._delivery_due = True
            self._soon(self._deliver)

    def _deliver(self) -> None:
        # A close that comes during this delivery gets a later one, after any last messages.
        messages, closing = self._queue, self._closing
        self._queue, self._delivery_due = [], False
        for data in messages:
            self._receiver.handle_message(data)
        if closing:
            self._lost = True
            self._connection.lost(True)
            self._receiver.lost(LinkFault.SERVER_CLOSED)
            for waiting in self._waiting_for_loss:
                waiting.callback(None)


@implementer(IServerProxy)
class MemoryProxy:
    """The client's end."""

    def __init__(self, view: MemoryView) -> None:
        self._view = view

    def send(self, data: bytes) -> None:
        self._view.handle_message(data)

    def close(self) -> Deferred[None]:
        self._view.close()
        return self._view.when_lost()
