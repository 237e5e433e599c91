"""Small pieces of the board's text, and fitting them to their places."""

from collections.abc import Sequence

from pygame import Rect

from mesos.frontends.gui.kit import Content, Kit, Parts, Style, Styled, on_lines, theme
from mesos.frontends.gui.kit.text.fonts import Weight
from mesos.presentation.message import Amount, Player, msg
from mesos.presentation.words.game.log import Entry
from mesos.rules.foresight import Outcome

NO_CHANGE = msg("no change", context="on a tag")


def amounts(outcome: Outcome) -> Parts:
    """Gains and losses as figures and icons. Empty if there are none."""
    both = Amount(outcome.food, "food", True), Amount(outcome.prestige, "prestige", True)
    return on_lines(*((Styled(amount),) for amount in both if amount.value), between=" ")


def player(nicknames: Sequence[str], seat: int) -> Parts:
    return (Styled(Player(nicknames[seat], seat)),)


def log_line(entry: Entry) -> Content:
    if entry.kind == "heading":
        return (Styled(entry.text, theme.OCHRE, "Bold"),)
    return (Styled(entry.text, theme.DUST),) if entry.seat is None else entry.text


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
