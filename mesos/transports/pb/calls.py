"""The call that PB makes for every message, `handle_message(data)`, as bytes on the wire.

All of it but a few numbers and the data is constant. Writing it whole spares each message a trip
through Jelly and Banana, and a stock broker at the other end sees no difference.
"""

from twisted.spread import banana, pb
from twisted.spread.banana import INT, LIST, STRING, VOCAB


def _number(value: int) -> bytes:
    digits: list[bytes] = []
    banana.int2b128(value, digits.append)
    return b"".join(digits)


def _list_from(word: bytes, length: int) -> bytes:
    return _number(length) + LIST + _number(banana.Banana.outgoingVocabulary[word]) + VOCAB


# [message, request, target, method, answer wanted, [tuple, data], [dictionary]]
_CALL = _list_from(b"message", 7)
_METHOD = _number(len(b"handle_message")) + STRING + b"handle_message"
_ARGUMENTS = _list_from(b"tuple", 2)
_NO_KEYWORDS = _list_from(b"dictionary", 1)
_ZERO = _number(0) + INT


class Caller:
    """Encodes `remote.callRemote("handle_message", data, pbanswer=False)`."""

    __slots__ = ("_head",)

    def __init__(self, remote: pb.RemoteReference) -> None:
        self._head = _CALL + _ZERO + _number(remote.luid) + INT + _METHOD + _ZERO + _ARGUMENTS

    def encode(self, data: bytes) -> bytes:
        return b"".join((self._head, _number(len(data)), STRING, data, _NO_KEYWORDS))
