"""Why the rules refuse a move."""

from collections.abc import Mapping
from string import Formatter

from mesos.presentation.message import Argument, Card, Message, Player
from mesos.rules import CARDS
from mesos.rules.illegal import Illegal


def illegal_text(reason: str, details: Mapping[str, str | int]) -> Message | None:
    """For an `IllegalMove` or an `ERROR`. None if the reason or its details are not the rules'."""
    kind = Illegal.__members__.get(reason.upper())
    if kind is None:
        return None
    names = {name for _, name, _, _ in Formatter().parse(kind.value) if name}
    if not names <= details.keys() or ("card" in names and details["card"] not in CARDS):
        return None
    return Message(kind.value, tuple((name, _typed(name, details[name])) for name in sorted(names)))


def _typed(name: str, value: str | int) -> Argument:
    if name == "card":
        return Card(str(value))
    return Player(str(value)) if name == "player" else value
