"""One link to a server, over any transport."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import TypeVar

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from zope.interface import implementer

from mesos.client.faults import ClientError, ClientErrorCode, Fault
from mesos.protocol.codec import BadMessage, decode_update, encode
from mesos.protocol.errors import Refusal
from mesos.protocol.heartbeat import Heartbeat, HeartbeatScheduler
from mesos.protocol.interfaces import IDialer, IServerProxy, IVirtualServer
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.protocol.message import PROTOCOL_VERSION, Command, Ping, Pong, RequestId, Update
from mesos.protocol.updates import Error, Hello, Shutdown

REQUEST_TIMEOUT = 15.0
HELLO_TIMEOUT = 10.0

_U = TypeVar("_U", bound=Update)
_log = Logger()
# A server's process holds a client for each browser. All at a table get the same bytes, and
# nobody changes an update, so they share one.
_decode = lru_cache(64)(decode_update)


@implementer(IVirtualServer)
class Connection:
    """`on_update` hears each message, replies too, before the request that it answers fires.

    It does not hear the heartbeat, HELLO, or an ERROR that answers a request. `on_lost` is given
    the cause when an opened link ends by anything but `close`.
    """

    def __init__(
        self,
        clock: IReactorTime,
        on_update: Callable[[Update], object] = lambda update: None,
        on_lost: Callable[[Refusal], object] = lambda cause: None,
    ) -> None:
        self.server_id = ""
        self._clock = clock
        self._on_update = on_update
        self._on_lost = on_lost
        self._proxy: IServerProxy | None = None
        self._greeting: Deferred[Hello] = Deferred()
        self._ids = count(1)
        self._waiting: dict[RequestId | None, Deferred[Update]] = {}
        self._heartbeat = Heartbeat(HeartbeatScheduler(clock), lambda: self._send(Ping()))
        self._farewell: Refusal | None = None
        self._open = False

    async def open(self, dialer: IDialer) -> None:
        """Connect, once, and check that a server of our protocol answers."""
        try:
            self._proxy = await dialer.dial(self)
        except DialError as error:
            raise ClientError.of(error) from None
        try:
            hello = await self._in_time(self._greeting, HELLO_TIMEOUT)
            if hello.protocol != PROTOCOL_VERSION:
                raise ClientError(
                    Fault.OTHER_PROTOCOL, theirs=hello.protocol, ours=PROTOCOL_VERSION
                )
        except Exception:
            self.close()
            raise
        self.server_id, self._open = hello.server, True
        self._heartbeat.start().addCallback(lambda _: self._lose(ClientError(Fault.SERVER_SILENT)))

    async def request(self, command: Command) -> Update:
        """The reply, which is OK for a command with no result. Raises `Refusal`."""
        if not self._open:
            raise ClientError(Fault.NOT_CONNECTED)
        id = next(self._ids)
        reply = self._waiting[id] = Deferred()
        try:
            self._send(command, id)
            return await self._in_time(reply, REQUEST_TIMEOUT)
        finally:
            self._waiting.pop(id, None)

    async def ask(self, command: Command, expected: type[_U]) -> _U:
        """As `request`, for a reply of a known type."""
        reply = await self.request(command)
        if not isinstance(reply, expected):
            raise ClientError(Fault.BAD_ANSWER)
        return reply

    def close(self) -> Deferred[None]:
        return self._end(ClientError(LinkFault.CLOSED))

    def handle_message(self, data: bytes) -> None:
        if self._proxy is None:
            return
        self._heartbeat.heard()
        try:
            update, id = _decode(data)
        except BadMessage as broken:
            self._not_understood(broken)
            return
        if not self._greeting.called:
            self._greeted(update)
        elif isinstance(update, Ping):
            self._send(Pong(), id)
        elif isinstance(update, Error) and id is not None:
            self._fail(id, update.refusal())
        elif update is not None:
            self._deliver(update, id)

    def lost(self, reason: LinkFault) -> None:
        self._lose(ClientError(reason))

    def _lose(self, cause: Refusal) -> None:
        was_open, cause = self._open, self._farewell or cause
        self._end(cause)
        if was_open:
            self._on_lost(cause)

    def _greeted(self, update: Update | None) -> None:
        if isinstance(update, Hello):
            self._greeting.callback(update)
        elif isinstance(update, Error):
            self._greeting.errback(update.refusal())

    def _not_understood(self, broken: BadMessage) -> None:
        _log.warn("Unreadable message from the server: {problem}", problem=broken.message)
        if self._greeting.called:
            self._fail(broken.id, ClientError(Fault.BAD_ANSWER))
        else:
            self._greeting.errback(ClientError(Fault.NOT_MESOS))

    def _deliver(self, update: Update, id: RequestId | None) -> None:
        match update:
            case Error():
                self._farewell = update.refusal()
            case Shutdown(renamed=True):
                self._farewell = ClientError(Fault.NICKNAME_CHANGED)
            case Shutdown():
                self._farewell = ClientError(Fault.SERVER_SHUT_DOWN)
            case _:
                self._farewell = None
        if not isinstance(update, Pong | Hello):
            with _log.failuresHandled("While handling {type}", type=type(update).__name__):
                self._on_update(update)
        if reply := self._waiting.pop(id, None):
            reply.callback(update)

    def _fail(self, id: RequestId | None, refusal: Refusal) -> None:
        if reply := self._waiting.pop(id, None):
            reply.errback(refusal)

    def _send(self, command: Command, id: RequestId | None = None) -> None:
        if self._proxy is not None:
            self._proxy.send(encode(command, id))

    async def _in_time(self, answer: Deferred[_U], seconds: float) -> _U:
        late = ClientError(Fault.NO_ANSWER)
        timer = self._clock.callLater(seconds, answer.errback, late)
        try:
            return await answer
        finally:
            if timer.active():
                timer.cancel()

    def _end(self, cause: Refusal) -> Deferred[None]:
        proxy, self._proxy, self._open = self._proxy, None, False
        if proxy is None:
            return succeed(None)
        self._heartbeat.stop()
        closed = proxy.close()
        if not self._greeting.called:
            self._greeting.errback(_cut_off(cause))
        for id in list(self._waiting):
            self._fail(id, _cut_off(cause))
        return closed


def _cut_off(cause: Refusal) -> Refusal:
    """What a request fails with when the link ends under it, whatever the server's last word."""
    if isinstance(cause, ClientError):
        return ClientError(cause.fault, **cause.details)
    return Refusal(ClientErrorCode.DISCONNECTED, cause.message, cause.reason, cause.details)
