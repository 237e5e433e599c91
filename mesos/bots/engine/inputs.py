"""What the network is told about a seat, once a round's events have struck.

Each group of inputs is a list of their names and ranges, and a function that gives their values in
the same order. The trainer compiles the functions, as it does those of the model.
"""

from typing import NamedTuple

from mesos.bots.engine.model import (
    COSTS,
    FACES,
    HUNT,
    HUNT_BONUS,
    PAINTINGS,
    PAINTINGS_FOOD,
    RITUAL,
    SUSTENANCE,
    Totals,
    building_score,
    end_score,
    lowest_bit,
)
from mesos.rules import BUILDINGS, EVENTS
from mesos.rules.cards import CHARACTER_TYPES, MAX_PLAYERS, ROUNDS


class Input(NamedTuple):
    """A number, which the network sees as no less than `low` and no more than `high`."""

    name: str
    low: int
    high: int
    flags: bool = False
    """It is a set instead, and `low` and `high` are the places of its first and last bits."""


def _flags(name: str, count: int) -> Input:
    return Input(name, 0, count - 1, flags=True)


_EVENT_FACES = [FACES[event] for event in EVENTS]
_HUNTS, _PAINTINGS, _RITUALS, _MEALS = (
    sum(face.event for face in _EVENT_FACES if face.event_type == kind)
    for kind in (HUNT, PAINTINGS, RITUAL, SUSTENANCE)
)
_GAINS = tuple(face.gain for face in _EVENT_FACES)
ALL_EVENTS = (1 << len(EVENTS)) - 1
FOOD_EVENTS = _HUNTS | _PAINTINGS | _MEALS


class Calendar(NamedTuple):
    """What will still be to come at the end of a round."""

    round: int
    coming: int
    """The events, one bit for each."""
    next: int
    """Those of them that strike in the next round."""
    inventions: int
    """Those left in the deck."""
    hunts: int
    paintings: int
    rituals: int
    meals: int
    per_hunter: int
    per_artist: int


def _total_gain(events: int) -> int:
    gain = 0
    while events:
        gain += _GAINS[lowest_bit(events)]
        events &= events - 1
    return gain


def calendar_of(round_: int, coming: int, next_: int, inventions: int) -> Calendar:
    return Calendar(
        round_,
        coming,
        next_,
        inventions,
        (coming & _HUNTS).bit_count(),
        (coming & _PAINTINGS).bit_count(),
        (coming & _RITUALS).bit_count(),
        (coming & _MEALS).bit_count(),
        _total_gain(coming & _HUNTS),
        _total_gain(coming & _PAINTINGS),
    )


def plain_points(tribe: Totals, calendar: Calendar) -> int:
    """Roughly what a tribe will score with no more cards. The network learns the rest."""
    bonus = calendar.hunts if tribe.buildings & HUNT_BONUS else 0
    hunts = tribe.hunters * (calendar.per_hunter + bonus)
    return end_score(tribe) + hunts + tribe.artists * calendar.per_artist


CALENDAR = (
    _flags("always", 1),
    Input("round", 0, ROUNDS - 1),
    _flags("events to come", len(EVENTS)),
    _flags("events next", len(EVENTS)),
    *[Input(f"{kind}s undrawn", 0, 6) for kind in CHARACTER_TYPES],
    Input("stars undrawn", 0, 10),
    Input("food icons undrawn", 0, 3),
)


def calendar_inputs(calendar: Calendar, undrawn: Totals) -> tuple[int, ...]:
    """`undrawn` is what is left of this era's deck."""
    return (
        1,
        calendar.round,
        calendar.coming,
        calendar.next,
        undrawn.hunters,
        undrawn.builders,
        undrawn.gatherers,
        undrawn.artists,
        undrawn.inventors,
        undrawn.shamans,
        undrawn.stars,
        undrawn.food_icons,
    )


MARKET = (
    *[Input(f"{kind}s left over", 0, 3) for kind in CHARACTER_TYPES],
    Input("characters left over", 0, 7),
    Input("stars left over", 0, 6),
    Input("builder prestige left over", 0, 8),
    Input("discount left over", 0, 4),
    Input("food icons left over", 0, 2),
    _flags("for sale", len(BUILDINGS)),
)


def market_inputs(market: Totals) -> tuple[int, ...]:
    """The market is the cards on the table that will still be there in the next round."""
    hunters, builders, gatherers, artists, inventors, shamans = market[:6]
    return (
        hunters,
        builders,
        gatherers,
        artists,
        inventors,
        shamans,
        hunters + builders + gatherers + artists + inventors + shamans,
        market.stars,
        market.builder_prestige,
        market.discount,
        market.food_icons,
        market.buildings,
    )


TRIBE = (
    *[Input(f"{kind}s", 0, 12) for kind in CHARACTER_TYPES],
    Input("odd artist", 0, 1),
    Input("inventions", 0, 10),
    Input("discount", 0, 10),
    Input("builder prestige", 0, 18),
    Input("stars", 0, 16),
    Input("sets", 0, 3),
    Input("types short of a set", 0, 6),
    Input("appetite", -8, 18),
    _flags("buildings", len(BUILDINGS)),
)
"""Each seat is told these of its own tribe and, by other weights, of each rival's."""


def tribe_inputs(tribe: Totals) -> tuple[int, ...]:
    hunters, builders, gatherers, artists, inventors, shamans, sets = tribe[:7]
    short = (hunters == sets) + (builders == sets) + (gatherers == sets)
    short += (artists == sets) + (inventors == sets) + (shamans == sets)
    return (
        hunters,
        builders,
        gatherers,
        artists,
        inventors,
        shamans,
        artists % 2,
        tribe.inventions.bit_count(),
        tribe.discount,
        tribe.builder_prestige,
        tribe.stars,
        sets,
        short,
        tribe.appetite,
        tribe.buildings,
    )


FOOD = (
    Input("food", 0, 28),
    Input("food at the end", -28, 24),
    Input("food after the next meal", -10, 14),
)
"""Also told of each rival."""


def food_inputs(tribe: Totals, food: int, calendar: Calendar) -> tuple[int, ...]:
    per_hunt = 2 * tribe.hunters if tribe.buildings & HUNT_BONUS else tribe.hunters
    per_paintings = tribe.artists if tribe.buildings & PAINTINGS_FOOD else 0
    bill = max(0, tribe.appetite)
    income = per_hunt * calendar.hunts + per_paintings * calendar.paintings
    after_meal = 0
    if calendar.next & _MEALS:
        after_meal = food - bill
        if calendar.next & _HUNTS:
            after_meal += per_hunt
        if calendar.next & _PAINTINGS:
            after_meal += per_paintings
    return food, food + income - bill * calendar.meals, after_meal


STANDING = (
    Input("slot", 0, MAX_PLAYERS - 1),
    Input("lead in stars", -7, 7),
    Input("lead with two rituals to come", -6, 6),
    Input("lead in the next ritual", -5, 5),
    Input("lead over the last", -5, 5),
    Input("lead over the last in the next ritual", -4, 4),
    Input("new inventions left over", 0, 3),
    Input("new inventions in the deck", 0, 10),
)


def standing_inputs(
    tribe: Totals, slot: int, most: int, fewest: int, market: Totals, calendar: Calendar
) -> tuple[int, ...]:
    """`most` and `fewest` are the stars of the rivals."""
    lead, lead_over_last = tribe.stars - most, tribe.stars - fewest
    ritual_next = calendar.next & _RITUALS
    return (
        slot,
        lead,
        lead if calendar.rituals > 1 else 0,
        lead if ritual_next else 0,
        lead_over_last,
        lead_over_last if ritual_next else 0,
        (market.inventions & ~tribe.inventions).bit_count(),
        (calendar.inventions & ~tribe.inventions).bit_count(),
    )


PRIZES = (
    Input("best prize", 0, 36),
    Input("food after the best prize", -8, 10),
    Input("best prize within reach", 0, 36),
    Input("second prize", 0, 26),
)


def prize_inputs(tribe: Totals, food: int, for_sale: int) -> tuple[int, ...]:
    """A prize is what a building on sale would score for this tribe."""
    best = second = spare = within_reach = 0
    while for_sale:
        building = lowest_bit(for_sale)
        for_sale &= for_sale - 1
        prize = building_score(tribe, building)
        left = food - max(0, COSTS[building] - tribe.discount)
        if prize > best:
            best, second, spare = prize, best, left
        elif prize > second:
            second = prize
        if left >= 0 and prize > within_reach:
            within_reach = prize
    return best, spare, within_reach, second


def _of_rival(group: tuple[Input, ...]) -> tuple[Input, ...]:
    return tuple(item._replace(name=f"rival's {item.name}") for item in group)


RIVAL_TRIBE, RIVAL_FOOD = _of_rival(TRIBE), _of_rival(FOOD)
GROUPS = (CALENDAR, MARKET, TRIBE, RIVAL_TRIBE, FOOD, RIVAL_FOOD, STANDING, PRIZES)
