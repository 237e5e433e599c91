"""A yardstick for the bots: it looks one move ahead, with a tuned estimate of its final score.

It shares no code with `mesos.bots`, and neither was ever trained against the other.

    mesos arena normal "exec:python tests/benchmarks/greedy.py"
    python tests/benchmarks/greedy.py --tune    # goes on tuning WEIGHTS by self-play
"""

import sys
from math import tanh
from random import Random
from statistics import fmean

from mesos.protocol.codec import decode_update
from mesos.protocol.updates import GameStarted, GameUpdate
from mesos.rules import EVENTS, TILES, legal_moves, play, set_up, shuffle
from mesos.rules.legality import takeable
from mesos.rules.moves import take_card
from mesos.rules.position import Draft
from mesos.rules.scoring import tribe_score

# For two players, and for more.
WEIGHTS = [
    {
        "hunts": 0.39,
        "early hunts": 4.68,
        "hunter": 4.44,
        "paintings": 3.14,
        "early paintings": 1.58,
        "odd artist": 3.99,
        "inventor": 1.37,
        "invention": 2.97,
        "discount": 4.72,
        "ritual": 2.19,
        "star": 1.64,
        "food": 1.1,
        "early food": 10.33,
        "appetite": 0.74,
        "early appetite": 3.32,
        "shortfall": 2.42,
        "hunger": -0.09,
        "building": 1.06,
        "extra pick": 14.13,
        "earlier slot": 3.16,
        "crowding": 2.18,
        "lower row": 1.08,
        "denial": 0.53,
    },
    {
        "hunts": 0.84,
        "early hunts": 4.2,
        "hunter": 1.62,
        "paintings": 1.91,
        "early paintings": 2.42,
        "odd artist": 3.38,
        "inventor": 0.73,
        "invention": 11.26,
        "discount": 10.1,
        "ritual": 0.56,
        "star": 0.49,
        "food": 0.3,
        "early food": 1.8,
        "appetite": 0.17,
        "early appetite": 2.83,
        "shortfall": 1.63,
        "hunger": 0.44,
        "building": 2.2,
        "extra pick": 5.32,
        "earlier slot": -0.43,
        "crowding": 1.22,
        "lower row": 1.37,
        "denial": 0.22,
    },
]


def estimator(position, seat, weights):
    """A function from this seat's tribe and food to an estimate of what they will score."""
    coming = [event for event in EVENTS.values() if event.id not in position.discarded]
    hunts = sum(event.type == "hunt" for event in coming)
    meals = [event for event in coming if event.type == "sustenance"]
    in_sight = meals[0].id in position.upper + position.lower
    per_hunter = sum(event.prestige_per_hunter for event in coming)
    per_artist = sum(event.prestige_per_artist for event in coming)
    stakes = sum(event.prestige_gain + event.prestige_loss for event in coming)
    stars = [position.tribes[other].stars for other in position.seats if other != seat]
    rounds = 10 - position.round
    early = (rounds / 9) ** 0.7

    def estimate(tribe, food):
        counts, bill = tribe.counts, tribe.sustenance_bill()
        rank = sum(tanh((tribe.stars - rival) / (0.7 + 2 * early)) for rival in stars) / len(stars)
        appetite = (tribe.characters - tribe.sustenance_discount) * len(meals)
        growth = (
            weights["hunter"] * counts["hunter"]
            + weights["early hunts"] * counts["hunter"] * per_hunter
            + weights["early paintings"] * counts["artist"] * per_artist
            - weights["early appetite"] * appetite
            + weights["inventor"] * counts["inventor"]
            + weights["invention"] * len(tribe.inventions)
            + weights["discount"] * min(tribe.building_discount, 7)
            + weights["star"] * tribe.stars
            + weights["early food"] * food
            + weights["building"] * len(tribe.buildings)
        )
        return (
            tribe_score(tribe)
            + growth * early
            + weights["hunts"] * counts["hunter"] * per_hunter
            + weights["paintings"] * counts["artist"] * per_artist
            + weights["odd artist"] * (counts["artist"] % 2) * min(rounds, 2) / 2
            + weights["ritual"] * stakes * rank
            + weights["food"] * food
            - weights["appetite"] * appetite
            - weights["shortfall"] * max(0, bill * len(meals) - food - counts["hunter"] * hunts)
            - weights["hunger"] * in_sight * max(0, bill - food) * meals[0].prestige_loss_per_unfed
            + weights["extra pick"] * len(tribe.having("extra_upper_pick")) * (rounds + 1)
        )

    return estimate


def gains_for(position, seat, estimate):
    now = estimate(position.tribes[seat], position.food[seat])

    def gain(card):
        if not takeable(position, seat, (card,)):
            return 0
        draft = Draft(position)
        take_card(draft, seat, card)
        return estimate(draft.position.tribes[seat], draft.position.food[seat]) - now

    return gain


def choose(position, weights):
    seat, moves = position.turn, legal_moves(position)
    estimate = estimator(position, seat, weights)
    gain = gains_for(position, seat, estimate)
    if position.phase != "place":
        rival = position.track[sorted(position.track)[1]] if len(position.track) > 1 else None
        if rival is None:
            return max(moves, key=gain)
        denied = gains_for(position, rival, estimator(position, rival, weights))
        return max(moves, key=lambda card: gain(card) + weights["denial"] * denied(card))
    upper, lower = (
        sorted(map(gain, takeable(position, seat, row)), reverse=True)
        for row in (position.upper, position.lower)
    )
    waiting = len(moves) - 3

    def tile_gain(letter):
        tile = TILES[letter]
        ahead = [(TILES[other], 1) for other in position.track if other < letter]
        ahead += [(TILES[other], waiting / (len(moves) - 1)) for other in moves if other < letter]
        upper_gone = weights["crowding"] * sum(t.upper_picks * odds for t, odds in ahead)
        lower_gone = weights["crowding"] * sum(t.lower_picks * odds for t, odds in ahead)
        return (
            best_left(upper, upper_gone, tile.upper_picks)
            + best_left(lower, lower_gone, tile.lower_picks) * weights["lower row"]
            + estimate(position.tribes[seat], position.food[seat] + tile.food)
            - weights["earlier slot"] * sum(odds for _, odds in ahead)
        )

    return max(moves, key=tile_gain)


def best_left(gains, gone, picks):
    """The sum of the best gains, after a number of cards, not always whole, has been taken."""
    whole, part = divmod(max(gone, 0), 1)
    fewer, more = (sum(gains[start : start + picks]) for start in (int(whole), int(whole) + 1))
    return fewer + part * (more - fewer)


def margin(first, second, deal, players):
    """By how much some weights beat others, when they alternate round a table, both ways."""
    total = 0
    for sides in ((first, second), (second, first)):
        position, _ = set_up("ABCDE"[:players], deal)
        while position.turn is not None:
            position, _ = play(position, deal, choose(position, sides[position.turn % 2]))
        ahead = fmean(position.prestige[::2]) - fmean(position.prestige[1::2])
        total += ahead if sides[0] is first else -ahead
    return total / 2


def tune(start, players, steps):
    """Simultaneous perturbation: play two opposite changes against each other, and follow."""
    random, weights = Random(0), dict(start)
    for step in range(steps):
        change = {n: (0.1 + abs(w) / 4) * random.choice((-1, 1)) for n, w in start.items()}
        up, down = ({n: weights[n] + sign * change[n] for n in weights} for sign in (1, -1))
        lead = margin(up, down, shuffle(players, random), players)
        for name in weights:
            weights[name] += 0.0007 * (1 - step / steps) * lead * change[name]
    return {name: round(weight, 2) for name, weight in weights.items()}


def serve():
    seat = None
    for line in sys.stdin.buffer:
        update, _ = decode_update(line)
        if isinstance(update, GameStarted):
            seat = update.seat
        elif isinstance(update, GameUpdate) and update.state.turn == seat:
            print(choose(update.state, WEIGHTS[len(update.state.seats) > 2]), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--tune"]:
        print([tune(WEIGHTS[0], players=2, steps=14000), tune(WEIGHTS[1], players=4, steps=5000)])
    else:
        serve()
