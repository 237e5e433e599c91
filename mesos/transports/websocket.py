"""WebSocket, for web pages and for going through an HTTP proxy: one message in each text frame.

Both ends are on wsproto itself. Twisted's layer over it bounds no message's size, needs a whole
web server for each connection, and as a client neither names the port nor notices an early close.
"""

from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from twisted.internet.interfaces import IAddress, IReactorTime, ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure
from wsproto import events
from wsproto.connection import CLIENT, SERVER, Connection, ConnectionState
from wsproto.frame_protocol import CloseReason
from wsproto.handshake import H11Handshake

from mesos.protocol.interfaces import IServer, IServerProxy, IVirtualServer
from mesos.protocol.link_faults import LinkFault
from mesos.protocol.message import MAX_COMMAND_BYTES, MAX_UPDATE_BYTES
from mesos.transports.base import ClientEnd, ServerEnd, ServerEndFactory
from mesos.transports.bounded import BoundedTransport
from mesos.transports.hosts import is_loopback

_HEADER_BYTES = 1024
MAX_UNFINISHED_BYTES = MAX_COMMAND_BYTES + _HEADER_BYTES
"""Of the opening request, and of one message with its frames' headers."""

_CONTROL_HEADER_BYTES = 6
_LOGGED_ORIGINS = 20

log = Logger()


class _Frames:
    """An open WebSocket at either end: it joins fragments, and answers pings and the close."""

    def __init__(self, connection: Connection, bounded: BoundedTransport) -> None:
        self.unfinished_bytes = 0
        self._connection = connection
        self._bounded = bounded
        self._fragments: list[bytes] = []

    def read(
        self, data: bytes, on_message: Callable[[bytes], None], on_idle: Callable[[], None]
    ) -> None:
        """`on_idle` hears of each frame that does not end a message."""
        self.unfinished_bytes += len(data)
        self._connection.receive_data(data)
        for event in self._connection.events():
            if self._bounded.disconnecting:
                return
            if isinstance(event, events.Message):
                part = event.data
                self._fragments.append(part.encode() if isinstance(part, str) else bytes(part))
                if event.message_finished:
                    message, self._fragments = b"".join(self._fragments), []
                    self.unfinished_bytes = 0
                    on_message(message)
                elif event.frame_finished:
                    on_idle()
            elif isinstance(event, events.Ping | events.Pong):
                size = len(event.payload) + _CONTROL_HEADER_BYTES
                self.unfinished_bytes = max(0, self.unfinished_bytes - size)
                if isinstance(event, events.Ping):
                    self._bounded.write(self._connection.send(event.response()))
                on_idle()
            elif isinstance(event, events.CloseConnection):  # The peer's, or a broken frame.
                self.close(event.code)

    def send(self, data: bytes) -> None:
        if self._connection.state is ConnectionState.OPEN:
            self._bounded.write(self._connection.send(events.TextMessage(data.decode())))

    def close(self, code: int) -> None:
        if not self._bounded.disconnecting:
            # Whoever closes first goes on reading, for the other's closing frame.
            self._bounded.linger = self._connection.state is ConnectionState.OPEN
            self._bounded.write(self._connection.send(events.CloseConnection(code)))
            self._bounded.loseConnection()


class WebSocketFactory(ServerEndFactory):
    """`origins` are the web sites whose pages may connect, beside this machine's own pages."""

    def __init__(self, clock: IReactorTime, server: IServer, origins: Collection[str] = ()) -> None:
        super().__init__(clock, server)
        self._origins = {origin.strip().lower().removesuffix("/") for origin in origins}
        self._logged: set[str] = set()

    def buildProtocol(self, addr: IAddress | None) -> "WebSocketView":
        return WebSocketView(self)

    def welcomes(self, origin: str) -> bool:
        """A browser lets any page reach a port on its own machine, and only says whose it is."""
        if origin == "file://" or not self._origins.isdisjoint({origin.lower(), "*"}):
            return True
        try:
            host = urlsplit(origin).hostname or ""
        except ValueError:
            return False
        return is_loopback(host) or host.endswith(".localhost")  # Browsers keep those local too.

    def log_refusal(self, origin: str) -> None:
        if origin not in self._logged and len(self._logged) < _LOGGED_ORIGINS:
            self._logged.add(origin)
            log.info("Refused a web page. --origin {origin!r} would let it in.", origin=origin[:99])


class WebSocketView(ServerEnd, Protocol):
    def __init__(self, factory: WebSocketFactory) -> None:
        self._factory = factory
        self._opening = b""
        self._frames: _Frames | None = None
        self._close_code = CloseReason.NORMAL_CLOSURE

    def makeConnection(self, transport: ITransport) -> None:
        self.admit(self._factory, transport)

    def dataReceived(self, data: bytes) -> None:
        self._bounded.receive(data, self._parse)

    def _parse(self, piece: bytes) -> None:
        if self._frames is None:
            self._read_opening(piece)
        else:
            self._frames.read(piece, self.handle_message, self.ignored)
            if self._frames.unfinished_bytes > MAX_UNFINISHED_BYTES:
                self.too_large()

    def _read_opening(self, piece: bytes) -> None:
        self._opening += piece
        head, end, rest = self._opening.partition(b"\r\n\r\n")
        if len(head) > MAX_UNFINISHED_BYTES:
            self.too_large()
        elif end or not head.startswith(b"GET "[: len(head)]):
            self._opening = b""
            self._answer(head + b"\r\n\r\n")
            if self._frames is not None:
                self._parse(rest)

    def _answer(self, opening: bytes) -> None:
        handshake = H11Handshake(SERVER)
        try:
            handshake.receive_data(opening)
            [request] = handshake.events()
            assert isinstance(request, events.Request)
            acceptance = handshake.send(events.AcceptConnection())
        except Exception:  # wsproto, h11 and the text codecs each have their own.
            self._refuse("400 Bad Request", "This port speaks Mesos over WebSocket.")
            return
        origin = dict(request.extra_headers).get(b"origin")
        if origin is not None and not self._factory.welcomes(origin.decode("latin-1")):
            self._factory.log_refusal(origin.decode("latin-1"))
            self._refuse("403 Forbidden", "The host has not allowed this --origin.")
            return
        assert handshake.connection is not None
        self._bounded.write(acceptance)
        self._frames = _Frames(handshake.connection, self._bounded)
        self.open()

    def _refuse(self, status: str, text: str) -> None:
        self._bounded.write(
            f"HTTP/1.1 {status}\r\nSec-WebSocket-Version: 13\r\nConnection: close\r\n"
            f"Content-Type: text/plain\r\nContent-Length: {len(text) + 1}\r\n\r\n{text}\n".encode()
        )
        self._bounded.linger = True
        self._bounded.loseConnection()

    def too_large(self) -> None:
        self._close_code = CloseReason.MESSAGE_TOO_BIG
        super().too_large()

    def transmit(self, data: bytes) -> None:
        assert self._frames is not None
        self._frames.send(data)

    def disconnect(self) -> None:
        assert self._frames is not None
        self._frames.close(self._close_code)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.lost(reason)


class WebSocketProxy(ClientEnd):
    """The client's end. `on_refusal` hears the status of an HTTP answer that is no upgrade."""

    def __init__(
        self,
        bounded: BoundedTransport,
        receiver: IVirtualServer,
        on_open: Callable[[IServerProxy], None],
        on_refusal: Callable[[int], None],
    ) -> None:
        super().__init__(bounded, receiver, on_open)
        self._on_refusal = on_refusal
        self._handshake = H11Handshake(CLIENT)
        self._frames: _Frames | None = None

    def request(self, host: str, path: str) -> None:
        self._bounded.write(self._handshake.send(events.Request(host=host, target=path)))

    def dataReceived(self, data: bytes) -> None:
        if self._frames is None:
            self._read_answer(data)
            data = b""  # The handshake has passed on whatever followed the answer.
        if self._frames is not None and not self._bounded.disconnecting:
            self._frames.read(data, self.deliver, lambda: None)
            if self._frames.unfinished_bytes > MAX_UPDATE_BYTES + _HEADER_BYTES:
                self.too_large()

    def _read_answer(self, data: bytes) -> None:
        try:
            self._handshake.receive_data(data)
        except Exception:  # As at the server's end.
            self.give_up(LinkFault.GARBLED)
            return
        for event in self._handshake.events():
            if isinstance(event, events.RejectConnection):
                self._on_refusal(event.status_code)
        if self._handshake.connection is not None:
            self._frames = _Frames(self._handshake.connection, self._bounded)
            self.open()

    def send(self, data: bytes) -> None:
        assert self._frames is not None
        self._frames.send(data)

    def disconnect(self) -> None:
        assert self._frames is not None
        self._frames.close(CloseReason.NORMAL_CLOSURE)
