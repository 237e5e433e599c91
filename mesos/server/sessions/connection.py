"""One client's link from first byte to last: its requests in order, one reply each."""

from collections import deque
from collections.abc import Callable

from twisted.logger import Logger, LogLevel
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.codec import BadMessage, decode_command, encode
from mesos.protocol.commands import Move
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.heartbeat import Heartbeat, HeartbeatScheduler
from mesos.protocol.interfaces import IConnection, IListener
from mesos.protocol.message import PROTOCOL_VERSION, Command, Ping, Update
from mesos.protocol.reasons import Reason
from mesos.protocol.spare_time import SpareTime
from mesos.protocol.updates import Error, Hello, Ok
from mesos.rules import IllegalMove
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.rate_limits import AddressLimits, BoundedLog, ConnectionLimits
from mesos.server.session import ISessionConnection, Request, Session, discard
from mesos.server.sessions.router import Costly
from mesos.server.stored import StoreError
from mesos.server.timer import Timer

log = Logger()

COSTLY_WEIGHT = 5
"""For how many messages a costly or a refused one counts, against `Limits.prompt`."""

_PING = encode(Ping())
# What holding a message costs beyond its length, so that tiny ones count too.
_MESSAGE_OVERHEAD = 64


class ConnectionServices:
    """What all the connections of one server share."""

    def __init__(
        self,
        context: ServerContext,
        route: Callable[[Command, Request], Done],
        forget: Callable[["Connection"], None],
    ) -> None:
        self.context = context
        self.route = route
        self.forget = forget
        self.heartbeats = HeartbeatScheduler(context.clock, context.config.heartbeat)
        self.spare_time = SpareTime(context.clock)
        self.log = BoundedLog(context.clock, context.config.limits.log_lines)


@implementer(IConnection, ISessionConnection)
class Connection:
    def __init__(
        self, services: ConnectionServices, listener: IListener, address: AddressLimits | None
    ) -> None:
        self._services = services
        self._context = context = services.context
        self._listener = listener
        self.notify: Callable[[bytes], None] = listener.notify
        self.limits = ConnectionLimits(context.clock, context.config.limits, address)
        self.session: Session | None = None
        self.closed = False
        self._heartbeat = Heartbeat(services.heartbeats, self.ping)
        self._sign_in_deadline = Timer(context.clock, self._never_signed_in)
        self._busy = False
        """Whether a message is being answered, or is waiting for spare time."""
        self._last_was_refused = self._input_ended = False
        self._backlog: deque[bytes] | None = None
        self._backlog_bytes = 0

    @property
    def silent(self) -> bool:
        return self._heartbeat.silent

    def open(self) -> None:
        self.notify(encode(Hello(server=self._context.store.server_id, protocol=PROTOCOL_VERSION)))
        self._heartbeat.start().addCallback(lambda _: self.hang_up(Reason.SILENT.refusal()))
        self.detach()

    def attach(self, session: Session) -> None:
        self.session = session
        self._sign_in_deadline.stop()

    def detach(self) -> None:
        self.session = None
        if not self.closed:
            self._sign_in_deadline.start(self._context.config.limits.sign_in_time)

    def ping(self) -> None:
        self.notify(_PING)

    def received(self, data: bytes) -> None:
        if self.closed:
            return
        self._heartbeat.heard()
        if self.session is not None and self.session.on_next_message:
            self.session.heard()
        if self._busy:
            self._hold(data)
        elif self.limits.prompt.empty and (self._last_was_refused or not _is_move(data)):
            self._hold(data)
            self._go_on()
        else:
            self._take(data)

    def input_ended(self) -> None:
        self._input_ended = True
        if not self._busy and not self.closed:
            self._confirm_results()
            self._stop()
            self._listener.close()

    def hang_up(self, refusal: Refusal) -> None:
        if not self.closed:
            if refusal.code == Code.RATE_LIMITED and self.limits.address is not None:
                self.limits.address.floods.take()
            self._services.log.note(
                "Closing {address}: {code}", address=self._listener.address, code=str(refusal.code)
            )
            self.close(Error.of(refusal))

    def close(self, farewell: Update) -> None:
        if not self.closed:
            self.notify(encode(farewell))
            self._stop()
            self._listener.close()

    def lost(self, cleanly: bool) -> None:
        if cleanly:
            self._confirm_results()
        self._stop()
        self._services.forget(self)
        # This object is left for the collector, which must not keep the link's buffers waiting.
        self.notify = discard
        del self._listener

    def _confirm_results(self) -> None:
        """The link has closed cleanly, so any result that was sent down it has arrived."""
        if self.session is not None:
            self._context.sessions.confirm_results(self.session)

    def _stop(self) -> None:
        self.closed = True
        self._backlog = None
        self._heartbeat.stop()
        self._sign_in_deadline.stop()
        if self.session is not None:
            self._context.sessions.end(self.session)

    def _never_signed_in(self) -> None:
        seconds = self._context.config.limits.sign_in_time
        self.hang_up(Reason.SIGN_IN_LATE.refusal(seconds=round(seconds)))

    def _hold(self, data: bytes) -> None:
        """Keep a message until the request before it has been answered."""
        self._backlog_bytes += len(data) + _MESSAGE_OVERHEAD
        if self._backlog_bytes > self._context.config.limits.backlog_bytes:
            self.hang_up(Reason.TOO_MUCH_UNANSWERED.refusal())
        elif self._backlog is None:
            self._backlog = deque([data])
        else:
            self._backlog.append(data)

    def _take(self, data: bytes) -> Done:
        self._busy, self._last_was_refused = True, False
        request = Request(self, None)
        try:
            command, request.id = decode_command(data)
            if not isinstance(command, Move):
                self.limits.prompt.take(COSTLY_WEIGHT if isinstance(command, Costly) else 1)
            pending = self._services.route(command, request)
        except BadMessage as bad:
            request.id = bad.id
            self._refuse(request, bad)
            self._go_on()
        except Exception:
            self._finish(Failure(), request)
        else:
            if pending is not None:
                return pending.addBoth(self._finish, request)
            self._finish(None, request)
        return None

    def _finish(self, outcome: Failure | None, request: Request) -> None:
        if outcome is not None:
            self._refuse(request, self._as_refusal(outcome))
        elif request.id is not None and not request.answered and not self.closed:
            request.answer(Ok())
        self._go_on()

    def _go_on(self) -> None:
        """Take the next message that is held. A client that sends many waits for spare time."""
        self._busy = bool(self._backlog)
        if not self._busy:
            if self._input_ended:
                self.input_ended()
        elif self.limits.prompt.empty:
            self._services.spare_time.add(self._take_held)
        else:
            self._take_held()

    def _take_held(self) -> Done:
        if not self._backlog:  # The connection has closed meanwhile.
            return None
        data = self._backlog.popleft()
        self._backlog_bytes -= len(data) + _MESSAGE_OVERHEAD
        return self._take(data)

    def _refuse(self, request: Request, refusal: Refusal) -> None:
        if not request.answered:
            request.answer(Error.of(refusal))
        self._last_was_refused = True
        self.limits.prompt.take(COSTLY_WEIGHT)
        if not self.limits.refusals.take():
            self.hang_up(Reason.TOO_MANY_REFUSALS.refusal())

    def _as_refusal(self, failure: Failure) -> Refusal:
        """What the peer may be told. The text of other exceptions stays in the log."""
        match failure.value:
            case Refusal() as refusal:
                return refusal
            case IllegalMove() as illegal:
                return Refusal(Code.ILLEGAL_MOVE, str(illegal), illegal.reason, illegal.details)
            case StoreError() as error:
                self._services.log.note("{problem}", LogLevel.warn, problem=str(error))
                return Reason.STORAGE_FAILED.refusal()
        log.failure("A request failed", failure)
        return Reason.INTERNAL.refusal()


def _is_move(data: bytes) -> bool:
    try:
        return isinstance(decode_command(data)[0], Move)
    except BadMessage:
        return False
