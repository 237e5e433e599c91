"""The shared client's words, dressed in the board's icons and colours."""

import re
from collections.abc import Sequence

from pygame import Rect

from mesos.frontends.gui.kit import Content, Icon, Kit, Part, Span, Style, theme, totem_icon
from mesos.frontends.gui.kit.text.fonts import Weight
from mesos.presentation.words.basics import signed
from mesos.presentation.words.events import Entry

Parts = tuple[Part, ...]

_AMOUNT = re.compile(r"([+−]\d+) (food|prestige)")


def amounts(food: int, prestige: int) -> Parts:
    """Gains and losses as figures and icons, for writing on stone. Empty if there are none."""
    parts: list[Part] = []
    for amount, icon in ((food, "food"), (prestige, "prestige")):
        if amount:
            parts += [" ", _amount(signed(amount), on_hide=False), Icon(icon)]
    return tuple(parts[1:])


def illustrated(text: str, *, on_hide: bool = False) -> Parts:
    """Turn each "+2 food" of a sentence into a coloured figure and an icon."""
    first, *rest = _AMOUNT.split(text)
    parts: list[Part] = [first]
    for amount, icon, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        parts += [_amount(amount, on_hide), Icon(icon), words]
    return tuple(part for part in parts if part)


def player(nicknames: Sequence[str], seat: int) -> Parts:
    return totem_icon(seat), Span(nicknames[seat], theme.TOTEM_COLOURS[seat], "Bold")


def sentence(text: str, nicknames: Sequence[str], seat: int | None) -> Parts:
    """A sentence that may begin with the name of a seat."""
    if seat is None or not text.startswith(nicknames[seat]):
        return illustrated(text)
    return *player(nicknames, seat), *illustrated(text.removeprefix(nicknames[seat]))


def log_line(entry: Entry, nicknames: Sequence[str]) -> Parts:
    if entry.kind == "heading":
        return (Span(entry.text, theme.OCHRE, "Bold"),)
    if entry.seat is None:
        return (Span(entry.text, theme.DUST),)
    return sentence(entry.text, nicknames, entry.seat)


def fits(kit: Kit, words: Content, style: Style, room: Rect) -> bool:
    return len(kit.text.wrap(words, style, room.width)) * style.line_height <= room.height


def largest_style(
    kit: Kit,
    words: Content,
    room: Rect,
    sizes: Sequence[int],
    colour: theme.Colour = theme.CHALK,
    weight: Weight = "Regular",
) -> Style:
    """The first of some sizes in which wrapped words fit, or else the last."""
    styles = [kit.style(size, colour, weight) for size in sizes]
    return next((style for style in styles if fits(kit, words, style, room)), styles[-1])


def _amount(figure: str, on_hide: bool) -> Span:
    good, bad = (theme.GOOD_INK, theme.BAD_INK) if on_hide else (theme.GOOD, theme.BAD)
    return Span(figure, good if figure.startswith("+") else bad, "Bold")
