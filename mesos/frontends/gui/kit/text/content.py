"""What a line of text is made of, and how a message becomes such a line."""

from collections.abc import Iterator
from functools import cache

from attrs import frozen
from pygame import Color

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.text.fonts import Weight
from mesos.frontends.gui.kit.theme import CHALK, TOTEM_COLOURS, Colour
from mesos.presentation import message
from mesos.presentation.message import Amount, Player, Signed
from mesos.presentation.translator import Translator


@frozen(cache_hash=True)
class Style:
    """`size` is in real pixels: `Kit.style` scales it to the window."""

    size: int
    colour: Colour = CHALK
    weight: Weight = "Regular"

    @property
    def line_height(self) -> int:
        return round(self.size * 1.3)

    @property
    def on_dark(self) -> bool:
        """Pale letters are for stone, and dark ones for hide."""
        return _is_pale(self.colour)


@frozen
class Icon:
    name: str
    colour: Colour | None = None


@frozen
class Span:
    """Words with a colour or weight of their own."""

    text: str
    colour: Colour | None = None
    weight: Weight | None = None

    def saying(self, text: str) -> "Span":
        return Span(text, self.colour, self.weight)


@frozen(cache_hash=True)
class Styled:
    """A message with a colour or weight of its own."""

    words: message.Argument
    colour: Colour | None = None
    weight: Weight | None = None


Part = message.Argument | Icon | Span | Styled
Parts = tuple[Part, ...]
Content = Part | Parts | None
Line = tuple[Icon | Span, ...]


def totem_icon(seat: int) -> Icon:
    """A seat's totem, to put in a line of text."""
    return Icon(f"totem-{seat}", TOTEM_COLOURS[seat])


def on_lines(*lines: Content, between: str = "\n") -> Parts:
    """Each on a line of its own. Empty ones are left out."""
    parts: list[Part] = []
    for line in filter(None, map(_parts, lines)):
        parts += [between, *line]
    return tuple(parts[1:])


def worded(translator: Translator, content: Content, on_dark: bool) -> Line:
    """In the reader's language. Players get their totems, and gains and losses their icons."""
    line: list[Icon | Span] = []
    for part in _parts(content):
        match part:
            case str():
                line.append(Span(part))
            case Icon() | Span():
                line.append(part)
            case Styled():
                line += _dressed(translator, part, on_dark)
            case _:
                line += _dressed(translator, Styled(part), on_dark)
    return tuple(line)


def _parts(content: Content) -> Parts:
    if content is None or content == "":
        return ()
    return content if isinstance(content, tuple) else (content,)


def _dressed(translator: Translator, styled: Styled, on_dark: bool) -> Iterator[Icon | Span]:
    good, bad = (theme.GOOD, theme.BAD) if on_dark else (theme.GOOD_INK, theme.BAD_INK)
    for part in translator.parts(styled.words):
        match part.source:
            case message.Icon(name):
                yield Icon(name)
            case Player(seat=int(seat)):
                yield totem_icon(seat)
                yield Span(part.text, TOTEM_COLOURS[seat] if on_dark else None, "Bold")
            case Amount(value, kind, signed=True) if value:
                yield Span(translator.text(Signed(value)), good if value > 0 else bad, "Bold")
                yield Icon(kind)
            case _:
                yield Span(part.text, styled.colour, styled.weight)


@cache
def _is_pale(colour: Colour) -> bool:
    return Color(colour).grayscale().r > 110
