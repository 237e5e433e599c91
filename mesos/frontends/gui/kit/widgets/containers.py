"""Widgets that only give places to others."""

from collections.abc import Iterable, Sequence
from math import ceil

from mesos.frontends.gui.kit.geometry import grid
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.paragraphs import Align
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.frontends.gui.kit.widgets.widget import Widget, line_up


class Container(StaticWidget):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.widgets: Sequence[Widget] = ()

    def arrange(self) -> None:
        """Place `widgets` inside `rect`."""
        raise NotImplementedError


class Row(Container):
    """Side by side, each as wide as its words."""

    def __init__(self, kit: Kit, align: Align = "left") -> None:
        super().__init__(kit)
        self._align = align

    def arrange(self) -> None:
        line_up(self.widgets, self.rect, self.kit.px(8), self._align)


class Grid(Container):
    """Equal cells, row by row. It has one column until it would have more than `most_rows`."""

    def __init__(self, kit: Kit, tallest: float, most_rows: int) -> None:
        super().__init__(kit)
        self._tallest, self._most_rows = tallest, most_rows

    def arrange(self) -> None:
        px, count = self.kit.px, len(self.widgets)
        across = max(1, ceil(count / self._most_rows))
        cells = grid(self.rect, count, across, px(8), px(self._tallest))
        for widget, cell in zip(self.widgets, cells, strict=True):
            widget.rect = cell


def unpacked(widgets: Iterable[Widget]) -> list[Widget]:
    """For a `Group`: each container is arranged, and replaced by what it holds."""
    found = []
    for widget in widgets:
        if isinstance(widget, Container):
            widget.arrange()
            found += unpacked(widget.widgets)
        else:
            found.append(widget)
    return found
