"""From each seat's expected score to its lead, and to its chance of winning."""

from collections.abc import Collection, Sequence
from math import exp, inf, log, sqrt

from mesos.rules import Position, standings
from mesos.rules.cards import ROUNDS

DOUBT_IN_A_ROUND = 3.5
"""In points. Times the root of the rounds left, it is how far behind a rival still counts."""
_PARTS = 4096
"""Of a point."""
DOUBTS = {2: 10.0, 3: 8.0, 4: 7.0, 5: 7.5}
"""By table size: the lead, in points, that multiplies the odds of winning by e as a game begins.

They follow what `tests/benchmarks/chances.py --fit` finds for games among bots of all levels.
"""
_UNFINISHED_ROUND = 0.8
"""Luck has no more part in the round being played, so it counts for less, and only for slips."""


def leads(worths: Sequence[float], round_: int) -> list[float]:
    """Each seat's lead at the end of a round. The nearer the end, the more only the best counts."""
    if len(worths) == 2:
        return [worths[0] - worths[1], worths[1] - worths[0]]
    doubt, best = 1 + DOUBT_IN_A_ROUND * sqrt(ROUNDS - round_), max(worths)
    # The floor keeps a runaway leader's rivals from vanishing in the rounding of the total.
    shares = [exp((worth - best) / doubt) + 1e-12 for worth in worths]
    total, rivals = sum(shares), len(worths) - 1
    # Rounded, since the last digits of `exp`, `log` and `sum` differ from machine to machine.
    return [
        round((worth - best - doubt * log((total - share) / rivals)) * _PARTS) / _PARTS
        for worth, share in zip(worths, shares, strict=True)
    ]


def _doubt_left(position: Position) -> float:
    """The share of a game's doubt that is still to be settled. The late rounds settle the most."""
    to_move = 1 if position.phase == "place" else len(position.track) / len(position.seats)
    played = (position.round - _UNFINISHED_ROUND * to_move) / ROUNDS
    return sqrt(max(1 - played**2, 0.01))


def winning_chances(
    position: Position, worths: Sequence[float], resigned: Collection[int] = ()
) -> tuple[float, ...]:
    """By seat, from the worths that a search of the position found. They sum to 1."""
    if position.phase == "over":
        shares = [float(seat.place == 1) for seat in standings(position, tuple(resigned))]
    else:
        doubt = DOUBTS[len(worths)] * _doubt_left(position)
        playing = {seat: worths[seat] for seat in position.seats if seat not in resigned}
        best = max(playing.values(), default=0)
        shares = [exp((playing.get(seat, -inf) - best) / doubt) for seat in position.seats]
    total = sum(shares)
    return tuple(share / total if total else 1 / len(shares) for share in shares)
