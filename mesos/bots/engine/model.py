"""What cards and events do to one tribe, in plain numbers.

This says again what `mesos.rules` says of a single seat, with no checks and no events, and a test
holds the two together. The trainer compiles these functions with Numba, so they keep to whole
numbers, tuples and attributes.
"""

from typing import NamedTuple

from attrs import astuple, frozen

from mesos.rules import BUILDINGS, CARDS, CHARACTERS, EVENTS
from mesos.rules.cards import (
    CHARACTER_TYPES,
    EVENT_TYPES,
    PRESTIGE_PER_ARTIST_PAIR,
    Building,
    Card,
    Character,
    Effect,
)


class Totals(NamedTuple):
    """The sums over some cards: a tribe, a row or a part of the deck."""

    hunters: int
    builders: int
    gatherers: int
    artists: int
    inventors: int
    shamans: int
    sets: int
    builder_prestige: int
    discount: int
    stars: int
    appetite: int
    """The food that a Sustenance asks for. Below 0, there is room for more characters."""
    food_icons: int
    inventions: int
    """One bit for each."""
    buildings: int
    """One bit for each."""


NO_CARDS = Totals(*[0] * len(Totals._fields))
HUNT, PAINTINGS, RITUAL, SUSTENANCE = range(len(EVENT_TYPES))
_NONE = -1


@frozen(eq=False)
class Face:
    """The figures of a card. Cards that play alike share one."""

    character: int = _NONE
    """The place of its type in `Totals`."""
    builder_prestige: int = 0
    discount: int = 0
    stars: int = 0
    appetite: int = 0
    food_icon: int = 0
    invention: int = 0
    fed_by: int = 0
    """The building that feeds characters of its type."""
    building: int = 0
    cost: int = 0
    feeds: int = _NONE
    """The type of character that this building feeds."""
    event: int = 0
    event_type: int = _NONE
    food: int = 0
    gain: int = 0
    loss: int = 0
    min_artists: int = 0


INVENTIONS = sorted({card.invention for card in CHARACTERS.values() if card.invention})
_BIT = {
    name: 1 << index
    for names in (INVENTIONS, BUILDINGS, EVENTS)
    for index, name in enumerate(names)
}


def _having(effect: Effect) -> list[Building]:
    return [building for building in BUILDINGS.values() if building.effect == effect]


def _face(card: Card) -> Face:
    if isinstance(card, Character):
        feeders = [b for b in _having("sustenance_discount") if b.params.character == card.type]
        return Face(
            character=CHARACTER_TYPES.index(card.type),
            builder_prestige=card.prestige,
            discount=card.building_discount,
            stars=card.stars,
            appetite=1 - card.sustenance_discount,
            food_icon=int(card.food_icon),
            invention=_BIT[card.invention] if card.invention else 0,
            fed_by=sum(_BIT[building.id] for building in feeders),
        )
    if isinstance(card, Building):
        fed = card.params.character if card.effect == "sustenance_discount" else None
        return Face(
            building=_BIT[card.id],
            cost=card.food_cost,
            stars=card.params.stars,
            feeds=CHARACTER_TYPES.index(fed) if fed else _NONE,
        )
    return Face(
        event=_BIT[card.id],
        event_type=EVENT_TYPES.index(card.type),
        food=card.food_per_hunter or card.food_per_character,
        gain=card.prestige_per_hunter or card.prestige_per_artist or card.prestige_gain,
        loss=card.prestige_loss or card.prestige_loss_per_unfed,
        min_artists=card.min_artists,
    )


def _faces() -> dict[str, Face]:
    alike: dict[tuple[int, ...], Face] = {}
    faces = {card.id: _face(card) for card in CARDS.values()}
    return {card: alike.setdefault(astuple(face), face) for card, face in faces.items()}


FACES = _faces()


def _end_bonus(building: Building) -> tuple[int, int]:
    """Which of the totals a building scores for at the end, and how much for each."""
    figures = building.params
    if building.effect == "end_double_builders":
        return Totals._fields.index("builder_prestige"), figures.factor - 1
    if building.effect == "end_per_set":
        return Totals._fields.index("sets"), figures.prestige
    if building.effect == "end_per_character" and figures.character:
        return CHARACTER_TYPES.index(figures.character), figures.prestige
    return 0, 0


COSTS = tuple(building.food_cost for building in BUILDINGS.values())
_COUNTED, _PER_COUNTED = zip(*map(_end_bonus, BUILDINGS.values()), strict=True)
_FLAT_PRESTIGE = tuple(
    building.prestige + (building.params.prestige if building.effect == "end_flat" else 0)
    for building in BUILDINGS.values()
)

_SET_FOOD, _FOOD_PER_SET = _BIT["set-food"], BUILDINGS["set-food"].params.food
_PAIR_FOOD, _FOOD_PER_PAIR = _BIT["pair-food"], BUILDINGS["pair-food"].params.food
_SLOT_FOOD, _FOOD_PER_SLOT = _BIT["slot-food"], BUILDINGS["slot-food"].params.food
_RITUAL_SHIELD, _RITUAL_DOUBLE = _BIT["ritual-shield"], _BIT["ritual-double"]
HUNT_BONUS, PAINTINGS_FOOD = _BIT["hunt-bonus"], _BIT["paintings-food"]
EXTRA_PICK = _BIT["extra-pick"]


def plus(totals: Totals, face: Face) -> Totals:
    """With one more character or building."""
    kind = face.character
    hunters, builders = totals.hunters + (kind == 0), totals.builders + (kind == 1)
    gatherers, artists = totals.gatherers + (kind == 2), totals.artists + (kind == 3)
    inventors, shamans = totals.inventors + (kind == 4), totals.shamans + (kind == 5)
    appetite = totals.appetite + face.appetite
    if totals.buildings & face.fed_by:
        appetite -= 1
    if face.feeds != _NONE:
        appetite -= totals[face.feeds]
    return Totals(
        hunters,
        builders,
        gatherers,
        artists,
        inventors,
        shamans,
        min(hunters, builders, gatherers, artists, inventors, shamans),
        totals.builder_prestige + face.builder_prestige,
        totals.discount + face.discount,
        totals.stars + face.stars,
        appetite,
        totals.food_icons + face.food_icon,
        totals.inventions | face.invention,
        totals.buildings | face.building,
    )


def food_from(face: Face, before: Totals, after: Totals) -> int:
    """The food that taking a card brings. A price is below 0."""
    if face.building:
        return min(0, before.discount - face.cost)
    food = after.hunters if face.food_icon else 0
    if before.buildings & _SET_FOOD and after.sets > before.sets:
        food += _FOOD_PER_SET
    if before.buildings & _PAIR_FOOD and before.inventions & face.invention:
        food += _FOOD_PER_PAIR
    return food


def after_slot(tribe: Totals, food: int, reward: int, penalty: int) -> tuple[int, int]:
    """The food held and the prestige won on returning to a slot, whose reward may be a cost."""
    if food + reward < 0:
        return food, -penalty
    if reward > 0 and tribe.buildings & _SLOT_FOOD:
        reward += _FOOD_PER_SLOT
    return food + reward, 0


def after_event(tribe: Totals, food: int, event: Face, most: int, fewest: int) -> tuple[int, int]:
    """The food held and the prestige won. `most` and `fewest` are the stars of the rivals."""
    if event.event_type == HUNT:
        bonus = 1 if tribe.buildings & HUNT_BONUS else 0
        return food + tribe.hunters * (event.food + bonus), tribe.hunters * (event.gain + bonus)
    if event.event_type == PAINTINGS:
        if tribe.buildings & PAINTINGS_FOOD:
            food += tribe.artists
        enough = tribe.artists >= event.min_artists
        return food, tribe.artists * event.gain if enough else -event.loss
    if event.event_type == SUSTENANCE:
        food -= max(0, tribe.appetite)
        return (food, 0) if food >= 0 else (0, food * event.loss)
    prestige = event.gain if tribe.stars >= most else 0
    if tribe.stars > most and tribe.buildings & _RITUAL_DOUBLE:
        prestige *= 2
    if tribe.stars <= fewest and not tribe.buildings & _RITUAL_SHIELD:
        prestige -= event.loss
    return food, prestige


def lowest_bit(bits: int) -> int:
    """Its place, from 0."""
    return ((bits & -bits) - 1).bit_count()


def building_score(tribe: Totals, building: int) -> int:
    """What a tribe would score at the end for a building, given by the place of its bit."""
    counted: int = tribe[_COUNTED[building]] * _PER_COUNTED[building]
    return _FLAT_PRESTIGE[building] + counted


def end_score(tribe: Totals) -> int:
    """What final scoring adds."""
    score = tribe.builder_prestige + tribe.inventors * tribe.inventions.bit_count()
    score += tribe.artists // 2 * PRESTIGE_PER_ARTIST_PAIR
    buildings = tribe.buildings
    while buildings:
        score += building_score(tribe, lowest_bit(buildings))
        buildings &= buildings - 1
    return score
