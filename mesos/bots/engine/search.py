"""Search to the end of a round, within which nothing is hidden, and on over sampled deals."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from mesos.bots.engine.evaluation import KINDS, Evaluator, kind_of, lead
from mesos.rules import Position, apply_move

_PLANS = 5


class Line(NamedTuple):
    lead: float
    end: Position
    """The end of the round, with the best play that the search found."""


class OutOfTime(Exception):
    pass


def distinct_moves(evaluator: Evaluator, position: Position) -> list[str]:
    """The most promising first, and only one of the cards in a row that play alike."""
    values = evaluator.move_values(position)
    moves = sorted(values, key=values.__getitem__, reverse=True)
    if position.phase == "place":
        return moves
    distinct: dict[tuple[int, bool], str] = {}
    for move in moves:
        distinct.setdefault((KINDS[move], move in position.upper), move)
    return list(distinct.values())


def turn_values(evaluator: Evaluator, position: Position) -> dict[str, float]:
    """The value of each move, with that of the best picks that could follow it in this turn."""
    values = evaluator.move_values(position)
    if position.upper_picks + position.lower_picks < 2:
        return values
    planned = {}
    for move in distinct_moves(evaluator, position)[:_PLANS]:
        after, _ = apply_move(position, move)
        goes_on = after.turn == position.turn and after.phase == "pick"
        planned[move] = values[move] + (
            max(turn_values(evaluator, after).values()) if goes_on else 0
        )
    return planned


class RoundSearch:
    """Alpha-beta on one seat's lead, over the `width` most promising moves at each step.

    A lone rival does its worst. Several have no common cause, so each takes what it likes best.
    """

    def __init__(
        self, evaluator: Evaluator, seat: int, width: int, expired: Callable[[], bool] = bool
    ) -> None:
        self._evaluator, self._seat, self._width, self._expired = evaluator, seat, width, expired

    def best_line(self, position: Position, floor: float = -inf, ceiling: float = inf) -> Line:
        """Beyond the floor or the ceiling, the lead is only a bound. Raises `OutOfTime`."""
        if position.turn is None:
            return Line(
                lead(self._evaluator.worths(position), self._seat, position.round), position
            )
        if self._expired():
            raise OutOfTime
        ours = position.turn == self._seat
        width = self._width if ours or len(position.nicknames) == 2 else 1
        best = Line(-inf if ours else inf, position)
        for after in self._turns(position, width, set()):
            line = self.best_line(after, floor, ceiling)
            if ours and line.lead > best.lead:
                best, floor = line, max(floor, line.lead)
            elif not ours and line.lead < best.lead:
                best, ceiling = line, min(ceiling, line.lead)
            if floor >= ceiling:
                break
        return best

    def _turns(self, position: Position, width: int, seen: set[object]) -> Iterator[Position]:
        """The positions after a whole turn. The same cards in another order count once."""
        for move in distinct_moves(self._evaluator, position)[:width]:
            after, _ = apply_move(position, move)
            if position.phase == "place":
                yield after
                continue
            rows = kind_of(after.upper), kind_of(after.lower)
            key = (*rows, after.turn, after.phase, *after.food, *after.prestige)
            if key not in seen:
                seen.add(key)
                if after.turn == position.turn:
                    yield from self._turns(after, width, seen)
                else:
                    yield after
