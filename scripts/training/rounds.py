"""How self-play plays a round: each option is played out greedily, and the best is kept."""

import numpy as np

from mesos.bots.engine import model
from mesos.bots.engine.leads import DOUBT_IN_A_ROUND
from mesos.rules.cards import ROUNDS, TILES
from training.layout import FACES, compiled
from training.valuing import after_taking, calendar_of, evaluate, slot_of, totals_of

UPPER_PICKS = np.array([tile.upper_picks for tile in TILES.values()])
LOWER_PICKS = np.array([tile.lower_picks for tile in TILES.values()])
RICHEST_FIRST = np.lexsort((-UPPER_PICKS, -UPPER_PICKS - LOWER_PICKS))
PASS = np.int64(-1)
TILE_COUNT = len(TILES)
LIKING = 12.0
"""The points that a seat adds for a character of the type that it likes."""
NO_LIKING = -2


@compiled
def copy(table, draft, source):
    for seat in range(table.players):
        draft.holding[seat], draft.tile[seat] = source.holding[seat], source.tile[seat]
    draft.left = source.left


@compiled
def lead(table, seat):
    """As `mesos.bots.engine.leads.leads` but for a constant, for the draft just evaluated."""
    if table.players == 2:
        return table.worths[seat] - table.worths[1 - seat]
    doubt, total = 1 + DOUBT_IN_A_ROUND * np.sqrt(ROUNDS - calendar_of(table).round), 0.0
    for rival in range(table.players):
        if rival != seat:
            total += np.exp((table.worths[rival] - table.worths[seat]) / doubt)
    return -doubt * np.log(total)


@compiled
def misjudged(value, noise):
    return value + noise * np.random.randn() if noise else value


@compiled
def turn_of(table, holdings, draft, turn):
    """The seat and its picks. The turn after the last tile's is the extra pick, if there is one.

    Unlike the rules, self-play gives out the slots' food after that pick, when it evaluates.
    """
    for seat in range(table.players):
        if turn < table.players:
            if slot_of(table, draft, seat) == turn:
                return seat, UPPER_PICKS[draft.tile[seat]], LOWER_PICKS[draft.tile[seat]]
        elif totals_of(holdings[draft.holding[seat]].totals).buildings & model.EXTRA_PICK:
            return seat, 1, 0
    return 0, 0, 0


@compiled
def options(table, draft, turn, upper, lower):
    """The cards within reach of some picks, and whether the seat may pass."""
    cards = draft.left & ((table.upper if upper else 0) | (table.lower if lower else 0))
    return cards, turn == table.players or not cards & table.characters


@compiled
def favourite(weights, table, holdings, number, cards, may_pass):
    """The card that leads to the best guess."""
    best, best_guess = PASS, holdings[number].guess if may_pass else -1e9
    while cards:
        card = model.lowest_bit(cards)
        cards &= cards - 1
        after = after_taking(weights, table, holdings, number, card)
        if after >= 0 and holdings[after].guess > best_guess:
            best, best_guess = card, holdings[after].guess
    return best


@compiled
def take(table, holdings, draft, seat, card, upper, lower):
    """Returns the picks that are left."""
    if card == PASS:
        return 0, 0
    draft.holding[seat] = holdings[draft.holding[seat]].after[card]
    draft.left ^= 1 << card
    return (upper - 1, lower) if table.upper >> card & 1 else (upper, lower - 1)


@compiled
def finish_greedily(weights, table, holdings, draft, turn, seat, upper, lower):
    while turn <= table.players:
        while upper + lower:
            cards, may_pass = options(table, draft, turn, upper, lower)
            card = favourite(weights, table, holdings, draft.holding[seat], cards, may_pass)
            upper, lower = take(table, holdings, draft, seat, card, upper, lower)
        turn += 1
        seat, upper, lower = turn_of(table, holdings, draft, turn)
    evaluate(weights, table, holdings, draft)


@compiled
def pick(weights, table, holdings, draft, trial, noise):
    """Make all the round's picks. Each option is misjudged by about `noise` points."""
    for turn in range(table.players + 1):
        seat, upper, lower = turn_of(table, holdings, draft, turn)
        while upper + lower:
            cards, may_pass = options(table, draft, turn, upper, lower)
            number = draft.holding[seat]
            best, best_lead = PASS, -1e9
            for card in range(PASS if may_pass else 0, table.cards):
                if card != PASS and not (
                    cards >> card & 1 and after_taking(weights, table, holdings, number, card) >= 0
                ):
                    continue
                copy(table, trial, draft)
                more_upper, more_lower = take(table, holdings, trial, seat, card, upper, lower)
                finish_greedily(weights, table, holdings, trial, turn, seat, more_upper, more_lower)
                value = misjudged(lead(table, seat), noise)
                if card != PASS and FACES[table.card[card]].character == table.liked[seat]:
                    value += LIKING
                if value > best_lead:
                    best, best_lead = card, value
            upper, lower = take(table, holdings, draft, seat, best, upper, lower)
    evaluate(weights, table, holdings, draft)


@compiled
def try_tiles(weights, table, holdings, drafts, order, slot, choice, answer, free, careful):
    """Play the round out with two more totems placed. Any after them take the richest tiles."""
    draft, seats, first = drafts[1], (order[slot], order[slot + 1]), np.int64(0)
    copy(table, draft, drafts[0])
    draft.tile[seats[0]], draft.tile[seats[1]] = choice, answer
    slot += 2
    for tile in RICHEST_FIRST:
        if slot < table.players and free >> tile & 1 and tile != choice and tile != answer:
            draft.tile[order[slot]] = tile
            slot += 1
    if careful:
        pick(weights, table, holdings, draft, drafts[2], 0.0)
    else:
        seat, upper, lower = turn_of(table, holdings, draft, first)
        finish_greedily(weights, table, holdings, draft, first, seat, upper, lower)
    table.careful[choice, answer] = careful
    table.leads[choice, answer, 0] = lead(table, seats[0])
    table.leads[choice, answer, 1] = lead(table, seats[1])


@compiled
def best_tiles(table, free, noise):
    """The best tile, of those just tried, if the next seat answers it well, and that answer."""
    best, best_answer, best_lead = 0, 0, -1e9
    for choice in range(TILE_COUNT):
        if not free >> choice & 1:
            continue
        reply, reply_lead = 0, -1e9
        for answer in range(TILE_COUNT):
            if free >> answer & 1 and answer != choice:
                theirs = misjudged(table.leads[choice, answer, 1], noise)
                if theirs > reply_lead:
                    reply, reply_lead = answer, theirs
        ours = misjudged(table.leads[choice, reply, 0], noise)
        if ours > best_lead:
            best, best_answer, best_lead = choice, reply, ours
    return best, best_answer


@compiled
def place(weights, table, holdings, drafts, order, free, noise):
    """Place all the totems in `drafts[0]`."""
    for slot in range(table.players - 1):
        room = weights, table, holdings, drafts, order, slot
        for choice in range(TILE_COUNT):
            for answer in range(TILE_COUNT):
                if free >> choice & 1 and free >> answer & 1 and answer != choice:
                    try_tiles(*room, choice, answer, free, np.int64(0))
        choice, answer = best_tiles(table, free, noise)
        # Between two players so much hangs on denying cards that the best pair is played properly.
        while table.players == 2 and not noise and not table.careful[choice, answer]:
            try_tiles(*room, choice, answer, free, np.int64(1))
            choice, answer = best_tiles(table, free, noise)
        drafts[0].tile[order[slot]], drafts[0].tile[order[slot + 1]] = choice, answer
        free ^= 1 << choice
