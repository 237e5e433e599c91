"""Whole games of self-play, and the examples that they give."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numba import njit

from mesos.bots.engine import inputs, model
from mesos.bots.engine.model import NO_CARDS, SUSTENANCE
from mesos.rules import CARDS, TILES
from mesos.rules.cards import CHARACTER_TYPES, ERAS, ROUNDS, SETUPS, era_buildings, piles
from training import layout, rounds, valuing
from training.layout import CARD_NUMBERS, FACES, MAX_ROWS, add_rows, compiled, select_rows
from training.valuing import store, totals_of

ERA_OF = np.array([card.era for card in CARDS.values()])
TYPES = len(CHARACTER_TYPES)
THREADS = 4
"""Fixed, so that a seed gives the same games on any number of cores."""
EXPLORING = 0.25
"""The share of rounds that are played again carelessly, so that the game goes somewhere new."""
CARELESS, SLIGHTLY_CARELESS = 5.0, 1.0
"""By about how many points each option is then misjudged."""
WITH_A_LIKING = 0.2
"""The share of games in whose first rounds one seat favours one type of character.

Some types pay only in numbers, and single careless picks would never find that out.
"""
LAMBDA = 0.3
"""How much a target owes to the rounds after the next."""


def play_games(weights, players, games, random):
    """By game, round and seat: the rows of the inputs, their number, and the output to learn."""
    share = partial(_play_share, weights, players, games // THREADS)
    with ThreadPoolExecutor(THREADS) as pool:
        shares = list(pool.map(share, random.spawn(THREADS)))
    rows, counts, targets = map(np.concatenate, zip(*shares, strict=True))
    # What every tribe gains in an average game need not be learnt.
    return rows, counts, targets - targets.mean(axis=(0, 2), keepdims=True)


def _play_share(weights, players, games, random):
    setup = SETUPS[players]

    def shuffled(cards):
        return random.permuted(np.tile([CARD_NUMBERS[c] for c in cards], (games, 1)), axis=1)

    decks = np.hstack([shuffled(pile) for pile in piles(players)])
    drawn = zip(ERAS, setup.buildings_by_era, strict=True)
    buildings = np.hstack([shuffled(era_buildings(era))[:, :count] for era, count in drawn])
    table = np.zeros(1, valuing.TABLE)
    table["players"], table["penalty"] = players, setup.last_slot_prestige_loss_if_unpaid
    table["rewards"][0, :players] = [*setup.slot_food[: players - 1], -setup.last_slot_food_cost]
    tiles = sum(1 << index for index, tile in enumerate(TILES) if tile in setup.tiles)
    shape = (games, ROUNDS - 1, players)
    rows, counts = np.empty((*shape, MAX_ROWS), "i2"), np.empty(shape, "i2")
    targets = np.empty(shape, "f4")
    room = table, np.empty(valuing.MAX_HOLDINGS, valuing.HOLDING), np.zeros(3, valuing.DRAFT)
    rules = setup.lower_row_at_setup, setup.upper_row, tiles, np.array(setup.starting_food)
    _seed(random.integers(2**31))
    for game in range(games):
        examples = rows[game], counts[game], targets[game]
        _play_game(weights, *room, *rules, decks[game], buildings[game], *examples)
    return rows, counts, targets


@njit
def _seed(seed):
    np.random.seed(seed)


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
def _refill(table, left, deck, top, row, buildings):
    """Deal a row from `deck[top:]`. `left` is the cards that the last round left."""
    era = ERA_OF[deck[top + row - 1]]
    new_era = era > ERA_OF[deck[top - 1]]
    count, was_upper = table.cards, table.upper
    table.cards = table.upper = table.lower = table.characters = 0
    for index in range(count):
        card, upper = table.card[index], was_upper >> index & 1 == 1
        stays = FACES[card].building != 0 and not new_era
        if left >> index & 1 and (upper or stays):
            _lay(table, card, upper and stays)
    for index in range(top, top + row):
        _lay(table, deck[index], upper=top > 0)
    for card in buildings:
        if new_era and ERA_OF[card] == era:
            _lay(table, card, upper=top > 0)


@compiled
def _read_table(weights, table, round_, coming, deck, top, row):
    """Work out the round's events, its calendar and its market. Returns the events to come."""
    era, last = ERA_OF[deck[top - 1]], round_ == ROUNDS
    new_era_next = not last and ERA_OF[deck[top + row - 1]] > era
    table.events = table.staying = next_ = 0
    for meals in (False, True):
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
    calendar, market = (
        inputs.calendar_of(round_, coming, next_, inventions),
        valuing.market_of(table, likely),
    )
    store(table.calendar, calendar)
    store(table.undrawn, undrawn)
    store(table.market, market)
    table.common[:] = 0
    count = select_rows(layout.CALENDAR, inputs.calendar_inputs(calendar, undrawn), table.rows, 0)
    add_rows(weights, table.rows, count, table.common)
    return coming


@compiled
def _seat_players(weights, table, holdings, tribes):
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


@compiled
def _play_round(weights, table, holdings, drafts, order, tiles, noise):
    draft = drafts[0]
    draft.left = 0
    for index in range(table.cards):
        if not FACES[table.card[index]].event:
            draft.left |= 1 << index
    for seat in range(table.players):
        draft.holding[seat] = seat
    rounds.place(weights, table, holdings, drafts, order, tiles, noise)
    rounds.pick(weights, table, holdings, draft, drafts[1], noise)


@njit(nogil=True)
def _play_game(
    weights,
    tables,
    holdings,
    drafts,
    lower,
    row,
    tiles,
    food,
    deck,
    buildings,
    rows,
    counts,
    targets,
):
    table, draft = tables[0], drafts[0]
    players, top, coming = table.players, lower + row, inputs.ALL_EVENTS
    tribes, order = np.zeros((players, valuing.TOTALS), np.int64), np.arange(players)
    best, points = np.empty((ROUNDS, players)), np.empty((ROUNDS, players))
    explored = np.zeros(ROUNDS, np.bool_)
    table.cards = table.upper = table.lower = table.characters = 0
    for card in deck[:top]:
        _lay(table, card, FACES[card].event != 0 or table.lower.bit_count() == lower)
    for card in buildings:
        if ERA_OF[card] == 1:
            _lay(table, card, top > 0)
    for seat in range(players):
        table.food[seat], table.prestige[seat] = food[seat], 0
    liking_rounds = np.random.randint(2, 8) if np.random.random() < WITH_A_LIKING else 0
    fond_seat, liked = np.random.randint(players), np.random.randint(TYPES)
    for index in range(ROUNDS):
        table.liked[:] = rounds.NO_LIKING
        coming = _read_table(weights, table, index + 1, coming, deck, top, row)
        _seat_players(weights, table, holdings, tribes)
        _play_round(weights, table, holdings, drafts, order, tiles, 0.0)
        for seat in range(players):
            best[index, seat] = table.worths[seat]
        if index == ROUNDS - 1:
            break
        if index < liking_rounds:
            explored[index], table.liked[fond_seat] = True, liked
            _play_round(weights, table, holdings, drafts, order, tiles, SLIGHTLY_CARELESS)
        elif np.random.random() < EXPLORING:
            explored[index] = True
            _play_round(weights, table, holdings, drafts, order, tiles, CARELESS)
        for seat in range(players):
            holding = holdings[draft.holding[seat]]
            counts[index, seat] = valuing.describe(table, holdings, draft, seat, rows[index, seat])
            points[index, seat] = table.prestige[seat] + holding.points
            store(tribes[seat], totals_of(holding.totals))
            order[valuing.slot_of(table, draft, seat)] = seat
            targets[index, seat] = table.worths[seat]
        left = draft.left
        for card in range(table.cards):
            if FACES[table.card[card]].event:
                left |= 1 << card
        _refill(table, left, deck, top, row, buildings)
        top += row
    # TD(lambda), which stops at a round that was played carelessly.
    for seat in range(players):
        ahead = best[ROUNDS - 1, seat]
        for index in range(ROUNDS - 2, -1, -1):
            error = ahead - targets[index, seat]
            targets[index, seat] = ahead - points[index, seat]
            ahead = best[index, seat] + (0 if explored[index] else LAMBDA * error)
