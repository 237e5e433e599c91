"""Whole games of self-play, and the examples that they give."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numba import njit

from mesos.bots.engine import inputs
from mesos.rules import TILES
from mesos.rules.cards import CHARACTER_TYPES, ERAS, ROUNDS, SETUPS, era_buildings, piles
from training import dealing, rounds, valuing
from training.layout import CARD_NUMBERS, FACES, MAX_ROWS, compiled
from training.valuing import store, totals_of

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
    """Takes the network's weights, room to work in, the setup, the deal, and the arrays to fill."""
    table, draft = tables[0], drafts[0]
    players, top, coming = table.players, lower + row, inputs.ALL_EVENTS
    tribes, order = np.zeros((players, valuing.TOTALS), np.int64), np.arange(players)
    best, points = np.empty((ROUNDS, players)), np.empty((ROUNDS, players))
    explored = np.zeros(ROUNDS, np.bool_)
    dealing.set_up(table, deck, lower, top, buildings, food)
    liking_rounds = np.random.randint(2, 8) if np.random.random() < WITH_A_LIKING else 0
    fond_seat, liked = np.random.randint(players), np.random.randint(TYPES)
    for index in range(ROUNDS):
        table.liked[:] = rounds.NO_LIKING
        coming = dealing.read_table(weights, table, index + 1, coming, deck, top, row)
        dealing.seat_players(weights, table, holdings, tribes)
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
        dealing.refill(table, draft.left, deck, top, row, buildings)
        top += row
    _look_back(targets, best, points, explored)


@njit
def _look_back(targets, best, points, explored):
    """Turn each round's worths in `targets` into what the network should have said, by TD(lambda).

    `best` is the worths after careful play, and `points` the part that needs no network. Nothing
    is carried back through a round that was played carelessly.
    """
    for seat in range(targets.shape[1]):
        ahead = best[ROUNDS - 1, seat]
        for index in range(ROUNDS - 2, -1, -1):
            error = ahead - targets[index, seat]
            targets[index, seat] = ahead - points[index, seat]
            ahead = best[index, seat] + (0 if explored[index] else LAMBDA * error)
