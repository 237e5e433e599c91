"""The board without its controls or anything that moves, painted again only where it changes."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.event_panel import EVENT_PANEL_LAYERS
from mesos.frontends.gui.board.paint.table import TablePainter, card_face, paint_furniture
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
            for rect, content, paint in self._parts(scene):
                if self._painted.get(rect.topleft) != content:
                    self._painted[rect.topleft] = content
                    with clipped(self._surface, rect):
                        self._surface.blit(self._furniture, rect, rect)
                        paint(self._surface)
        return self._surface

    def rehearsal(self, scene: Scene) -> Iterator[None]:
        """Draw a coming scene's art and words into their caches, a little at each step.

        Drawn all at once, they would hold up the first frame of its beat.
        """
        kit, layout, beat, nowhere = self._kit, self._layout, scene.beat, Surface((1, 1))
        if beat and beat.announced:
            for layer in EVENT_PANEL_LAYERS:
                layer(kit, layout, beat, nowhere)
                yield None
        elif beat and beat.lead.kind == "round":
            for card in scene.position.upper:
                card_face(kit, scene, card, layout.card)
                yield None
        for rect, content, paint in self._parts(scene):
            if self._painted.get(rect.topleft) != content:
                paint(nowhere)
                yield None

    def _parts(self, scene: Scene) -> Iterator[tuple[Rect, object, Callable[[Surface], None]]]:
        """For each: its place, all that decides how it looks, and what paints it."""
        kit, layout = self._kit, self._layout
        table = Rect(0, 0, kit.window.width, layout.players.top)
        yield table, scene, partial(self._paint_table, scene)
        for seat, rect in enumerate(layout.seats):
            row = SeatRow.of(scene, seat)
            yield rect, row, partial(paint_seat, kit, layout, row)
        for seat, place in layout.tribes(scene).items():
            tribe = TribeOnShow.of(scene, seat)
            yield place.rect, tribe, partial(paint_tribe, kit, place, tribe)

    def _paint_table(self, scene: Scene, surface: Surface) -> None:
        TablePainter(self._kit, self._layout, scene, surface).paint()
        if scene.beat and scene.beat.announced:
            for layer in EVENT_PANEL_LAYERS:
                layer(self._kit, self._layout, scene.beat, surface)
