"""A Perspective Broker that is safe to face strangers with, at either end.

The stock one bounds neither a call's size nor its nesting, unjellies whatever it is sent before
it looks at the method, logs the arguments of a bad call and sends the peer an exception's text.
"""

# mypy: allow-untyped-calls

from typing import Any

from twisted.python.reflect import qual
from twisted.spread import banana, pb

from mesos.transports.bounded import BoundedTransport

MAX_DEPTH = 12
MAX_WRONG_CALLS = 100
CALL_OVERHEAD = 1024
"""The bytes that a call may take beyond the message in it."""


class MessageReceiver(pb.Referenceable):
    """What each end exports for the other to call."""

    def remote_handle_message(self, data: bytes) -> None:
        raise NotImplementedError


class _SafeFailure(pb.CopyableFailure):
    """Reaches the caller as any failure does, but with our sentence and no more."""

    def getTypeToCopy(self) -> bytes:
        return qual(pb.CopyableFailure).encode()

    def getStateToCopy(self) -> Any:
        return super().getStateToCopy() | {"traceback": ""}


class GuardedBroker(pb.Broker):
    """Takes calls of one argument, which is a string or a reference. Nothing else is unjellied."""

    transport: BoundedTransport
    waitingForAnswers: Any

    def __init__(self, *, is_client: bool, max_message: int) -> None:
        super().__init__(isClient=is_client)
        self._max_bytes = max_message + CALL_OVERHEAD
        self._unfinished_bytes = 0
        self._wrong_calls = 0
        self._parsed: list[Any] = []
        self._broken = False

    def too_large(self) -> None:
        """The peer has passed the size limit, and nothing more will be read."""
        raise NotImplementedError

    def garbled(self) -> None:
        """The peer has left the protocol, and nothing more will be read."""
        raise NotImplementedError

    def wrong_message(self) -> None:
        """`handle_message` was called with something other than one string."""
        raise NotImplementedError

    def call_answered(self) -> None:
        """A call other than `handle_message` has succeeded."""

    def no_call(self) -> None:
        """The peer has sent an expression that needs no answer."""

    def connectionReady(self) -> None:
        self.sendCall(b"version", self.version)

    def parse(self, piece: bytes) -> None:
        """Each end's `dataReceived` calls this with no more than about a kilobyte at a time."""
        if not piece or self._broken or self.transport.disconnecting:
            return
        self._unfinished_bytes += len(piece)
        try:
            super().dataReceived(piece)
            sound = len(self.listStack) <= MAX_DEPTH
        except Exception:  # Banana fails in many ways, and its errors quote the input.
            sound = False
        # Expressions are acted on out here, so that a fault of ours is not blamed on the peer.
        parsed, self._parsed = self._parsed, []
        if not (all(map(self._act_on, parsed)) and sound):
            self._broken = True
            self.garbled()
        elif self._unfinished_bytes > self._max_bytes:
            self._broken = True
            self.too_large()

    def gotItem(self, item: Any) -> None:
        if len(self.listStack) > MAX_DEPTH:
            raise banana.BananaError("Nested too deeply.")
        super().gotItem(item)

    def expressionReceived(self, sexp: Any) -> None:
        self._unfinished_bytes = 0
        self._parsed.append(sexp)

    def _act_on(self, expression: Any) -> bool:
        """Returns whether the peer may go on."""
        match expression:
            case [b"message", int(request), int() | bytes() as target, bytes(name), wanted, a, kw]:
                self._call(request if wanted else None, target, name, self._only_argument(a, kw))
                return self._wrong_calls <= MAX_WRONG_CALLS
            case [b"answer", int(request), result] if request in self.waitingForAnswers:
                self.proto_answer(request, result)
            case [b"decref", int(target)] if target in self.localObjects:
                self.proto_decref(target)
            case _:
                self.no_call()
                return bool(expression == [b"version", self.version])
        return True

    def _only_argument(self, arguments: Any, keywords: Any) -> object:
        match arguments, keywords:
            case [b"tuple", argument], [b"dictionary"]:
                return self.unserialize(argument)
        return None

    def unserialize(self, sexp: Any, perspective: object = None) -> object:
        match sexp:
            case bytes(data) | [b"unicode", bytes(data)]:
                return data
            case [b"remote", int(remote_id)] if 0 <= remote_id < 2**31:
                # Not counted: it lasts as long as the connection, and sends nothing when freed.
                return pb.RemoteReference(None, self, remote_id, doRefCount=False)
        return None

    def _call(self, request: int | None, target: int | bytes, name: bytes, argument: Any) -> None:
        receiver = self.localObjectForID(target)
        if name == b"handle_message" and isinstance(receiver, MessageReceiver):
            # Answered first, since the message may be the one that closes the connection.
            if request is not None:
                self.sendCall(b"answer", request, [b"None"])
            if isinstance(argument, bytes):
                receiver.remote_handle_message(argument)
            else:
                self._wrong_calls += 1
                self.wrong_message()
            return
        try:
            method = getattr(receiver, f"remote_{name.decode('ascii', 'replace')}", None)
            if method is None:
                raise pb.Error("The root has connect, and a session has handle_message.")
            result = self.serialize(method(argument))
        except pb.Error as error:
            self._wrong_calls += 1
            if request is not None:
                self.sendCall(b"error", request, self.serialize(_SafeFailure(error)))
        else:
            if request is not None:
                self.sendCall(b"answer", request, result)
            self.call_answered()
