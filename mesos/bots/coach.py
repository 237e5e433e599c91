"""Hints, and the review of a finished game."""

from random import Random
from time import perf_counter

from attrs import frozen

from mesos.bots.engine.deliberation import deliberate
from mesos.bots.reasons import Advice, advise
from mesos.rules import SKIP, Position, Record, legal_moves
from mesos.rules.record import steps_of

MISTAKES_SHOWN = 3
SMALLEST_MISTAKE = 1.5
"""In prestige. Anything less is within the error of the estimate."""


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


@frozen
class Choice:
    number: int
    position: Position
    move: str


def hint(position: Position, random: Random, seconds: float) -> Hint:
    move, line = next(iter(deliberate(position, random, seconds, perf_counter).items()))
    return Hint(move=move, advice=advise(position, move, line.end))


def choices(record: Record, seat: int) -> list[Choice]:
    """The moves at which a seat had more than one option."""
    return [
        Choice(number, step.position, move)
        for number, (step, move) in enumerate(zip(steps_of(record), record.moves, strict=False), 1)
        if step.position.turn == seat and move != SKIP and len(legal_moves(step.position)) > 1
    ]


def appraise(choice: Choice, random: Random, seconds: float) -> Mistake | None:
    """Judged on the position alone, so on nothing that the player could not know."""
    position = choice.position
    lines = deliberate(position, random, seconds, perf_counter, keep=choice.move)
    better, line = next(iter(lines.items()))
    cost = line.lead - lines[choice.move].lead
    if cost < SMALLEST_MISTAKE:
        return None
    return Mistake(
        number=choice.number,
        round=position.round,
        move=choice.move,
        better=better,
        cost=cost,
        advice=advise(position, better, line.end),
    )


def costliest(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:MISTAKES_SHOWN]
