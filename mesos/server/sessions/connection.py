"""One client's link from first byte to last: its requests in order, one reply each."""

from collections import deque
from collections.abc import Callable

from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.codec import BadMessage, decode_command, encode
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.heartbeat import Heartbeat
from mesos.protocol.interfaces import IConnection, IListener
from mesos.protocol.message import PROTOCOL_VERSION, Command, Ping, Update
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import Error, Hello, Ok
from mesos.rules import IllegalMove
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.sessions.rate_limits import AddressLimits, TokenBucket
from mesos.server.sessions.session import Request, Session
from mesos.server.stored import StoreError, report
from mesos.server.timer import Timer

log = Logger()

_PING = encode(Ping())
# What holding a message costs beyond its length, so that tiny ones count too.
_MESSAGE_OVERHEAD = 64


@implementer(IConnection)
class Connection:
    def __init__(
        self,
        context: ServerContext,
        listener: IListener,
        address_limits: AddressLimits | None,
        route: Callable[[Command, Request], Done],
        forget: Callable[["Connection"], None],
    ) -> None:
        self._context = context
        self._listener = listener
        self._route = route
        self._forget = forget
        self.address_limits = address_limits
        self.notify = listener.notify
        self.session: Session | None = None
        self.closed = False
        self.messages_heard = 0
        self.chat = TokenBucket(context.clock, context.config.limits.chat)
        self._refusals = TokenBucket(context.clock, context.config.limits.refusals)
        self._heartbeat = Heartbeat(context.heartbeats, self.ping)
        self._sign_in_deadline = Timer(context.clock, self._never_signed_in)
        self._busy = self._draining = self._input_ended = False
        self._backlog: deque[bytes] | None = None
        self._backlog_bytes = 0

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
        self.messages_heard += 1
        self._heartbeat.heard()
        self._confirm_result()
        if self._busy:
            self._hold(data)
        else:
            self._take(data)

    def input_ended(self) -> None:
        self._input_ended = True
        if not self._busy and not self.closed:
            self._confirm_result()
            self._stop()
            self._listener.close()

    def hang_up(self, refusal: Refusal) -> None:
        if not self.closed:
            log.info(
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
            self._confirm_result()
        self._stop()
        self._forget(self)

    def _confirm_result(self) -> None:
        """The link has shown itself alive, so any result that was sent down it has arrived."""
        if self.session is not None and self.session.unconfirmed is not None:
            self._context.sessions.confirm_result(self.session)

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

    def _take(self, data: bytes) -> None:
        request = Request(self, None)
        try:
            command, request.id = decode_command(data)
            pending = self._route(command, request)
        except BadMessage as bad:
            request.id = bad.id
            self._refuse(request, bad)
        except Exception:
            self._finish(Failure(), request)
        else:
            if pending is None:
                self._finish(None, request)
            else:
                self._busy = True
                pending.addBoth(self._go_on, request)

    def _go_on(self, outcome: Failure | None, request: Request) -> None:
        self._finish(outcome, request)
        self._busy = False
        if self._draining:  # The answer came at once, and the loop below is already running.
            return
        self._draining = True
        while self._backlog and not self._busy:
            data = self._backlog.popleft()
            self._backlog_bytes -= len(data) + _MESSAGE_OVERHEAD
            self._take(data)
        self._draining = False
        if self._input_ended:
            self.input_ended()

    def _finish(self, outcome: Failure | None, request: Request) -> None:
        if outcome is not None:
            self._refuse(request, _as_refusal(outcome))
        elif request.id is not None and not request.answered:
            request.answer(Ok())

    def _refuse(self, request: Request, refusal: Refusal) -> None:
        if not request.answered:
            request.answer(Error.of(refusal))
        if not self._refusals.take():
            self.hang_up(Reason.TOO_MANY_REFUSALS.refusal())


def _as_refusal(failure: Failure) -> Refusal:
    """What the peer may be told. The text of other exceptions stays in the log."""
    match failure.value:
        case Refusal() as refusal:
            return refusal
        case IllegalMove() as illegal:
            return Refusal(Code.ILLEGAL_MOVE, str(illegal), illegal.reason, illegal.details)
        case StoreError():
            report(failure)
            return Reason.STORAGE_FAILED.refusal()
    log.failure("A request failed", failure)
    return Reason.INTERNAL.refusal()
