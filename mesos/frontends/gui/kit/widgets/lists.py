"""Lists whose rows can be chosen, and tables."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, TypeVar

from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.geometry import side_by_side, split_top
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content, Style
from mesos.frontends.gui.kit.theme import CHALK, faded
from mesos.frontends.gui.kit.widgets.scrolling import Scroller
from mesos.frontends.gui.kit.widgets.widget import ACTIVATE_KEYS, Position, pressed_key
from mesos.presentation.listing import Listing
from mesos.presentation.message import Message

T = TypeVar("T")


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
        one_click: bool = False,
    ) -> None:
        super().__init__(kit, empty="")
        self.one_click = one_click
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
        index = (position[1] - self._body.y + self.offset) // self._pitch()
        return index if self._body.collidepoint(position) and index < self._count() else None

    def _select(self, index: int) -> None:
        self._index = index
        top = index * self._pitch()
        self.scroll_to(min(max(self.offset, top + self._pitch() - self._body.height), top))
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
        if self._on_activate and (again or self.one_click):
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


class TableView(ListView[int]):
    """A listing under its headings. Its items are the numbers of its rows."""

    def __init__(
        self, kit: Kit, on_activate: Callable[[int], object] | None = None, row_height: int = 37
    ) -> None:
        super().__init__(kit, self._draw_numbered, row_height=row_height, on_activate=on_activate)
        self.titled = False
        self.listing = Listing(Message(""), (), [])
        self.marked: Collection[int] = ()
        """The rows that stand out."""
        self._shares: list[int] = []

    def show(self, listing: Listing) -> None:
        """Each column gets a share of the width by its longest cell."""
        if listing != self.listing:
            text, style, gap = self.kit.text, self.kit.style(), self.kit.px(30)
            columns = zip(listing.headings, *listing.rows, strict=True)
            self._shares = [gap + max(text.width(cell, style) for cell in each) for each in columns]
            chosen = None if self.selected is None else self.listing.rows[self.selected]
            self.listing, self.items = listing, range(len(listing.rows))
            self.selected = listing.rows.index(chosen) if chosen in listing.rows else None
            self.enabled = bool(listing.rows)

    @property
    def _body(self) -> Rect:
        return split_top(super()._body, self.kit.px(56 if self.titled else 30))[1]

    def draw(self, surface: Surface) -> None:
        kit, px, body = self.kit, self.kit.px, self._body
        if self.titled:
            title = self.rect.inflate(-px(20), 0).move_to(height=px(22))
            kit.text.draw(surface, self.listing.title, kit.style(15, theme.OCHRE, "Bold"), title)
        if self.listing.headings:
            head = body.move_to(height=px(27)).move(0, -px(30))
            style = kit.style(14, theme.DUST, "Bold")
            self._draw_cells(surface, self.listing.headings, head.inflate(-px(20), 0), style)
            surface.fill(theme.EDGE, (head.bottomleft, (head.width, px(1))))
        super().draw(surface)

    def _draw_numbered(self, surface: Surface, number: int, rect: Rect) -> None:
        marked = number in self.marked
        style = self.kit.style(17, theme.OCHRE, "Bold") if marked else self.kit.style(17)
        self._draw_cells(surface, self.listing.rows[number], rect, style)

    def _draw_cells(
        self, surface: Surface, cells: Sequence[Content], row: Rect, style: Style
    ) -> None:
        for cell, place in zip(
            cells, side_by_side(row, self._shares, self.kit.px(12)), strict=True
        ):
            self.kit.text.draw(surface, cell, style, place)
