"""Messages: what a player reads, as values that belong to no language yet.

    msg("{player} takes {card:the}.", player=Player("Ada", 0), card=Card("hunter-1"))
    plural("{count} card is left.", "{count} cards are left.", 3)

The English sentence is the message's id in the catalogues, so write it whole and as a literal:
`scripts/translations.py` finds it there. A `Translator` turns a message into text.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from attrs import define, field, frozen


@frozen
class Player:
    """A player's nickname. The seat, if there is one, gives their colour."""

    nickname: str
    seat: int | None = None


@frozen
class Card:
    """A card's name: `{card}` is "Hunter", `{card:the}` "the Hunter", `{card:The}` "The Hunter"."""

    id: str
    detail: "Message | None" = None
    """It follows in brackets."""


@frozen
class Amount:
    """Food or prestige: "2 food", or "+2 food" if signed."""

    value: int
    kind: Literal["food", "prestige"]
    signed: bool = False


@frozen
class Icon:
    """A picture from `assets/art`, for a client that can draw one. It has no text."""

    name: str


@frozen
class Signed:
    """A change: "+2", "−3" or "0"."""

    value: int


@frozen
class Ordinal:
    """A place: "2nd"."""

    value: int


@frozen
class Duration:
    """A length of time, rounded as people say it: "2 days"."""

    seconds: float


@frozen
class Countdown:
    """Time that is running out: "1:05"."""

    seconds: float


@frozen
class Ago:
    """A moment that many seconds in the past: "2 days ago"."""

    seconds: float


@frozen
class Date:
    """The local day of a Unix time: "Jan 4, 2027"."""

    timestamp: float


def _as_tuple(items: "Iterable[Argument]") -> "tuple[Argument, ...]":
    return tuple(items)


@frozen
class Listed:
    """Several things: "a, b and c", "a, b or c", or with only commas or spaces between."""

    items: "tuple[Argument, ...]" = field(converter=_as_tuple)
    joined_by: Literal["and", "or", "comma", "space"] = "and"


@frozen
class Marked:
    """Words with a role, such as "title" or "command", by which a front end may style them."""

    words: "Argument"
    role: str


@define(unsafe_hash=True, cache_hash=True)
class Message:
    """A sentence or label, with the values for its placeholders. Made by `msg` and `plural`.

    Never changed once made. Not frozen only because that is slower.
    """

    id: str
    arguments: "tuple[tuple[str, Argument], ...]" = ()
    plural_id: str = ""
    """The English for more than one. The argument `count` then chooses the form."""
    context: str = ""
    """Tells apart two messages whose English is the same."""


Argument: TypeAlias = (
    Message
    | Player
    | Card
    | Amount
    | Icon
    | Signed
    | Ordinal
    | Duration
    | Countdown
    | Ago
    | Date
    | Listed
    | Marked
    | str
    | int
)
"""Anything that a translator can word. A `str` is shown as it is, in every language."""


def msg(english: str, /, *, context: str = "", **arguments: Argument) -> Message:
    return Message(english, tuple(arguments.items()), "", context)


def plural(
    one: str, many: str, count: int, /, *, context: str = "", **arguments: Argument
) -> Message:
    """A message whose form depends on a number, which is also its placeholder `{count}`."""
    return Message(one, (("count", count), *arguments.items()), many, context)


def verbatim(value: Argument) -> Message:
    """Any argument, where a message is needed."""
    return msg("{text}", text=value)


def paragraph(*sentences: Message | None) -> Message:
    """Whole sentences, one after another. None is left out."""
    return verbatim(Listed(filter(None, sentences), "space"))
