"""Styled lines, measured in terminal cells."""

import re
from collections.abc import Iterable

from rich.cells import get_character_cell_size

from mesos.presentation.words.basics import Listing

Line = list[tuple[str, str]]
"""Pieces of text, each after the name of its style."""

SHORT_NAME = 12
"""Cells for a nickname within a sentence, where room is scarce."""

_FIGURE = re.compile(r"[+−]?[\d,.]*( → −?\d+)?")


def styled(text: str, style: str = "") -> Line:
    return [(style, text)]


def paragraphs(texts: Iterable[str], style: str = "") -> list[Line]:
    return [styled(text, style) for text in texts]


def text_of(line: Line) -> str:
    return "".join(text for _, text in line)


def cells(text: str) -> int:
    """Letter by letter, as prompt_toolkit lays them out."""
    return len(text) if text.isascii() else sum(map(get_character_cell_size, text))


def width_of(line: Line) -> int:
    return cells(text_of(line))


def _head(text: str, width: int) -> str:
    """The longest start of a text that fits."""
    for index, letter in enumerate(text):
        width -= get_character_cell_size(letter)
        if width < 0:
            return text[:index]
    return text


def shorten(text: str, width: int) -> str:
    return text if cells(text) <= width else _head(text, width - 1) + "…" * (width > 0)


def fit(text: str, width: int, right: bool = False) -> str:
    """Exactly `width` cells."""
    text = shorten(text, width)
    space = " " * (width - cells(text))
    return space + text if right else text + space


def crop(line: Line, width: int) -> Line:
    cropped = []
    for style, text in line:
        cropped.append((style, shorten(text, width)))
        width -= cells(text)
        if width <= 0:
            break
    return cropped


def wrap(line: Line, width: int) -> list[Line]:
    """Break between words, or inside one that is longer than a line. Later lines are indented."""
    if width_of(line) <= width:
        return [line]
    rows: list[Line] = [[]]
    room, indent = width, 2
    for style, text in line:
        for word in re.findall(r"\S{1,200}\s*|\s+", text):
            while cells(word.rstrip()) > room:
                if cells(word.rstrip()) > width - indent:
                    part = _head(word, room) or word[: room >= width - indent]
                    rows[-1].append((style, part))
                    word = word[len(part) :]
                rows.append(styled(" " * indent))
                room = max(1, width - indent)
            rows[-1].append((style, _head(word, room)))
            room = max(0, room - cells(word))
    return rows


def wrap_all(lines: Iterable[Line], width: int) -> list[Line]:
    return [row for line in lines for row in wrap(line, width)]


def rule(left: Line, right: str, width: int) -> Line:
    """A horizontal line with a title at each end."""
    right = f" {right}" if right else ""
    dashes = "─" * max(0, width - width_of(left) - cells(right) - 1)
    return crop([*left, ("dim", f" {dashes}"), ("title", right)], width)


def table(listing: Listing, width: int) -> list[Line]:
    """Figures are set to the right. The widest columns give way until it fits."""
    if not listing.rows:
        return [styled(listing.title, "title")]
    columns = list(zip(listing.headings, *listing.rows, strict=True))
    widths = [max(map(cells, column)) for column in columns]
    figures = [all(map(_FIGURE.fullmatch, column[1:])) for column in columns]
    room = width - 2 * (len(widths) - 1)
    widths = [min(size, width) for size in widths]
    first = 0 if listing.headings[0] else 1  # A column with no heading names the rows.
    while sum(widths) > room and (widest := max(widths[first:])) > 1:
        widths[widths.index(widest, first)] -= 1

    def row(texts: tuple[str, ...], style: str = "") -> Line:
        return styled("  ".join(map(fit, texts, widths, figures)).rstrip(), style)

    rows = [row(texts, "title" if texts[0] == "Total" else "") for texts in listing.rows]
    return [styled(listing.title, "title"), row(listing.headings, "dim"), *rows]
