"""Between JSON values and attrs classes, with none of the coercions that cattrs would make."""

from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from attrs import has
from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError
from cattrs.errors import ClassValidationError, IterableValidationError
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from mesos.protocol.errors import Detail
from mesos.protocol.message import Command
from mesos.protocol.state import State, state_of
from mesos.protocol.text import printable
from mesos.rules import CARDS, TILES, Event, Position, Record
from mesos.rules.events import Cause, Kind

Hook = Callable[[Any, Any], Any]

# The largest integer that every JSON library and SQLite hold exactly.
MAX_INTEGER = 2**53 - 1

MISTAKES = (BaseValidationError, ValueError)
"""What structuring raises for bad input."""


def _integer(value: Any, _: Any) -> int:
    if type(value) is not int:
        raise ValueError("must be a whole number")
    if not -MAX_INTEGER <= value <= MAX_INTEGER:
        raise ValueError("is too large")
    return value


def _number(value: Any, _: Any) -> float:
    if type(value) not in (int, float):
        raise ValueError("must be a number")
    return float(value)


def _boolean(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise ValueError("must be true or false")
    return value


def _text(value: Any, _: Any) -> str:
    if type(value) is not str:
        raise ValueError("must be a string")
    return value


def _choice(value: Any, choices: Any) -> Any:
    choice = _text(value, str).strip().lower()
    if choice not in get_args(choices):
        raise ValueError(f"must be one of {', '.join(get_args(choices))}")
    return choice


def _generic(*origins: Any) -> Callable[[Any], bool]:
    return lambda type_: get_origin(type_) in origins


def _only(json_type: type, name: str, hook: Hook) -> Hook:
    def checked(value: Any, type_: Any) -> Any:
        if type(value) is not json_type:
            raise ValueError(f"must be {name}")
        return hook(value, type_)

    return checked


def _strict_converter(text: Hook, forbid_extra_keys: bool) -> Converter:
    converter = Converter(forbid_extra_keys=forbid_extra_keys)
    converter.register_structure_hook(int, _integer)
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(bool, _boolean)
    converter.register_structure_hook(str, text)
    converter.register_structure_hook_func(_generic(Literal), _choice)
    converter.register_structure_hook(
        Detail, lambda value, _: value if type(value) is int else text(value, str)
    )

    def sequence_hook(type_: Any) -> Hook:
        collect, item_type = get_origin(type_), get_args(type_)[0]
        item = converter.get_structure_hook(item_type)
        return _only(list, "a list", lambda items, _: collect([item(x, item_type) for x in items]))

    def mapping_hook(type_: Any) -> Hook:
        return _only(dict, "an object", converter.gen_structure_mapping(type_))

    def class_hook(cls: Any) -> Hook:
        return _only(dict, "an object", make_dict_structure_fn(cls, converter))

    register = converter.register_structure_hook_factory
    register(_generic(list, tuple), sequence_hook)
    register(_generic(dict), mapping_hook)
    register(has, class_hook)
    return converter


def _is_json_already(type_: Any) -> bool:
    """So that writing a message spends no call on such a field."""
    origin, parts = get_origin(type_), get_args(type_)
    if origin in (list, tuple, Union, UnionType):
        return all(map(_is_json_already, parts))
    return origin is Literal or type_ in (str, int, float, bool, NoneType, ...)


def _known_events(events: Any, _: Any) -> list[Event]:
    """A later server may have more kinds and causes of event. Those are left out."""
    known = [
        LENIENT.structure(event, Event)
        for event in LENIENT.structure(events, list[dict[str, Any]])
        if event.get("kind") in _KINDS and event.get("cause") in _CAUSES
    ]
    for event in known:
        if (event.card and event.card not in CARDS) or (event.tile and event.tile not in TILES):
            raise ValueError("names an unknown card or tile")
    return known


def omit_defaults(*classes: type) -> None:
    """Have some classes written without the fields that hold their defaults."""
    for cls in classes:
        STRICT.register_unstructure_hook(
            cls, make_dict_unstructure_fn(cls, STRICT, _cattrs_omit_if_default=True)
        )


_KINDS, _CAUSES = get_args(Kind), (*get_args(Cause), None)

STRICT = _strict_converter(_text, forbid_extra_keys=True)
"""Reads commands, where an unknown field is a mistake, and writes everything."""
STRICT.register_unstructure_hook(Position, state_of)
STRICT.register_unstructure_hook_func(_is_json_already, identity)
omit_defaults(Event, Record)
_write_event = STRICT.get_unstructure_hook(Event)
STRICT.register_unstructure_hook_func(
    lambda t: t == list[Event], lambda events: list(map(_write_event, events))
)
# A command leaves out its defaults, so a server refuses a field that it lacks only if it is used.
STRICT.register_unstructure_hook_factory(
    lambda cls: isinstance(cls, type) and issubclass(cls, Command),
    lambda cls: make_dict_unstructure_fn(cls, STRICT, _cattrs_omit_if_default=True),
)

LENIENT = _strict_converter(lambda value, _: printable(_text(value, _)), forbid_extra_keys=False)
"""Reads updates and records. It ignores unknown fields and disarms control characters."""
LENIENT.register_structure_hook_func(
    lambda t: t is Position, lambda value, _: LENIENT.structure(value, State).position()
)
LENIENT.register_structure_hook_func(lambda t: t == list[Event], _known_events)


def first_mistake(mistake: BaseException, path: str = "") -> tuple[str, BaseException]:
    """The first thing that structuring found wrong, after the field where it is."""
    match mistake:
        case ClassValidationError():
            in_fields, others = mistake.group_exceptions()
            if not in_fields:
                return first_mistake(others[0], path)
            inner, note = in_fields[0]
            return first_mistake(inner, f"{path}.{note.name}" if path else note.name)
        case IterableValidationError():
            return first_mistake(mistake.exceptions[0], path)
    return path, mistake


def explain(mistakes: BaseException) -> str:
    """The first of them, in English."""
    path, mistake = first_mistake(mistakes)
    match mistake:
        case ForbiddenExtraKeysError():
            return f"there is no field {min(mistake.extra_fields)[:40]!r}"
        case KeyError():
            return f"{path} is missing"
    return f"{path} {mistake}".strip()
