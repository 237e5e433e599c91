"""A listing, set in columns."""

import re

from mesos.frontends.text.render.lines import HANG, Line, fit_line, text_of, width_of
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.listing import Listing

GAP = 2
LEAST_WRAPPED = 16
"""The cells that a last column of words claims. It also gets what the others leave."""
PLAIN_WIDTH = 160
"""For output that no screen limits."""
_FIGURE = re.compile(r"[+−]?[\d,.%]*( → −?\d+)?")


def table(writer: Writer, listing: Listing, width: int) -> list[Line]:
    """Figures are set to the right. The widest columns give way, but a last one of words wraps."""
    title = writer.line(listing.title, style="title")
    if not listing.rows:
        return [title]
    rows = [writer.lines(listing.headings, "dim"), *map(writer.lines, listing.rows)]
    if listing.total:
        rows[-1] = writer.lines(listing.rows[-1], "title")
    columns = list(zip(*rows, strict=True))
    widths = [min(width, max(map(width_of, column))) for column in columns]
    figures = [all(_FIGURE.fullmatch(text_of(cell)) for cell in column[1:]) for column in columns]
    if not figures[-1]:
        widths[-1] = min(widths[-1], LEAST_WRAPPED)
    first = 0 if listing.headings[0] else 1  # A column with no heading names the rows.
    while sum(widths) > width - GAP * (len(widths) - 1) and (widest := max(widths[first:])) > 1:
        widths[widths.index(widest, first)] -= 1

    def joined(cells: list[Line]) -> Line:
        fitted = list(map(fit_line, cells, widths, figures))
        if not figures[-1]:
            fitted[-1] = [HANG, *cells[-1]]
        return [piece for cell in fitted for piece in (("", " " * GAP), *cell)][1:]

    return [title, *map(joined, rows)]
