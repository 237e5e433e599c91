"""Lists and text that may be longer than their rectangle. Neither draws a panel behind itself."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content, Line, Style
from mesos.frontends.gui.kit.theme import CHALK, Colour, faded
from mesos.frontends.gui.kit.widgets.widget import ACTIVATE_KEYS, Position, Widget, pressed_key

T = TypeVar("T")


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
            note = kit.text.paragraph(self.empty, kit.style(14, theme.DUST), body.width, "centre")
            surface.blit(note, note.get_rect(center=self.rect.center))
        last = min(self._count(), (offset + body.height - 1) // pitch + 1)
        with clipped(surface, body):
            for index in range(offset // pitch, last):
                row = Rect(body.x, body.y + index * pitch - offset, body.width, pitch)
                self._draw_row(surface, index, row)
        if self._overflow:
            thumb = self._thumb
            track = Rect(thumb.x, self.rect.y, thumb.width, self.rect.height)
            kit.plate(surface, track, faded("#000000", 0.3))
            kit.plate(surface, thumb, theme.DUST if self.hovered else theme.EDGE)


class TextPanel(Scroller):
    """Paragraphs. With `follow` it keeps to the newest, unless the reader has scrolled back."""

    def __init__(
        self,
        kit: Kit,
        paragraphs: Sequence[Content] = (),
        *,
        size: float = 14,
        colour: Colour = CHALK,
        follow: bool = False,
        empty: Content = "",
    ) -> None:
        super().__init__(kit, empty=empty, follow=follow)
        self.size = size
        self.colour = colour
        self.paragraphs = paragraphs
        self._layout: object = None
        self._wrapped: dict[Content, tuple[Line, ...]] = {}
        self._laid_out: tuple[Content, ...] = ()
        self._lines: list[Line] = []

    @property
    def paragraphs(self) -> Sequence[Content]:
        return self._paragraphs

    @paragraphs.setter
    def paragraphs(self, paragraphs: Sequence[Content]) -> None:
        self._paragraphs = tuple(paragraphs)

    @property
    def _style(self) -> Style:
        return self.kit.style(self.size, self.colour)

    @property
    def _body(self) -> Rect:
        """Whole lines only, so that none is cut through."""
        body = super()._body
        body.height -= body.height % self._pitch()
        return body

    def _count(self) -> int:
        style, width = self._style, self._body.width
        layout = (style, width, self.kit.text.translator)
        if layout != self._layout or self._laid_out is not self._paragraphs:
            known = self._wrapped if layout == self._layout else {}
            self._wrapped = {
                text: known.get(text) or self.kit.text.wrap(text, style, width)
                for text in self._paragraphs
            }
            self._lines = [line for text in self._paragraphs for line in self._wrapped[text]]
            self._layout, self._laid_out = layout, self._paragraphs
        return len(self._lines)

    def _pitch(self) -> int:
        return self._style.line_height

    def _draw_row(self, surface: Surface, index: int, rect: Rect) -> None:
        self.kit.text.draw(surface, self._lines[index], self._style, rect)


class ListView(Scroller, Generic[T]):
    """`draw_item(surface, item, rect)` fills a row. Enter or a second click activates it."""

    def __init__(
        self,
        kit: Kit,
        draw_item: Callable[[Surface, T, Rect], object],
        *,
        row_height: float = 40,
        on_select: Callable[[T], object] | None = None,
        on_activate: Callable[[T], object] | None = None,
        key: Callable[[T], object] = lambda item: item,
        empty: Content = "",
        one_click: bool = False,
    ) -> None:
        super().__init__(kit, empty=empty)
        self._one_click = one_click
        self.row_height = row_height
        self._draw_item = draw_item
        self._on_select = on_select
        self._on_activate = on_activate
        self._identity = key
        self._items: tuple[T, ...] = ()
        self._index: int | None = None
        self._pointed: int | None = None

    @property
    def items(self) -> Sequence[T]:
        return self._items

    @items.setter
    def items(self, items: Sequence[T]) -> None:
        """The selection follows its item (known by `key`) as a live list changes around it."""
        selected = self.selected
        self._items = tuple(items)
        self.selected = selected

    @property
    def selected(self) -> T | None:
        return None if self._index is None else self._items[self._index]

    @selected.setter
    def selected(self, item: T | None) -> None:
        self._index = None if item is None else self._index_of(item)

    def _index_of(self, item: T) -> int | None:
        wanted = self._identity(item)
        return next(
            (n for n, each in enumerate(self._items) if self._identity(each) == wanted), None
        )

    def _count(self) -> int:
        return len(self._items)

    def _pitch(self) -> int:
        return self.kit.px(self.row_height)

    def _row_at(self, position: Position) -> int | None:
        index = (position[1] - self.rect.y + self.offset) // self._pitch()
        return index if self._body.collidepoint(position) and index < self._count() else None

    def _select(self, index: int) -> None:
        self._index = index
        top = index * self._pitch()
        self.scroll_to(min(max(self.offset, top + self._pitch() - self.rect.height), top))
        if self._on_select:
            self._on_select(self._items[index])

    def point(self, position: Position) -> None:
        self._pointed = self._row_at(position)

    def click(self, position: Position) -> None:
        index = self._row_at(position)
        if index is None or self._grip is not None:
            return
        again = index == self._index
        self._select(index)
        if self._on_activate and (again or self._one_click):
            self._on_activate(self._items[index])

    def key(self, event: Event) -> bool:
        if pressed_key(event) in ACTIVATE_KEYS and self._index is not None and self._on_activate:
            self._on_activate(self._items[self._index])
            return True
        move = self._rows_moved_by(event)
        start = -1 if self._index is None else self._index
        index = min(max(start + move, 0), self._count() - 1)
        if not move or not self._items or index == self._index:
            return False
        self._select(index)
        return True

    def _draw_row(self, surface: Surface, index: int, rect: Rect) -> None:
        face = rect.inflate(0, -2 * self.kit.px(1))
        if index == self._index:
            self.kit.plate(surface, face, faded(theme.OCHRE, 0.2), theme.OCHRE)
        elif self.hovered and index == self._pointed:
            self.kit.plate(surface, face, faded(CHALK, 0.12))
        elif index % 2 == 0:
            self.kit.plate(surface, face, faded(CHALK, 0.04))
        self._draw_item(surface, self._items[index], rect.inflate(-2 * self.kit.px(10), 0))
