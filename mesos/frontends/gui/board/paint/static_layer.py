"""The board without its controls or anything that moves, painted again only where it changes."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.event_panel import paint_event_panel
from mesos.frontends.gui.board.paint.table import TablePainter, paint_furniture
from mesos.frontends.gui.board.paint.tribes import SeatRow, TribeOnShow, paint_seat, paint_tribe
from mesos.frontends.gui.kit import Kit, clipped
from mesos.presentation.board.scene import Scene


class StaticLayer:
    def __init__(self, kit: Kit, layout: Layout) -> None:
        self._kit, self._layout = kit, layout
        self._furniture = Surface(kit.window.size, depth=32)
        paint_furniture(kit, layout, self._furniture)
        self._surface = self._furniture.copy()
        self._scene: Scene | None = None
        self._painted: dict[tuple[int, int], object] = {}

    def showing(self, scene: Scene) -> Surface:
        if scene != self._scene:
            self._scene = scene
            kit, layout = self._kit, self._layout
            table = Rect(0, 0, kit.window.width, layout.players.top)
            self._repaint(table, scene, partial(self._paint_table, scene))
            for seat, rect in enumerate(layout.seats):
                row = SeatRow.of(scene, seat)
                self._repaint(rect, row, partial(paint_seat, kit, layout, row))
            for seat, place in layout.tribes(scene).items():
                tribe = TribeOnShow.of(scene, seat)
                self._repaint(place.rect, tribe, partial(paint_tribe, kit, place, tribe))
        return self._surface

    def _repaint(self, rect: Rect, content: object, paint: Callable[[Surface], None]) -> None:
        if self._painted.get(rect.topleft) != content:
            self._painted[rect.topleft] = content
            with clipped(self._surface, rect):
                self._surface.blit(self._furniture)
                paint(self._surface)

    def _paint_table(self, scene: Scene, surface: Surface) -> None:
        TablePainter(self._kit, self._layout, scene, surface).paint()
        if scene.beat and scene.beat.announced:
            paint_event_panel(self._kit, self._layout, scene.beat, surface)
