"""What a text is made of. A front end decides the widths, the indents and the colours."""

from attrs import frozen

from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Listed, Marked, Message, msg
from mesos.presentation.words.game.log import Entry


@frozen
class Item:
    """A paragraph that belongs under the one before it."""

    words: Argument


@frozen
class Terms:
    """Things to type, each with what it means."""

    rows: list[tuple[Argument, Argument]]


Block = Argument | Item | Terms | Listing | Entry
"""An `Argument` is a paragraph, and an empty one sets two others apart."""


def title(words: Argument) -> Marked:
    return Marked(words, "title")


def aside(words: Argument) -> Marked:
    return Marked(words, "dim")


def to_type(words: Argument) -> Marked:
    return Marked(words, "command")


def spaced(*words: Argument) -> Listed:
    return Listed(words, "space")


def labelled(label: Argument, text: Argument) -> Message:
    return msg("{label}: {text}", label=label, text=text)


def sentence(words: Message) -> Message:
    return msg("{words}.", words=words)
