"""Messages as styled lines of the terminal, in the player's language."""

from collections.abc import Iterable

from mesos.frontends.text.render.lines import Line, shorten
from mesos.presentation.message import Argument, Card, Player
from mesos.presentation.translator import Part, Translator
from mesos.protocol.text import BOT_SUFFIX
from mesos.rules import CHARACTERS, EVENTS

SHORT_NAME = 12
"""Cells for a nickname within a sentence, where room is scarce."""


class Writer:
    """A translator whose output has the colours of the players and cards that it names."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self.text = translator.text

    def line(self, *words: Argument, style: str = "", short: bool = False) -> Line:
        """Sentences, with a space between. A `style` overrides the colours."""
        line: Line = []
        for word in words:
            line += [(style, " ")] if line else []
            for part in self._translator.parts(word):
                is_name = short and isinstance(part.source, Player)
                line.append(
                    (style or _style_of(part), short_name(part.text) if is_name else part.text)
                )
        return line

    def lines(self, paragraphs: Iterable[Argument], style: str = "") -> list[Line]:
        return [self.line(paragraph, style=style) for paragraph in paragraphs]


def short_name(nickname: str, width: int = SHORT_NAME) -> str:
    return shorten(nickname.removesuffix(BOT_SUFFIX), width)


def card_style(card: str) -> str:
    if card in CHARACTERS:
        return CHARACTERS[card].type
    return "event" if card in EVENTS else "building"


def _style_of(part: Part) -> str:
    match part.source:
        case Player(seat=int(seat)):
            return f"seat{seat}"
        case Card(card):
            return card_style(card)
    return ""
