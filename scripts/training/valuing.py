"""The compiled evaluation of one round: what each seat could come to hold, and its worth."""

import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple

from mesos.bots.engine import inputs, model
from mesos.bots.engine.evaluation import LIKELY_SLOT, TIE_BREAK
from mesos.bots.engine.inputs import Calendar
from mesos.bots.engine.model import NO_CARDS, Totals
from mesos.rules.cards import MAX_PLAYERS, ROUNDS, TILES
from training import layout
from training.layout import FACES, MAX_ROWS, UNITS, add_rows, compiled, output, select_rows

MAX_CARDS = 32
MAX_HOLDINGS = 8192
TOTALS, CALENDAR_FIELDS = len(Totals._fields), len(Calendar._fields)
NOT_TRIED, UNAFFORDABLE = -1, -2
"""In place of the number of a holding."""
TILE_FOOD = np.array([tile.food for tile in TILES.values()])

HOLDING = np.dtype(
    [
        ("own", "f4", UNITS),
        ("rival", "f4", UNITS),
        ("totals", "i8", TOTALS),
        ("seat", "i8"),
        ("food", "i8"),
        ("prestige", "i8"),
        ("points", "i8"),
        ("guess", "f8"),
        ("has_rival", "i8"),
        ("after", "i2", MAX_CARDS),
    ]
)
"""A seat's cards and food at some point of the round. `after` leads on, by the card taken next."""

TABLE = np.dtype(
    [
        ("common", "f4", UNITS),
        ("sums", "f4", UNITS),
        ("shared", "f4", UNITS),
        ("backdrop", "f4", (MAX_PLAYERS, UNITS)),
        ("as_rival", "f4", (MAX_PLAYERS, UNITS)),
        ("rows", "i2", MAX_ROWS),
        *[(name, "i8") for name in ("players", "holdings", "cards", "events", "penalty")],
        *[(name, "i8") for name in ("upper", "lower", "characters", "staying")],
        ("card", "i8", MAX_CARDS),
        ("due", "i8", MAX_CARDS),
        ("calendar", "i8", CALENDAR_FIELDS),
        ("undrawn", "i8", TOTALS),
        ("market", "i8", TOTALS),
        *[(name, "i8", MAX_PLAYERS) for name in ("rewards", "most", "fewest", "food", "prestige")],
        ("liked", "i8", MAX_PLAYERS),
        ("worths", "f8", MAX_PLAYERS),
        ("leads", "f8", (len(TILES), len(TILES), 2)),
        ("careful", "i8", (len(TILES), len(TILES))),
        ("harm", "f8", (MAX_PLAYERS, 16)),
    ]
)
"""The round being played, and room to work in. Sets of cards are bits, by their place in `card`."""

DRAFT = np.dtype([("holding", "i8", MAX_PLAYERS), ("tile", "i8", MAX_PLAYERS), ("left", "i8")])
"""One way in which the round might go: each seat's holding and tile, and the cards left."""


@compiled
def totals_of(array):
    return Totals(*to_fixed_tuple(array, TOTALS))


@compiled
def calendar_of(table):
    return Calendar(*to_fixed_tuple(table.calendar, CALENDAR_FIELDS))


@compiled
def store(array, values):
    for index, value in enumerate(values):
        array[index] = value


@compiled
def fill(sums, source):
    for unit in range(UNITS):
        sums[unit] = source[unit]


@compiled
def encode_tribe(weights, table, group, tribe, sums):
    sums[:] = 0
    add_rows(
        weights, table.rows, select_rows(group, inputs.tribe_inputs(tribe), table.rows, 0), sums
    )


@compiled
def market_of(table, left):
    market, left = NO_CARDS, left & table.staying
    while left:
        market = model.plus(market, FACES[table.card[model.lowest_bit(left)]])
        left &= left - 1
    return market


@compiled
def rivals_stars(table, holdings, draft, seat):
    most, fewest = 0, 99
    for rival in range(table.players):
        if rival != seat:
            stars = totals_of(holdings[draft.holding[rival]].totals).stars
            most, fewest = max(most, stars), min(fewest, stars)
    return most, fewest


@compiled
def slot_of(table, draft, seat):
    slot = 0
    for rival in range(table.players):
        slot += draft.tile[rival] < draft.tile[seat]
    return slot


@compiled
def after_events(table, tribe, food, most, fewest):
    prestige = 0
    for index in range(table.events):
        food, won = model.after_event(tribe, food, FACES[table.due[index]], most, fewest)
        prestige += won
    return food, prestige


@compiled
def own_rows(table, tribe, food, slot, most, fewest, market, rows, count):
    calendar = calendar_of(table)
    count = select_rows(layout.FOOD, inputs.food_inputs(tribe, food, calendar), rows, count)
    standing = inputs.standing_inputs(tribe, slot, most, fewest, market, calendar)
    count = select_rows(layout.STANDING, standing, rows, count)
    return select_rows(
        layout.PRIZES, inputs.prize_inputs(tribe, food, market.buildings), rows, count
    )


@compiled
def guess(weights, table, holding, most, fewest):
    """A holding's worth if nobody took another card, against rivals with these stars."""
    tribe = totals_of(holding.totals)
    food, won = after_events(table, tribe, holding.food, most, fewest)
    points = holding.prestige + won + holding.points
    if calendar_of(table).round == ROUNDS:
        return points + TIE_BREAK * food
    sums, own, backdrop = table.sums, holding.own, table.backdrop[holding.seat]
    for unit in range(UNITS):
        sums[unit] = own[unit] + backdrop[unit]
    market = totals_of(table.market)
    count = own_rows(table, tribe, food, LIKELY_SLOT, most, fewest, market, table.rows, 0)
    add_rows(weights, table.rows, count, sums)
    return points + output(sums)


@compiled
def harm_to_rivals(weights, table, holdings, seat, stars):
    """What a seat's new stars cost its average rival. The first holdings are the seats' own."""
    total = 0.0
    for rival in range(table.players):
        if rival != seat:
            most = fewest = stars
            for other in range(table.players):
                if other != seat and other != rival:
                    theirs = totals_of(holdings[other].totals).stars
                    most, fewest = max(most, theirs), min(fewest, theirs)
            total += holdings[rival].guess - guess(weights, table, holdings[rival], most, fewest)
    return total / (table.players - 1)


@compiled
def new_holding(weights, table, holdings, seat, tribe, food, prestige):
    number = table.holdings
    table.holdings += 1
    holding, calendar = holdings[number], calendar_of(table)
    store(holding.totals, tribe)
    holding.seat, holding.food, holding.prestige, holding.has_rival = seat, food, prestige, 0
    holding.points = inputs.plain_points(tribe, calendar)
    holding.after[:] = NOT_TRIED
    if calendar.round < ROUNDS:
        encode_tribe(weights, table, layout.TRIBE, tribe, holding.own)
    holding.guess = guess(weights, table, holding, table.most[seat], table.fewest[seat])
    new_stars = tribe.stars - totals_of(holdings[seat].totals).stars
    if new_stars:
        if table.harm[seat, new_stars] == 0:
            table.harm[seat, new_stars] = harm_to_rivals(
                weights, table, holdings, seat, tribe.stars
            )
        holding.guess += table.harm[seat, new_stars]
    return number


@compiled
def after_taking(weights, table, holdings, number, card):
    """The number of the holding with one more card, or `UNAFFORDABLE`."""
    holding = holdings[number]
    if holding.after[card] == NOT_TRIED:
        face, before = FACES[table.card[card]], totals_of(holding.totals)
        tribe = model.plus(before, face)
        food = holding.food + model.food_from(face, before, tribe)
        holding.after[card] = UNAFFORDABLE
        if food >= 0 and table.holdings < MAX_HOLDINGS:
            holding.after[card] = new_holding(
                weights, table, holdings, holding.seat, tribe, food, holding.prestige
            )
    return np.int64(holding.after[card])


@compiled
def evaluate(weights, table, holdings, draft):
    """End the round, and set each seat's `food`, `prestige` and `worths` in the table."""
    calendar, shared, sums = calendar_of(table), table.shared, table.sums
    for seat in range(table.players):
        holding = holdings[draft.holding[seat]]
        tribe, reward = totals_of(holding.totals), table.rewards[slot_of(table, draft, seat)]
        food = holding.food + TILE_FOOD[draft.tile[seat]]
        food, lost = model.after_slot(tribe, food, reward, table.penalty)
        most, fewest = rivals_stars(table, holdings, draft, seat)
        table.food[seat], won = after_events(table, tribe, food, most, fewest)
        table.prestige[seat] = holding.prestige + lost + won
        table.worths[seat] = table.prestige[seat] + holding.points
        if calendar.round == ROUNDS:
            table.worths[seat] += TIE_BREAK * table.food[seat]
    if calendar.round == ROUNDS:
        return
    market = market_of(table, draft.left)
    fill(shared, table.common)
    count = select_rows(layout.MARKET, inputs.market_inputs(market), table.rows, 0)
    add_rows(weights, table.rows, count, shared)
    for seat in range(table.players):
        holding, as_rival = holdings[draft.holding[seat]], table.as_rival[seat]
        tribe = totals_of(holding.totals)
        if not holding.has_rival:
            encode_tribe(weights, table, layout.RIVAL_TRIBE, tribe, holding.rival)
            holding.has_rival = 1
        fill(as_rival, holding.rival)
        values = inputs.food_inputs(tribe, table.food[seat], calendar)
        add_rows(
            weights, table.rows, select_rows(layout.RIVAL_FOOD, values, table.rows, 0), as_rival
        )
        for unit in range(UNITS):
            shared[unit] += as_rival[unit]
    for seat in range(table.players):
        holding, as_rival = holdings[draft.holding[seat]], table.as_rival[seat]
        own, tribe, slot = holding.own, totals_of(holding.totals), slot_of(table, draft, seat)
        for unit in range(UNITS):
            sums[unit] = shared[unit] - as_rival[unit] + own[unit]
        most, fewest = rivals_stars(table, holdings, draft, seat)
        count = own_rows(table, tribe, table.food[seat], slot, most, fewest, market, table.rows, 0)
        add_rows(weights, table.rows, count, sums)
        table.worths[seat] += output(sums)


@compiled
def describe(table, holdings, draft, seat, rows):
    """Write all the rows of a seat's inputs for a draft just evaluated, and return how many."""
    calendar, market = calendar_of(table), market_of(table, draft.left)
    values = inputs.calendar_inputs(calendar, totals_of(table.undrawn))
    count = select_rows(layout.CALENDAR, values, rows, 0)
    count = select_rows(layout.MARKET, inputs.market_inputs(market), rows, count)
    for other in range(table.players):
        tribe, food = totals_of(holdings[draft.holding[other]].totals), table.food[other]
        if other == seat:
            count = select_rows(layout.TRIBE, inputs.tribe_inputs(tribe), rows, count)
            most, fewest = rivals_stars(table, holdings, draft, seat)
            slot = slot_of(table, draft, seat)
            count = own_rows(table, tribe, food, slot, most, fewest, market, rows, count)
        else:
            count = select_rows(layout.RIVAL_TRIBE, inputs.tribe_inputs(tribe), rows, count)
            food_values = inputs.food_inputs(tribe, food, calendar)
            count = select_rows(layout.RIVAL_FOOD, food_values, rows, count)
    return count
