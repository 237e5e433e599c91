"""The one codec: messages to and from the bytes that every transport carries."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, TypeVar

import orjson
from cattrs import Converter

from mesos.protocol import commands, message, updates
from mesos.protocol.converter import LENIENT, MAX_INTEGER, MISTAKES, STRICT, explain
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import MAX_COMMAND_BYTES, Command, RequestId, Update

MAX_ID_LENGTH = 64

_M = TypeVar("_M", Command, Update)
_BASES = (Command, Update, commands.Move, commands.Page, updates.MatchIntroduction)
_ENVELOPE = {"type", "id", "payload"}


class BadMessage(Refusal):
    """Bytes that are no message. `id` is the request's, where that much could be read."""

    def __init__(self, code: Code, message: str, id: RequestId | None = None) -> None:
        super().__init__(code, message)
        self.id = id


def _family(base: type[_M]) -> Iterator[tuple[str, type[_M]]]:
    for module in (message, commands, updates):
        for cls in vars(module).values():
            if isinstance(cls, type) and issubclass(cls, base) and cls not in _BASES:
                yield re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).upper(), cls


COMMANDS = dict(_family(Command))
UPDATES = dict(_family(Update))
TYPE_NAMES: dict[type, str] = {cls: name for name, cls in (COMMANDS | UPDATES).items()}

TOO_LARGE = f"A message is at most {MAX_COMMAND_BYTES} bytes."


def encode(message: Command | Update, id: RequestId | None = None) -> bytes:
    """One line of JSON, without its line end."""
    name, payload = TYPE_NAMES[type(message)], STRICT.unstructure(message)
    if id is None:
        return orjson.dumps({"type": name, "payload": payload})
    return orjson.dumps({"type": name, "id": id, "payload": payload})


def decode_command(data: bytes) -> tuple[Command, RequestId | None]:
    """Raises `BadMessage` for anything but exactly one known command."""
    if len(data) > MAX_COMMAND_BYTES:
        raise BadMessage(Code.TOO_LARGE, TOO_LARGE)
    envelope, name, id = _open(data)
    if not envelope.keys() <= _ENVELOPE:
        raise BadMessage(Code.MALFORMED, "A message has only a type, an id and a payload.", id)
    cls = COMMANDS.get(name)
    if cls is None:
        close = get_close_matches(name[:40].upper(), COMMANDS, n=1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise BadMessage(Code.UNKNOWN_TYPE, f"There is no message {name[:40]!r}.{hint}", id)
    return _structure(STRICT, envelope, cls, id), id


def decode_update(data: bytes) -> tuple[Update | None, RequestId | None]:
    """The update is None if its type is unknown. Raises `BadMessage` for a broken one."""
    envelope, name, id = _open(data)
    cls = UPDATES.get(name)
    return (None if cls is None else _structure(LENIENT, envelope, cls, id)), id


def _open(data: bytes) -> tuple[dict[str, Any], str, RequestId | None]:
    try:
        envelope = orjson.loads(data.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise BadMessage(Code.MALFORMED, f"Not JSON in UTF-8: see column {error.colno}.") from None
    if type(envelope) is not dict:
        raise BadMessage(Code.MALFORMED, "A message is a JSON object.")
    id = envelope.get("id")
    if not (
        id is None
        or (type(id) is int and abs(id) <= MAX_INTEGER)
        or (type(id) is str and len(id) <= MAX_ID_LENGTH)
    ):
        raise BadMessage(
            Code.MALFORMED, f"An id is a whole number, or a string of up to {MAX_ID_LENGTH}."
        )
    name = envelope.get("type")
    if type(name) is not str:
        raise BadMessage(Code.MALFORMED, "A message needs a type, as a string.", id)
    return envelope, name, id


def _structure(
    converter: Converter, envelope: dict[str, Any], cls: type[_M], id: RequestId | None
) -> _M:
    try:
        return converter.structure(envelope.get("payload", {}), cls)
    except MISTAKES as mistake:
        problem = f"In the payload of {TYPE_NAMES[cls]}: {explain(mistake)}."
        raise BadMessage(Code.MALFORMED, problem, id) from None
