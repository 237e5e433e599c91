"""What the parts of the board that are no cards or tiles say when they are pointed at."""

from collections.abc import Iterator

from pygame import Rect

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.tribe_layout import cards_of
from mesos.frontends.gui.kit import Content, Kit, on_lines
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import msg
from mesos.presentation.words.game.cards import kind_name, tribe_summary
from mesos.presentation.words.game.explanations import (
    CALENDAR,
    MEANINGS,
    ORDER,
    SCORE,
    SETS,
    bill_text,
    slot_text,
)


class Explained(StaticWidget):
    """A place that only has a tooltip."""

    def __init__(self, kit: Kit, rect: Rect, tip: Content) -> None:
        super().__init__(kit)
        self.rect, self.tip = rect, tip


def explanations(layout: Layout, scene: Scene) -> Iterator[tuple[Rect, Content]]:
    """Each place with its words. Those of a player's row are in `seat_explanation`."""
    yield layout.calendar, CALENDAR
    yield layout.order, ORDER
    for index, slot in enumerate(layout.slots):
        yield slot, on_lines(slot_text(scene.position, index), ORDER, between=" ")
    for seat, place in layout.tribes(scene).items():
        tribe = scene.tribe(seat)
        yield place.mouths, bill_text(tribe)
        yield place.sets, on_lines(MEANINGS["set"], SETS, between=" ")
        for group, summary in tribe_summary(tribe).items():
            words = msg("{kind}: {summary}.", kind=kind_name(group), summary=summary)
            yield place.group_parts(group)[0], words if cards_of(tribe, group) else MEANINGS[group]


def seat_explanation(layout: Layout, scene: Scene, seat: int, point: tuple[int, int]) -> Content:
    """Of the icon or figure at a point in a player's row."""
    parts = layout.seat_parts(seat)
    places = {"food": parts.food, "prestige": parts.prestige, **parts.counts}
    if parts.name.collidepoint(point):
        return scene.absences.get(seat, "")
    if parts.score.collidepoint(point):
        return SCORE
    return next((MEANINGS[name] for name, rect in places.items() if rect.collidepoint(point)), "")
