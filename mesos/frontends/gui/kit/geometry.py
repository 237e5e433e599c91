"""Arithmetic on rectangles, for layouts."""

from collections.abc import Sequence
from math import ceil

from pygame import Rect

from mesos.frontends.gui.kit.theme import Size

WIDEST = 1720


class Canvas:
    """Turns lengths designed for 1280×720 into pixels, using some of any spare room."""

    def __init__(
        self, window: Size, scale: float, most: tuple[float, float] = (WIDEST, 900)
    ) -> None:
        self.scale = scale
        self.width = min(window[0] / self.scale, most[0])
        self.height = min(window[1] / self.scale, most[1])
        self._left = (window[0] - self.width * self.scale) / 2
        self._top = (window[1] - self.height * self.scale) / 2

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def box(self, x: float, y: float, width: float, height: float) -> Rect:
        corner = round(self._left + x * self.scale), round(self._top + y * self.scale)
        return Rect(corner, (self.px(width), self.px(height)))

    def inset(self, rect: Rect, across: float, down: float) -> Rect:
        return rect.inflate(-2 * self.px(across), -2 * self.px(down))


def side_by_side(rect: Rect, shares: Sequence[float], gap: int) -> list[Rect]:
    """Divide a rectangle's width."""
    unit, left, cells = (rect.width - gap * (len(shares) - 1)) / sum(shares), float(rect.x), []
    for share in shares:
        cells.append(Rect(round(left), rect.y, int(share * unit), rect.height))
        left += share * unit + gap
    return cells


def stacked(rect: Rect, count: int, gap: int, tallest: int) -> list[Rect]:
    """Equal rows from the top of a rectangle."""
    pitch = min(tallest + gap, (rect.height + gap) // max(1, count))
    return [Rect(rect.x, rect.y + n * pitch, rect.width, pitch - gap) for n in range(count)]


def grid(rect: Rect, count: int, across: int, gap: int, tallest: int) -> list[Rect]:
    """Equal cells, row by row."""
    rows = stacked(rect, ceil(count / across), gap, tallest)
    return [cell for row in rows for cell in side_by_side(row, [1] * across, gap)][:count]


def split_top(rect: Rect, height: int, gap: int = 0) -> tuple[Rect, Rect]:
    """The top of a rectangle, and the rest."""
    rest = Rect(rect.x, rect.y + height + gap, rect.width, rect.height - height - gap)
    return Rect(rect.topleft, (rect.width, height)), rest


def card_grid(room: Rect, count: int, gap: int, widest: int) -> list[Rect]:
    """Rows of cards, as large as will all fit."""
    for width in range(widest, 0, -1):
        height, across = round(width * 1.4), max(1, (room.width + gap) // (width + gap))
        if ceil(count / across) * (height + gap) <= room.height + gap:
            break
    corners = (divmod(index, across) for index in range(count))
    return [
        Rect(room.x + column * (width + gap), room.y + row * (height + gap), width, height)
        for row, column in corners
    ]
