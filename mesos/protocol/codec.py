"""The one codec: messages to and from the bytes that every transport carries."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar

import orjson
from cattrs import Converter

from mesos.protocol import commands, message, updates
from mesos.protocol.converter import LENIENT, MAX_INTEGER, MISTAKES, STRICT, explain, omit_defaults
from mesos.protocol.errors import Refusal
from mesos.protocol.message import MAX_COMMAND_BYTES, Command, RequestId, Update
from mesos.protocol.reasons import Reason

MAX_ID_LENGTH = 64

_M = TypeVar("_M", Command, Update)
_BASES = (Command, Update, commands.Move, commands.Page, updates.MatchIntroduction)
_ENVELOPE = {"type", "id", "payload"}

omit_defaults(updates.Replaced, updates.Shutdown)


class BadMessage(Refusal):
    """Bytes that are no message. `id` is the request's, where that much could be read."""

    def __init__(self, refusal: Refusal, id: RequestId | None = None) -> None:
        super().__init__(refusal.code, refusal.message, refusal.reason, refusal.details)
        self.id = id


def _family(base: type[_M]) -> Iterator[tuple[str, type[_M]]]:
    for module in (message, commands, updates):
        for cls in vars(module).values():
            if isinstance(cls, type) and issubclass(cls, base) and cls not in _BASES:
                yield re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).upper(), cls


COMMANDS = dict(_family(Command))
UPDATES = dict(_family(Update))
TYPE_NAMES: dict[type, str] = {cls: name for name, cls in (COMMANDS | UPDATES).items()}

TOO_LARGE = Reason.MESSAGE_TOO_LARGE.refusal(limit=MAX_COMMAND_BYTES)


def encode(message: Command | Update, id: RequestId | None = None) -> bytes:
    """One line of JSON, without its line end."""
    cls: type = type(message)
    name, write = _writer(cls)
    payload = write(message)
    if id is None:
        return orjson.dumps({"type": name, "payload": payload})
    return orjson.dumps({"type": name, "id": id, "payload": payload})


@cache
def _writer(cls: type) -> tuple[str, Callable[[Any], Any]]:
    return TYPE_NAMES[cls], STRICT.get_unstructure_hook(cls)


@cache
def _reader(converter: Converter, cls: type) -> Callable[[Any, type], Any]:
    return converter.get_structure_hook(cls)


def decode_command(data: bytes) -> tuple[Command, RequestId | None]:
    """Raises `BadMessage` for anything but exactly one known command."""
    if len(data) > MAX_COMMAND_BYTES:
        raise BadMessage(TOO_LARGE)
    envelope, name, id = _open(data)
    if not envelope.keys() <= _ENVELOPE:
        raise BadMessage(Reason.BAD_ENVELOPE.refusal(), id)
    cls = COMMANDS.get(name)
    if cls is None:
        raise BadMessage(_unknown_type(name[:40]), id)
    return _structure(STRICT, envelope, cls, id), id


def decode_update(data: bytes | str) -> tuple[Update | None, RequestId | None]:
    """The update is None if its type is unknown. Raises `BadMessage` for a broken one."""
    envelope, name, id = _open(data.encode(errors="replace") if isinstance(data, str) else data)
    cls = UPDATES.get(name)
    return (None if cls is None else _structure(LENIENT, envelope, cls, id)), id


def _unknown_type(name: str) -> Refusal:
    if close := get_close_matches(name.upper(), COMMANDS, n=1):
        return Reason.MISSPELT_TYPE.refusal(type=name, guess=close[0])
    return Reason.UNKNOWN_TYPE.refusal(type=name)


def _open(data: bytes) -> tuple[dict[str, Any], str, RequestId | None]:
    try:
        envelope = orjson.loads(data.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise BadMessage(Reason.NOT_JSON.refusal(column=error.colno)) from None
    if type(envelope) is not dict:
        raise BadMessage(Reason.NOT_AN_OBJECT.refusal())
    id = envelope.get("id")
    if not (
        id is None
        or (type(id) is int and abs(id) <= MAX_INTEGER)
        or (type(id) is str and len(id) <= MAX_ID_LENGTH)
    ):
        raise BadMessage(Reason.BAD_ID.refusal(limit=MAX_ID_LENGTH))
    name = envelope.get("type")
    if type(name) is not str:
        raise BadMessage(Reason.NO_TYPE.refusal(), id)
    return envelope, name, id


def _structure(
    converter: Converter, envelope: dict[str, Any], cls: type, id: RequestId | None
) -> Any:
    try:
        return _reader(converter, cls)(envelope.get("payload", {}), cls)
    except MISTAKES as mistake:
        refusal = Reason.BAD_PAYLOAD.refusal(type=TYPE_NAMES[cls], problem=explain(mistake))
        raise BadMessage(refusal, id) from None
