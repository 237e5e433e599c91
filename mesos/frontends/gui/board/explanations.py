"""What the parts of the board that are no cards or tiles say when they are pointed at."""

from collections.abc import Iterator

from pygame import Rect

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.tribe_layout import cards_of
from mesos.frontends.gui.kit import Content, on_lines
from mesos.presentation.board.scene import Scene
from mesos.presentation.message import Amount, Message, Ordinal, msg
from mesos.presentation.words.game.cards import kind_name, tribe_summary
from mesos.presentation.words.game.guide import LEGEND
from mesos.rules import Position

_MEANINGS = dict(LEGEND)
_ORDER = msg(
    "Totems are placed in this order. After taking cards, each returns to the first free slot."
)
_SCORE = msg("The score if the game ended now. It leaves out the events still to strike.")
_CALENDAR = msg("The game lasts ten rounds. Each era brings new buildings and stronger events.")


def explanations(layout: Layout, scene: Scene) -> Iterator[tuple[Rect, Content]]:
    """Each place with its words. Those of a player's row are in `seat_explanation`."""
    yield layout.calendar, _CALENDAR
    yield layout.order, _ORDER
    for index, slot in enumerate(layout.slots):
        yield slot, on_lines(_slot(scene.position, index), _ORDER, between=" ")
    for seat, place in layout.tribes(scene).items():
        tribe = scene.tribe(seat)
        bill = Amount(tribe.sustenance_bill(), "food")
        yield place.mouths, msg("At each Sustenance, this tribe must pay {food}.", food=bill)
        yield (
            place.sets,
            on_lines(_MEANINGS["set"], msg("Only some buildings reward sets."), between=" "),
        )
        for group, summary in tribe_summary(tribe).items():
            words = msg("{kind}: {summary}.", kind=kind_name(group), summary=summary)
            yield place.group_parts(group)[0], words if cards_of(tribe, group) else _MEANINGS[group]


def seat_explanation(layout: Layout, scene: Scene, seat: int, point: tuple[int, int]) -> Content:
    """Of the icon or figure at a point in a player's row."""
    parts = layout.seat_parts(seat)
    places = {"food": parts.food, "prestige": parts.prestige, **parts.counts}
    if parts.name.collidepoint(point):
        return scene.absences.get(seat, "")
    if parts.score.collidepoint(point):
        return _SCORE
    return next((_MEANINGS[name] for name, rect in places.items() if rect.collidepoint(point)), "")


def _slot(position: Position, index: int) -> Message:
    setup, place = position.setup, Ordinal(index + 1)
    if index == len(position.seats) - 1:
        return msg(
            "Returning last costs {food}, or {prestige} if you have none.",
            food=Amount(setup.last_slot_food_cost, "food"),
            prestige=Amount(setup.last_slot_prestige_loss_if_unpaid, "prestige"),
        )
    if food := setup.slot_food[index]:
        return msg("Returning {place} gives {food}.", place=place, food=Amount(food, "food"))
    return msg("Returning {place} gives nothing.", place=place)
