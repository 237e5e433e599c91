"""The words after a command, as the values of an action's fields."""

import re
from collections.abc import Iterator, Sequence

from mesos.presentation.actions.model import Field, Option
from mesos.presentation.message import msg
from mesos.presentation.problem import Problem
from mesos.presentation.words.answers import tidied
from mesos.protocol.errors import Code

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_TIME = re.compile(rf"([0-9]{{1,9}})({'|'.join(_SECONDS)})")
_QUOTED = r'["“«]([^"”»]+)["”»]'
_SPELLINGS = {
    r"[,=]|\b(?:players?|seats?|over)\b": " ",
    r"\bstand\s*in\b": "stand-in",
    r"\bno-(\w+)": r"\1 off",
    r"\b(clock|patience) +(\d+) *([smhd])(?:ecs?|econds?|ins?|inutes?|ours?|ays?)?\b": r"\1 \2\3",
}


def one_of(typed: str, choices: Sequence[str]) -> str:
    """A choice by its whole name or an unmistakable start, in any letter case."""
    options = tuple(Option(choice, choice) for choice in choices)
    return Field("choice", msg("Choice"), options=options).accept(tidied(typed))


def field_words(fields: Sequence[Field]) -> list[str]:
    """The words that name a field, or that are an option of only one."""
    values = [option.value for field in fields for option in field.options]
    if len(fields) == 1:
        return values
    bare = [value for value in values if values.count(value) == 1 and not value.isdecimal()]
    return [*(field.name for field in fields), *(value for value in bare if value != "on")]


def field_values(fields: Sequence[Field], typed: str) -> dict[str, str]:
    """Such as "4 private clock 90". A text is taken as it was typed, and may be in quotes."""
    if not typed:
        return {}
    first, *others = fields
    if not others:
        return {first.name: typed if first.is_text else tidied(typed)}
    if first.is_text:
        text, rest = _leading_text(typed, others)
        return {first.name: text} | field_values(others, rest)
    values = {}
    for field in (each for each in others if each.is_text):
        if named := re.search(rf"\b{field.name}[\s=]+(?:{_QUOTED}|(.+))", typed, re.IGNORECASE):
            values[field.name] = named[1] or named[2]
            typed = typed[: named.start()] + typed[named.end() :]
    return values | dict(_named_values(fields, _words(typed)))


def _leading_text(typed: str, others: Sequence[Field]) -> tuple[str, str]:
    """A text, and what follows it: another text after one word, or else options at the end."""
    if quoted := re.match(_QUOTED, typed):
        return quoted[1], typed[quoted.end() :].strip()
    words, options = typed.split(), [option.value for field in others for option in field.options]
    end = 1 if others[0].is_text else len(words)
    while end > 1 and words[end - 1].lower() in options:
        end -= 1
    return " ".join(words[:end]), " ".join(words[end:])


def _words(typed: str) -> list[str]:
    text = tidied(typed).lower()
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text.split()


def _named_values(fields: Sequence[Field], words: list[str]) -> Iterator[tuple[str, str]]:
    by_name = {field.name: field for field in fields}
    counted = next((field for field in fields if field.numbers), None)
    while words:
        word = words.pop(0)
        if word.isdecimal() and counted:
            yield counted.name, word
        elif field := by_name.get(word := one_of(word, field_words(fields))):
            yield field.name, _value_after(field, words)
        else:
            yield next(f.name for f in fields if word in (o.value for o in f.options)), word


def _value_after(field: Field, words: list[str]) -> str:
    """Takes it from the words that are left. A switch that is only named is turned on."""
    values = [option.value for option in field.options]
    if "on" in values:
        return words.pop(0) if words and words[0] in values else "on"
    if not words and field.is_text:
        text = msg("Give a value after {name}.", name=field.name)
        raise Problem(text, Code.MALFORMED)
    value = words.pop(0) if words else ""
    if field.numbers and (time := _TIME.fullmatch(value)):
        return str(int(time[1]) * _SECONDS[time[2]])
    return value
