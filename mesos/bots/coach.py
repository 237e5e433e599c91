"""A move to make, or one that would have been better, with the facts that say why."""

from attrs import frozen

from mesos.bots.analysis import best_line
from mesos.bots.reasons import Advice, advise
from mesos.bots.review import MoveReview, Turn
from mesos.rules import Position, apply_move


class CoachBusy(Exception):
    """No process was free to give advice in time."""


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


def hint(position: Position, seconds: float | None = None) -> Hint:
    """The move that a review calls best, and why.

    The cards that it expects next are those that later hints will name, if every seat plays as a
    hint would until then.
    """
    seat = position.turn
    move, _ = best_line(position, seconds)
    after, _ = apply_move(position, move)
    while after.turn is not None and (after.turn == seat or seat in after.track.values()):
        after, _ = apply_move(after, best_line(after, seconds)[0])
    return Hint(move=move, advice=advise(position, move, after))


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
