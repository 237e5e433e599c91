"""Messages and blocks as styled lines of the terminal, in the player's language."""

import re
from collections.abc import Iterable

from mesos.frontends.text.render.lines import HANG, Line, fit_line, shorten, text_of, width_of
from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Card, Player
from mesos.presentation.prose.blocks import Block, Item, Terms
from mesos.presentation.translator import Part, Translator
from mesos.presentation.words.game.cards import card_kind
from mesos.presentation.words.game.log import Entry
from mesos.protocol.text import BOT_SUFFIX

SHORT_NAME = 12
"""Cells for a nickname within a sentence, where room is scarce."""
PLAIN_WIDTH = 160
"""For output that no screen limits."""
LEAST_WRAPPED = 16
"""The cells that a table's last column of words claims. It also gets what the others leave."""
GAP = ("", "  ")
_FIGURE = re.compile(r"[+−]?[\d,.%]*( → −?\d+)?")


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
                text = short_name(part.text) if is_name else part.text
                line.append((part.role or style or _colour(part), text))
        return line

    def lines(self, blocks: Iterable[Block], width: int = PLAIN_WIDTH) -> list[Line]:
        """Tables are fitted to the width. Nothing is wrapped yet."""
        return [line for block in blocks for line in self._block(block, width)]

    def entry(self, entry: Entry) -> Line:
        if entry.kind == "change":
            return [GAP, *self.line(entry.text)]
        return self.line(entry.text, style="" if entry.kind == "move" else entry.kind)

    def _block(self, block: Block, width: int) -> list[Line]:
        match block:
            case Entry():
                return [self.entry(block)]
            case Item(words):
                return [[GAP, *self.line(words)]]
            case Terms(rows):
                terms = [self.line(term, style="command") for term, _ in rows]
                size = max(map(width_of, terms), default=0)
                return [
                    [GAP, *fit_line(term, size), GAP, HANG, *self.line(meaning)]
                    for term, (_, meaning) in zip(terms, rows, strict=True)
                ]
            case Listing():
                title = self.line(block.title, style="title")
                return ([title] if title else []) + self._table(block, width)
            case _:
                return [self.line(block)]

    def _table(self, listing: Listing, width: int) -> list[Line]:
        """Figures are set to the right. The widest columns give way, but last words wrap."""
        if not listing.rows:
            return []
        styles = ["dim", *[""] * (len(listing.rows) - 1), "title" if listing.total else ""]
        rows = [
            [self.line(cell, style=style) for cell in row]
            for row, style in zip([listing.headings, *listing.rows], styles, strict=True)
        ]
        columns = list(zip(*rows, strict=True))
        widths = [min(width, max(map(width_of, column))) for column in columns]
        figures = [all(_FIGURE.fullmatch(text_of(cell)) for cell in each[1:]) for each in columns]
        if not figures[-1]:
            widths[-1] = min(widths[-1], LEAST_WRAPPED)
        first = 0 if listing.headings[0] else 1  # A column with no heading names the rows.
        room = width - width_of([GAP]) * (len(widths) - 1)
        while sum(widths) > room and (widest := max(widths[first:])) > 1:
            widths[widths.index(widest, first)] -= 1

        def joined(cells: list[Line]) -> Line:
            fitted = list(map(fit_line, cells, widths, figures))
            if not figures[-1]:
                fitted[-1] = [HANG, *cells[-1]]
            return [piece for cell in fitted for piece in (GAP, *cell)][1:]

        return list(map(joined, rows))


def short_name(nickname: str, width: int = SHORT_NAME) -> str:
    return shorten(nickname.removesuffix(BOT_SUFFIX), width)


def _colour(part: Part) -> str:
    match part.source:
        case Player(seat=int(seat)):
            return f"seat{seat}"
        case Card(card):
            return card_kind(card)
    return ""
