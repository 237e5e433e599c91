"""Small pieces of the board's text."""

from functools import lru_cache

from mesos.frontends.gui.kit import Content, Icon, Parts, Styled, on_lines, theme
from mesos.presentation.message import Amount, msg
from mesos.presentation.words.game.log import Entry
from mesos.rules.foresight import Outcome

NO_CHANGE = msg("no change", context="on a tag")


def amounts(outcome: Outcome) -> Parts:
    """Gains and losses as figures and icons. Empty if there are none."""
    both = Amount(outcome.food, "food", True), Amount(outcome.prestige, "prestige", True)
    return on_lines(*(amount for amount in both if amount.value), between=" ")


@lru_cache(1024)
def log_line(entry: Entry) -> Content:
    if entry.kind == "heading":
        return Styled(entry.text, theme.OCHRE, "Bold")
    if entry.kind == "notice":
        return Icon("hint", theme.OCHRE), " ", entry.text
    return Styled(entry.text, theme.DUST) if entry.seat is None else entry.text
