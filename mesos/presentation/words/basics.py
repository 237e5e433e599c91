"""Numbers and lists in words."""

from collections.abc import Sequence
from math import ceil

from attrs import frozen


@frozen
class Listing:
    """A table of text, for a client to lay out."""

    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def gains(food: int, prestige: int) -> str:
    """Such as "+2 food, −3 prestige"."""
    amounts = {"food": food, "prestige": prestige}
    return ", ".join(f"{signed(n)} {name}" for name, n in amounts.items() if n) or "no change"


def ordinal(number: int) -> str:
    suffixes = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{suffixes.get(number % 10, 'th')}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def countdown(seconds: float) -> str:
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    return f"{minutes}:{rest:02}"
