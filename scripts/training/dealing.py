"""Laying out a round's cards, and working out what holds for the whole round."""

import numpy as np

from mesos.bots.engine import inputs, model
from mesos.bots.engine.model import NO_CARDS, SUSTENANCE
from mesos.rules import CARDS
from mesos.rules.cards import ERAS, ROUNDS
from training import layout, valuing
from training.layout import FACES, add_rows, compiled, select_rows
from training.valuing import store, totals_of

ERA_OF = np.array([card.era for card in CARDS.values()])


@compiled
def _lay(table, card, upper):
    bit = 1 << table.cards
    table.card[table.cards] = card
    table.cards += 1
    if FACES[card].character >= 0:
        table.characters |= bit
    if upper:
        table.upper |= bit
    else:
        table.lower |= bit


@compiled
def set_up(table, deck, lower_row, top, buildings, food):
    """Lay out `deck[:top]` and the first era's buildings, and give each seat its food."""
    table.cards = table.upper = table.lower = table.characters = 0
    for card in deck[:top]:
        _lay(table, card, FACES[card].event != 0 or table.lower.bit_count() == lower_row)
    for card in buildings:
        if ERA_OF[card] == 1:
            _lay(table, card, True)
    for seat in range(table.players):
        table.food[seat], table.prestige[seat] = food[seat], 0


@compiled
def refill(table, left, deck, top, row, buildings):
    """Deal a row from `deck[top:]`. `left` is the characters and buildings that were not taken."""
    era = ERA_OF[deck[top + row - 1]]
    new_era = era > ERA_OF[deck[top - 1]]
    count, was_upper = table.cards, table.upper
    table.cards = table.upper = table.lower = table.characters = 0
    for index in range(count):
        card, upper = table.card[index], was_upper >> index & 1 == 1
        stays = FACES[card].building != 0 and not new_era
        if (left >> index & 1 or FACES[card].event) and (upper or stays):
            _lay(table, card, upper and stays)
    for index in range(top, top + row):
        _lay(table, deck[index], True)
    for card in buildings:
        if new_era and ERA_OF[card] == era:
            _lay(table, card, True)


@compiled
def read_table(weights, table, round_, coming, deck, top, row):
    """Work out the round's events, its calendar and its market. Returns the events to come."""
    era, last = ERA_OF[deck[top - 1]], round_ == ROUNDS
    new_era_next = not last and ERA_OF[deck[top + row - 1]] > era
    table.events = table.staying = next_ = 0
    for meals in (False, True):  # The order in which events strike.
        for event_era in ERAS:
            for index in range(table.cards):
                card = table.card[index]
                face = FACES[card]
                due = face.event and (last or table.lower >> index & 1)
                if due and (face.event_type == SUSTENANCE) == meals and ERA_OF[card] == event_era:
                    table.due[table.events] = card
                    table.events += 1
                    coming &= ~face.event
    likely = 0
    for index in range(table.cards):
        face, upper = FACES[table.card[index]], table.upper >> index & 1
        if face.event:
            next_ |= face.event & coming
        elif upper or (face.building and not new_era_next):
            table.staying |= 1 << index
            if face.building or index % 2:
                likely |= 1 << index
    undrawn, inventions = NO_CARDS, 0
    for card in deck[top:]:
        inventions |= FACES[card].invention
        if ERA_OF[card] == era:
            undrawn = model.plus(undrawn, FACES[card])
    calendar = inputs.calendar_of(round_, coming, next_, inventions)
    market = valuing.market_of(table, likely)
    store(table.calendar, calendar)
    store(table.undrawn, undrawn)
    store(table.market, market)
    table.common[:] = 0
    count = select_rows(layout.CALENDAR, inputs.calendar_inputs(calendar, undrawn), table.rows, 0)
    add_rows(weights, table.rows, count, table.common)
    return coming


@compiled
def seat_players(weights, table, holdings, tribes):
    """Make the holdings with which the round begins. They have the numbers of the seats."""
    table.holdings = 0
    table.harm[:] = 0
    calendar, rows = valuing.calendar_of(table), table.rows
    for seat in range(table.players):
        count = select_rows(layout.MARKET, inputs.market_inputs(totals_of(table.market)), rows, 0)
        table.most[seat], table.fewest[seat] = 0, 99
        for rival in range(table.players):
            if rival != seat:
                tribe = totals_of(tribes[rival])
                table.most[seat] = max(table.most[seat], tribe.stars)
                table.fewest[seat] = min(table.fewest[seat], tribe.stars)
                count = select_rows(layout.RIVAL_TRIBE, inputs.tribe_inputs(tribe), rows, count)
                food = inputs.food_inputs(tribe, table.food[rival], calendar)
                count = select_rows(layout.RIVAL_FOOD, food, rows, count)
        valuing.fill(table.backdrop[seat], table.common)
        add_rows(weights, rows, count, table.backdrop[seat])
        tribe, prestige = totals_of(tribes[seat]), table.prestige[seat]
        valuing.new_holding(weights, table, holdings, seat, tribe, table.food[seat], prestige)
