"""A move to make, or one that would have been better, with the facts that say why."""

from random import Random
from time import perf_counter

from attrs import frozen

from mesos.bots.engine.deliberation import deliberate
from mesos.bots.reasons import Advice, advise
from mesos.bots.review import MoveReview, Turn
from mesos.rules import Position


@frozen(kw_only=True)
class Hint:
    move: str
    advice: Advice


@frozen(kw_only=True)
class Mistake:
    number: int
    """Of the move, from 1. `replay(record)[number - 1].position` is where it was made."""
    round: int
    move: str
    better: str
    cost: float
    """An estimate, in prestige, of the lead over the rivals that the move gave away."""
    advice: Advice
    """For the better move."""


def hint(position: Position, random: Random, seconds: float) -> Hint:
    move, line = next(iter(deliberate(position, random, seconds, perf_counter).items()))
    return Hint(move=move, advice=advise(position, move, line.end))


def mistake(turn: Turn, review: MoveReview) -> Mistake:
    """A reviewed move that had a better alternative, with the reasons for that."""
    return Mistake(
        number=turn.number,
        round=turn.position.round,
        move=turn.move,
        better=review.best,
        cost=review.cost,
        advice=advise(turn.position, review.best, review.best_end),
    )
