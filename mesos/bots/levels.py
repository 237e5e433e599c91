"""The three computer players. Each is given the public position, and returns a legal move."""

from collections.abc import Callable
from random import Random
from time import perf_counter

from mesos.bots.engine.deliberation import deliberate
from mesos.bots.engine.evaluation import Evaluator
from mesos.bots.engine.search import turn_values
from mesos.rules import Position, legal_moves

HARD_SECONDS = 1.0
EASY_ERROR = 10.0
"""By about how much prestige `easy` misjudges each move."""


def easy(position: Position, random: Random) -> str:
    """Has a fair idea of what each card and tile is worth, and often gets it wrong."""
    values = Evaluator(position).move_values(position)
    return max(values, key=lambda move: random.gauss(values[move], EASY_ERROR))


def normal(position: Position, random: Random) -> str:
    """Plans its own turn by the evaluation, without a search of its rivals' replies."""
    values = turn_values(Evaluator(position), position)
    return max(values, key=values.__getitem__)


def hard(
    position: Position,
    random: Random,
    seconds: float = HARD_SECONDS,
    clock: Callable[[], float] = perf_counter,
) -> str:
    """Searches for up to `seconds` on the clock, and stops sooner when the choice is clear."""
    return next(iter(deliberate(position, random, seconds, clock)))


def choose(
    kind: str,
    position: Position,
    random: Random,
    seconds: float = HARD_SECONDS,
    clock: Callable[[], float] = perf_counter,
) -> str:
    """The move of a level, or of "random", which the arena has as a floor."""
    if kind == "hard":
        return hard(position, random, seconds, clock)
    if kind == "random":
        return random.choice(legal_moves(position))
    return easy(position, random) if kind == "easy" else normal(position, random)
