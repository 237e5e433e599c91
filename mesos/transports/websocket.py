"""WebSocket, so that a web page can be a client: one message in each text frame."""

# mypy: allow-untyped-calls

from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from twisted.internet.interfaces import IAddress, IReactorTime, ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure
from twisted.web import http
from twisted.web.server import Request, Site
from twisted.web.websocket import WebSocketResource, WebSocketTransport
from wsproto import WSConnection
from wsproto.connection import SERVER
from wsproto.events import AcceptConnection

from mesos.protocol.interfaces import IServer
from mesos.protocol.message import MAX_COMMAND_BYTES
from mesos.protocol.reasons import Reason
from mesos.transports.base import ServerEnd, ServerEndFactory
from mesos.transports.bounded import BoundedTransport
from mesos.transports.dialing.address import is_loopback

MAX_UNFINISHED_BYTES = MAX_COMMAND_BYTES + 1024
"""Of the opening request, and of one message with its frames' headers."""


log = Logger()


class WebSocketFactory(ServerEndFactory):
    """`origins` are the web sites whose pages may connect, beside this machine's own pages."""

    def __init__(self, clock: IReactorTime, server: IServer, origins: Collection[str] = ()) -> None:
        super().__init__(clock, server)
        self._origins = {origin.strip().lower().removesuffix("/") for origin in origins}

    def buildProtocol(self, addr: IAddress | None) -> "WebSocketView":
        return WebSocketView(self)

    def welcomes(self, origin: str) -> bool:
        """A browser lets any page reach a port on its own machine, and only says whose it is."""
        if origin == "file://" or not self._origins.isdisjoint({origin.lower(), "*"}):
            return True
        try:
            return is_loopback(urlsplit(origin).hostname or "")
        except ValueError:
            return False


class WebSocketView(ServerEnd, Protocol):
    """Stands before Twisted's HTTP and WebSocket parsers, which bound no message's size."""

    def __init__(self, factory: WebSocketFactory) -> None:
        self._factory = factory
        self._frames = _Frames(self)
        self._unfinished_bytes = 0
        self._broken = False

    def makeConnection(self, transport: ITransport) -> None:
        bounded = _HttpTransport(self._factory.clock, transport)
        super().makeConnection(bounded)
        site = _QuietSite(
            _UpgradeResource(self._factory, self._frames),
            timeout=None,
            reactor=self._factory.clock,
            parsePOSTFormSubmission=False,
        )
        self._http: Any = site.buildProtocol(bounded.getPeer())
        self._http.makeConnection(bounded)
        self.admit(self._factory.server, bounded)

    def dataReceived(self, data: bytes) -> None:
        for piece in self._bounded.while_open(data):
            self._parse(piece)

    def _parse(self, piece: bytes) -> None:
        self._unfinished_bytes += len(piece)
        try:
            self._http.dataReceived(piece)
        except Exception:  # Such as a frame that follows the closing one.
            self._broken = True
        messages, self._frames.messages = self._frames.messages, []
        for message in messages:
            self._unfinished_bytes = 0
            self.handle_message(message)
        if self._broken:
            self.hang_up(Reason.WRONG_TRANSPORT.refusal(problem="That is no WebSocket frame."))
        elif self._unfinished_bytes > MAX_UNFINISHED_BYTES:
            self.too_large()

    def open(self) -> None:
        self._unfinished_bytes = 0
        super().open()

    def transmit(self, data: bytes) -> None:
        if self._can_send():
            self._frames.transport.sendTextMessage(data.decode())

    def disconnect(self) -> None:
        if self._can_send():
            self._frames.transport.loseConnection()
        else:
            super().disconnect()

    def _can_send(self) -> bool:
        # After either side's closing frame, the library raises.
        return not (self._broken or self._bounded.disconnecting)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.lost(reason)
        self._http.connectionLost(reason)


class _Frames:
    """What Twisted's WebSocket support calls."""

    transport: WebSocketTransport

    def __init__(self, view: WebSocketView) -> None:
        self.messages: list[bytes] = []
        self._view = view

    def buildProtocol(self, request: Request) -> "_Frames":
        return self

    def negotiationStarted(self, transport: WebSocketTransport) -> None:
        self.transport = transport

    def negotiationFinished(self) -> None:
        self._view.open()

    def textMessageReceived(self, message: str) -> None:
        self.messages.append(message.encode())

    def bytesMessageReceived(self, data: bytes | bytearray) -> None:
        self.messages.append(bytes(data))

    def pongReceived(self, payload: bytes) -> None:
        pass

    def connectionLost(self, reason: Failure) -> None:
        pass


class _UpgradeResource(WebSocketResource):
    isLeaf = True

    def __init__(self, factory: WebSocketFactory, frames: _Frames) -> None:
        super().__init__(frames)
        self._welcomes = factory.welcomes

    def render(self, request: Any) -> Any:
        origin = request.getHeader(b"origin")
        if origin is not None and not self._welcomes(origin.decode("latin-1")):
            shown = origin[:100].decode("ascii", "replace")
            log.info("Refused a web page. --origin {origin!r} would let it in.", origin=shown)
            return _refuse(request, http.FORBIDDEN, b"The host has not allowed this --origin.")
        if request.method == b"GET" and _handshake_would_pass(request):
            return self.render_GET(request)
        return _refuse(request, http.BAD_REQUEST, b"This port speaks Mesos over WebSocket.")


def _handshake_would_pass(request: Any) -> bool:
    """Twisted would log a stranger's bad one as our own error, and keep the connection."""
    raw = request.requestHeaders.getAllRawHeaders()
    headers = [(name, value) for name, values in raw for value in values]
    try:
        trial = WSConnection(SERVER)
        trial.initiate_upgrade_connection(headers, request.path)
        trial.send(AcceptConnection())
    except Exception:  # wsproto, h11 and the text codecs each have their own.
        return False
    return True


def _refuse(request: Any, status: int, text: bytes) -> bytes:
    request.setResponseCode(status)
    request.setHeader("content-type", "text/plain")
    request.setHeader("connection", "close")
    request.channel.persistent = False
    return text + b"\n"


class _QuietSite(Site):
    def log(self, request: object) -> None:
        pass


class _HttpTransport(BoundedTransport):
    """The HTTP server asks to be paused, which the bounded transport's cap makes needless."""

    def registerProducer(self, producer: object, streaming: bool) -> None:
        pass

    def unregisterProducer(self) -> None:
        pass
