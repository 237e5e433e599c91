"""The seams between a transport and each end. Messages cross them as the codec's bytes.

client ─ IServerProxy ─► transport ─ IVirtualView ─► IConnection ─► router
client ◄─ IVirtualServer ─ transport ◄─ IListener ─ controllers
"""

from twisted.internet.defer import Deferred
from zope.interface import Attribute, Interface

from mesos.protocol.errors import Refusal
from mesos.protocol.link_faults import LinkFault


class IListener(Interface):
    """Whoever hears of the server's changes, whichever transport they chose."""

    address: str = Attribute("The peer's IP address, or an empty string on a UNIX socket.")

    def notify(data: bytes) -> None:
        """Queue one message, in order. Never blocks, raises or calls back into the server."""

    def close() -> None:
        """Send what is queued, then close, by force if need be. `IConnection.lost` comes later."""


class IVirtualView(Interface):
    """A remote client as the server sees it: the source of its commands."""

    def handle_message(data: bytes) -> None:
        """Pass one whole message from the client to its `IConnection`."""


class IConnection(Interface):
    """The server's side of one client, from its first byte to its last."""

    def received(data: bytes) -> None:
        """Take one message, well formed or not. Never raises."""

    def input_ended() -> None:
        """The client will send no more, but may still be reading. Answer it, and then close."""

    def hang_up(refusal: Refusal) -> None:
        """Tell the client why it cannot go on, then close its listener."""

    def lost(cleanly: bool) -> None:
        """The link has closed. Called exactly once; `cleanly` if it was neither reset nor cut."""


class IServer(Interface):
    """All that a transport knows of the server."""

    def connect(listener: IListener) -> IConnection:
        """Admit a client, or turn it away through its listener.

        Call this as soon as the socket is accepted, so that the limits on connections and on
        time to sign in cover a transport's own handshake. The listener holds what it is given
        until that handshake is done.
        """


class IServerProxy(Interface):
    """A remote server as a client sees it."""

    def send(data: bytes) -> None:
        """Queue one message, in order. Does nothing once the link is closed."""

    def close() -> Deferred[None]:
        """Send what is queued, then close, by force if need be. Fires once it is closed."""


class IVirtualServer(Interface):
    """Where a transport delivers the server's messages to a client."""

    def handle_message(data: bytes) -> None:
        """Take one message, well formed or not."""

    def lost(reason: LinkFault) -> None:
        """The link has closed. Called exactly once for each `IDialer.dial` that succeeded."""


class IDialer(Interface):
    """A way to reach one server over one transport."""

    host: str = Attribute("The name under which this server's tokens are kept. Read it after dial.")

    def dial(receiver: IVirtualServer) -> Deferred[IServerProxy]:
        """Make one attempt, which can be cancelled. Fails with `DialError`.

        It fires after any TLS and transport handshake, and before the first message is delivered.
        """
