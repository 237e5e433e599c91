"""Parts of a screen that are only looked at. They take a place in a `Group`, but no focus."""

from collections.abc import Sequence
from itertools import compress

from pygame import Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.kit import Kit, PanelKind
from mesos.frontends.gui.kit.text.content import Content
from mesos.frontends.gui.kit.text.fonts import Weight
from mesos.frontends.gui.kit.text.paragraphs import Align
from mesos.frontends.gui.kit.theme import Colour
from mesos.frontends.gui.kit.widgets.widget import Widget

_QR_MARGIN = 4


class StaticWidget(Widget):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.enabled = False


class Panel(StaticWidget):
    def __init__(self, kit: Kit, kind: PanelKind = "slab") -> None:
        super().__init__(kit)
        self.kind = kind

    def draw(self, surface: Surface) -> None:
        self.kit.panel(surface, self.rect, self.kind)


class Picture(StaticWidget):
    def __init__(self, kit: Kit, name: str, colour: Colour = theme.CHALK) -> None:
        super().__init__(kit)
        self.name = name
        self.colour = colour

    def draw(self, surface: Surface) -> None:
        self.kit.art.draw(surface, self.name, self.rect, self.colour)


class QrCode(StaticWidget):
    """`modules` are its rows, True where dark, without the margin that a scanner needs."""

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.modules: Sequence[Sequence[bool]] = ()

    def draw(self, surface: Surface) -> None:
        count = len(self.modules) + 2 * _QR_MARGIN
        side = max(1, min(self.rect.size) // count)
        paper = Rect(0, 0, count * side, count * side).move_to(center=self.rect.center)
        surface.fill("white", paper)
        for y, row in enumerate(self.modules, _QR_MARGIN):
            for x in compress(range(_QR_MARGIN, count), row):
                surface.fill("black", (paper.x + x * side, paper.y + y * side, side, side))


class Label(StaticWidget):
    """Words on as many lines as its height allows, in smaller type if they need it."""

    def __init__(
        self,
        kit: Kit,
        content: Content = "",
        size: float = theme.BODY,
        colour: Colour = theme.CHALK,
        weight: Weight = "Regular",
        *,
        align: Align = "left",
        top: bool = False,
    ) -> None:
        super().__init__(kit)
        self.content = content
        self.size = size
        self.colour = colour
        self.weight = weight
        self._align = align
        self._top = top

    def natural_width(self, height: int) -> int:
        return self.kit.text.width(self.content, self.kit.style(self.size, weight=self.weight)) + 2

    def draw(self, surface: Surface) -> None:
        kit, style = self.kit, self.kit.style(self.size, self.colour, self.weight)
        kit.text.draw_wrapped(surface, self.content, style, self.rect, self._align, top=self._top)
