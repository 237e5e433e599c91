"""Styled lines, measured in terminal cells."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from rich.cells import get_character_cell_size

Line = list[tuple[str, str]]
"""Pieces of text, each after the name of its style."""

INDENT = 2
HANG = ("hang", "")
"""A mark in a line: if it is wrapped, the later rows start under this place."""
_PIECE = re.compile(r"[^ ]{1,200} *| +")


def styled(text: str, style: str = "") -> Line:
    return [(style, text)]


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
    if cells(text) <= width:
        return text
    return f"{_head(text, width - 1)}…" if width > 0 else ""


def fit(text: str, width: int) -> str:
    """Exactly `width` cells."""
    text = shorten(text, width)
    return text + " " * (width - cells(text))


def fit_line(line: Line, width: int, right: bool = False) -> Line:
    """Exactly `width` cells, set to the left or to the right."""
    line = crop(line, width)
    space = styled(" " * (width - width_of(line)))
    return space + line if right else line + space


def crop(line: Line, width: int) -> Line:
    """A line that is too long ends in an ellipsis."""
    if width_of(line) <= width:
        return line
    cropped: Line = []
    for style, text in line:
        if cells(text) >= width:
            return [*cropped, (style, shorten(f"{text} ", width))]
        cropped.append((style, text))
        width -= cells(text)
    return cropped


def wrap(line: Line, width: int) -> list[Line]:
    """Break between words, or inside one that is longer than a line. Later lines are indented."""
    if width_of(line) <= width:
        return [line]
    rows: list[Line] = [[]]
    hang = width_of(line[: line.index(HANG)]) if HANG in line else INDENT
    indent = hang if hang <= width * 2 // 3 else INDENT
    room, fresh_room = width, max(2, width - indent)
    for word in _words(line):
        if room < cells(text_of(word).rstrip()) <= fresh_room:
            rows.append(styled(" " * indent))
            room = fresh_room
        for style, text in word:
            while cells(text.rstrip()) > room:
                part = _head(text, room)
                rows[-1].append((style, part))
                rows.append(styled(" " * indent))
                text, room = text[len(part) :], fresh_room
            rows[-1].append((style, _head(text, room)))
            room = max(0, room - cells(text))
    return rows


def _words(line: Line) -> list[Line]:
    """Each with the spaces after it. A word may have several styles, as a name and its comma do."""
    words: list[Line] = [[]]
    for style, text in line:
        for piece in _PIECE.findall(text):
            words[-1].append((style, piece))
            if piece.endswith(" "):
                words.append([])
    return words


def wrap_all(lines: Iterable[Line], width: int) -> list[Line]:
    return [row for line in lines for row in wrap(line, width)]


def rule(left: Line, right: str, width: int) -> Line:
    """A horizontal line with a title at each end."""
    right = f" {right}" if right else ""
    dashes = "─" * max(0, width - width_of(left) - cells(right) - 1)
    return crop([*left, ("dim", f" {dashes}"), ("title", right)], width)


def side_by_side(left: list[Line], right: list[Line], left_width: int) -> list[Line]:
    rows = zip_longest(left, right, fillvalue=styled(""))
    return [fit_line(first, left_width) + second for first, second in rows]
