"""The three computer players. Each is given the public position, and returns a legal move."""

from collections.abc import Callable
from random import Random
from time import perf_counter

from mesos.protocol.values import Level
from mesos.rules import Position, apply_move, legal_moves, score
from mesos.rules.foresight import forecasts

HARD_SECONDS = 1.0


def easy(position: Position, random: Random) -> str:
    return random.choice(legal_moves(position))


def move_values(position: Position) -> dict[str, float]:
    seat = position.turn
    assert seat is not None

    def value(move: str) -> float:
        after = apply_move(position, move)[0]
        coming = sum(forecast.outcomes[seat].prestige for forecast in forecasts(after))
        return score(after, seat) + coming + after.food[seat]

    return {move: value(move) for move in legal_moves(position)}


def normal(position: Position, random: Random) -> str:
    values = move_values(position)
    return max(reversed(values), key=values.__getitem__)


def hard(
    position: Position,
    random: Random,
    seconds: float = HARD_SECONDS,
    clock: Callable[[], float] = perf_counter,
) -> str:
    return normal(position, random)


PLAYERS: dict[Level, Callable[[Position, Random], str]] = {
    "easy": easy,
    "normal": normal,
    "hard": hard,
}
