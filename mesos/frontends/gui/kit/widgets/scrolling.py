"""Rows that may be more than their rectangle holds, and text made of such rows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content, Line, Style
from mesos.frontends.gui.kit.theme import faded
from mesos.frontends.gui.kit.widgets.widget import Position, Widget, pressed_key


@contextmanager
def clipped(surface: Surface, rect: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


class Scroller(Widget):
    """Rows of one height, moved by wheel, bar and keys. Only those in view are drawn."""

    def __init__(self, kit: Kit, *, empty: Content, follow: bool = False) -> None:
        super().__init__(kit)
        self.empty = empty
        self._follow = follow
        self._at_end = follow
        self._offset = 0
        self._grip: int | None = None

    def _count(self) -> int:
        raise NotImplementedError

    def _pitch(self) -> int:
        raise NotImplementedError

    def _draw_row(self, surface: Surface, index: int, rect: Rect) -> None:
        raise NotImplementedError

    @property
    def _body(self) -> Rect:
        return Rect(self.rect.topleft, (self.rect.width - self.kit.px(12), self.rect.height))

    @property
    def _overflow(self) -> int:
        return max(0, self._count() * self._pitch() - self._body.height)

    @property
    def offset(self) -> int:
        """How many pixels are hidden above."""
        return self._overflow if self._at_end else min(self._offset, self._overflow)

    def scroll_to(self, offset: float) -> None:
        self._offset = min(max(round(offset), 0), self._overflow)
        self._at_end = self._follow and self._offset == self._overflow

    def row_rect(self, index: int) -> Rect:
        body, pitch = self._body, self._pitch()
        return Rect(body.x, body.y + index * pitch - self.offset, body.width, pitch)

    @property
    def _thumb(self) -> Rect:
        height, width = self.rect.height, self.kit.px(6)
        length = max(self.kit.px(24), height * height // max(1, height + self._overflow))
        top = (height - length) * self.offset // max(1, self._overflow)
        return Rect(self.rect.right - width, self.rect.y + top, width, length)

    def wheel(self, notches: float) -> bool:
        rows = max(1, self.kit.px(54) // self._pitch())
        self.scroll_to(self.offset - notches * rows * self._pitch())
        return self._overflow > 0

    def press(self, position: Position) -> None:
        self._grip = None
        if position[0] >= self._body.right and self._overflow:
            thumb = self._thumb
            on_thumb = thumb.top <= position[1] < thumb.bottom
            self._grip = position[1] - thumb.top if on_thumb else thumb.height // 2
            self.drag(position)

    def drag(self, position: Position) -> None:
        if self._grip is not None:
            travel = max(1, self.rect.height - self._thumb.height)
            self.scroll_to((position[1] - self._grip - self.rect.y) / travel * self._overflow)

    def _rows_moved_by(self, event: Event) -> int:
        page = max(1, self.rect.height // self._pitch() - 1)
        return {
            pygame.K_UP: -1,
            pygame.K_DOWN: 1,
            pygame.K_PAGEUP: -page,
            pygame.K_PAGEDOWN: page,
            pygame.K_HOME: -self._count(),
            pygame.K_END: self._count(),
        }.get(pressed_key(event) or 0, 0)

    def key(self, event: Event) -> bool:
        before = self.offset
        self.scroll_to(before + self._rows_moved_by(event) * self._pitch())
        return self.offset != before

    def draw(self, surface: Surface) -> None:
        kit, pitch, offset, body = self.kit, self._pitch(), self.offset, self._body
        if not self._count():
            kit.text.draw_wrapped(surface, self.empty, kit.style(14, theme.DUST), body, "centre")
        last = min(self._count(), (offset + body.height - 1) // pitch + 1)
        first = self.row_rect(0)
        with clipped(surface, body):
            for index in range(offset // pitch, last):
                self._draw_row(surface, index, first.move(0, index * pitch))
        if self._overflow:
            thumb = self._thumb
            track = Rect(thumb.x, self.rect.y, thumb.width, self.rect.height)
            kit.plate(surface, track, faded("#000000", 0.3))
            kit.plate(surface, thumb, theme.DUST if self.hovered else theme.EDGE)


class TextPanel(Scroller):
    """Paragraphs. It keeps to the newest, unless the reader has scrolled back."""

    def __init__(self, kit: Kit, size: float, empty: Content = "") -> None:
        super().__init__(kit, empty=empty, follow=True)
        self.size = size
        self.paragraphs: Sequence[Content] = ()
        """Give it a new sequence to change them."""
        self._layout: object = None
        self._wrapped: dict[Content, tuple[Line, ...]] = {}
        self._laid_out: object = None
        self._lines: list[Line] = []

    @property
    def _style(self) -> Style:
        return self.kit.style(self.size)

    @property
    def _body(self) -> Rect:
        """Whole lines only, so that none is cut through."""
        body = super()._body
        body.height -= body.height % self._pitch()
        return body

    def _count(self) -> int:
        style, width = self._style, self._body.width
        layout = (style, width, self.kit.text.translator)
        if layout != self._layout or self._laid_out is not self.paragraphs:
            known = self._wrapped if layout == self._layout else {}
            self._wrapped = {
                text: known.get(text) or self.kit.text.wrap(text, style, width)
                for text in self.paragraphs
            }
            self._lines = [line for text in self.paragraphs for line in self._wrapped[text]]
            self._layout, self._laid_out = layout, self.paragraphs
        return len(self._lines)

    def _pitch(self) -> int:
        return self._style.line_height

    def _draw_row(self, surface: Surface, index: int, rect: Rect) -> None:
        self.kit.text.draw(surface, self._lines[index], self._style, rect)
