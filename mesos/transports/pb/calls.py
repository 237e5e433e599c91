"""The call that PB makes for every message, `handle_message(data)`, as bytes on the wire.

All of it but a few numbers and the data is constant. Writing and recognising it whole spares each
message a trip through Jelly and Banana, and a stock broker at the other end sees no difference.
"""

import re
from typing import NamedTuple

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
# [answer, request, [None]]
_ANSWER = _list_from(b"answer", 3)
_NONE = _list_from(b"None", 1)

_UP_TO_DATA = re.compile(
    b"".join(
        [
            re.escape(_CALL),
            rb"([\0-\x7f]{1,5})" + INT,
            rb"([\0-\x7f])" + INT,
            re.escape(_METHOD),
            rb"([\0\1])" + INT,
            re.escape(_ARGUMENTS),
            rb"([\0-\x7f])([\0-\x7f]?)" + STRING,
        ]
    )
)


class Caller:
    """Encodes `remote.callRemote("handle_message", data, pbanswer=False)`."""

    __slots__ = ("_head",)

    def __init__(self, remote: pb.RemoteReference) -> None:
        self._head = _CALL + _ZERO + _number(remote.luid) + INT + _METHOD + _ZERO + _ARGUMENTS

    def encode(self, data: bytes) -> bytes:
        return b"".join((self._head, _number(len(data)), STRING, data, _NO_KEYWORDS))


class Call(NamedTuple):
    target: int
    data: bytes
    answer: bytes | None
    """What to send back, if the caller waits for an answer."""
    end: int


def read_call(chunk: bytes, start: int) -> Call | None:
    """The call at `start`, if it is whole, usual and under 16 KiB. The rest is for Banana."""
    head = _UP_TO_DATA.match(chunk, start)
    if head is None:
        return None
    request, target, wanted, low, high = head.groups()
    begin = head.end()
    end = begin + low[0] + (high[0] << 7 if high else 0)
    if not chunk.startswith(_NO_KEYWORDS, end):
        return None
    answer = _ANSWER + request + INT + _NONE if wanted[0] else None
    return Call(target[0], chunk[begin:end], answer, end + len(_NO_KEYWORDS))
