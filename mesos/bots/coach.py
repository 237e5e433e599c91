"""Hints, and the review of a finished game."""

from random import Random

from attrs import frozen

from mesos.bots.levels import move_values
from mesos.rules import SKIP, Position, Record, legal_moves
from mesos.rules.record import steps_of

MISTAKES_SHOWN = 3


@frozen(kw_only=True)
class Hint:
    move: str
    reason: str
    """Whole sentences, which name the move."""


@frozen(kw_only=True)
class Mistake:
    number: int
    """Of the move, from 1. `replay(record)[number - 1].position` is where it was made."""
    round: int
    move: str
    better: str
    cost: float
    """An estimate, in prestige, of the lead over the rivals that the move gave away."""
    reason: str
    """Whole sentences on the better move, which name it."""


@frozen
class Choice:
    number: int
    position: Position
    move: str


def hint(position: Position, random: Random, seconds: float) -> Hint:
    values = move_values(position)
    move = max(values, key=values.__getitem__)
    return Hint(move=move, reason=f"{move} gains the most.")


def choices(record: Record, seat: int) -> list[Choice]:
    """The moves at which a seat had more than one option."""
    return [
        Choice(number, step.position, move)
        for number, (step, move) in enumerate(zip(steps_of(record), record.moves, strict=False), 1)
        if step.position.turn == seat and move != SKIP and len(legal_moves(step.position)) > 1
    ]


def appraise(choice: Choice, random: Random, seconds: float) -> Mistake | None:
    values = move_values(choice.position)
    better = max(values, key=values.__getitem__)
    cost = values[better] - values[choice.move]
    if cost < 1:
        return None
    return Mistake(
        number=choice.number,
        round=choice.position.round,
        move=choice.move,
        better=better,
        cost=cost,
        reason=f"{better} gains the most.",
    )


def costliest(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:MISTAKES_SHOWN]
