"""Spending a thinking time: first on this round, then on the next, over sampled deals."""

from collections.abc import Callable
from contextlib import suppress
from math import inf, sqrt
from random import Random

from mesos.bots.engine.evaluation import Evaluator, kind_of
from mesos.bots.engine.search import Line, OutOfTime, RoundSearch, distinct_moves
from mesos.rules import Position, apply_move, imagine_deal, refill
from mesos.rules.cards import ROUNDS

WIDTHS = (3, 5, 12)
"""This round is searched at each in turn, while there is time, after a first look at width 1."""
ROUND_SHARE = 0.4
"""Of the thinking time."""
NEXT_WIDTH = 2
CONTENDERS = 5.0
"""A move is tried over sampled deals if this round leaves it within so many points of the best."""
PRIOR_DEALS = 4
"""The evaluation at the end of this round counts for as much as so many deals."""
CUT = 7.0
"""A move drops out when it trails by so many points, over the root of the number of deals."""
ENOUGH_DEALS = 300


def deliberate(
    position: Position,
    random: Random,
    seconds: float,
    clock: Callable[[], float],
    keep: str | None = None,
) -> dict[str, Line]:
    """The best move first, then any that were still close to it, and `keep` however it did."""
    return _Deliberation(position, clock, keep).run(random, seconds)


class _Deliberation:
    def __init__(self, position: Position, clock: Callable[[], float], keep: str | None) -> None:
        assert position.turn is not None
        self._position, self._seat, self._keep = position, position.turn, keep
        self._clock, self._start, self._deadline = clock, clock(), inf
        self._evaluator = Evaluator(position)

    def run(self, random: Random, seconds: float) -> dict[str, Line]:
        moves = distinct_moves(self._evaluator, self._position)
        if self._keep is not None and self._keep not in moves:
            moves.append(self._keep)
        lines = self._search_round(moves, width=1)
        last_round = self._position.round == ROUNDS
        self._deadline = self._start + seconds * (1 if last_round else ROUND_SHARE)
        with suppress(OutOfTime):
            for width in WIDTHS if len(moves) > 1 else ():
                lines = self._search_round(list(lines), width)
        self._deadline = self._start + seconds
        lines = self._contenders(lines)
        return lines if last_round else self._race(lines, random)

    def _expired(self) -> bool:
        return self._clock() > self._deadline

    def _search_round(self, moves: list[str], width: int) -> dict[str, Line]:
        search = RoundSearch(self._evaluator, self._seat, width, self._expired)
        lines, best = {}, -inf
        for move in moves:
            floor = -inf if move == self._keep else best - CONTENDERS
            lines[move] = search.best_line(apply_move(self._position, move)[0], floor)
            best = max(best, lines[move].lead)
        return _best_first(lines)

    def _contenders(self, lines: dict[str, Line]) -> dict[str, Line]:
        """Of several moves that lead to the same end of the round, one is enough."""
        floor = max(line.lead for line in lines.values()) - CONTENDERS
        contenders, ends = {}, set()
        for move, line in lines.items():
            end = line.end
            tribes = [kind_of(tribe.cards) for tribe in end.tribes]
            key = (*tribes, *end.food, *end.order, kind_of(end.upper))
            if move == self._keep or (line.lead > floor and key not in ends):
                contenders[move] = line
                ends.add(key)
        return contenders

    def _race(self, lines: dict[str, Line], random: Random) -> dict[str, Line]:
        """Play the next round after each move, on the same deals, until one is left."""
        deals = PRIOR_DEALS
        totals = {move: line.lead * deals for move, line in lines.items()}
        with suppress(OutOfTime):
            while len(totals) > 1 and deals < ENOUGH_DEALS:
                deal = imagine_deal(self._position, random)
                totals = {
                    move: total + self._next_round(refill(lines[move].end, deal)[0])
                    for move, total in totals.items()
                }
                deals += 1
                floor = max(totals.values()) - CUT * sqrt(deals)
                totals = {
                    m: total for m, total in totals.items() if total > floor or m == self._keep
                }
        return _best_first({m: Line(total / deals, lines[m].end) for m, total in totals.items()})

    def _next_round(self, position: Position) -> float:
        evaluator = Evaluator(position, self._evaluator.memory)
        return (
            RoundSearch(evaluator, self._seat, NEXT_WIDTH, self._expired).best_line(position).lead
        )


def _best_first(lines: dict[str, Line]) -> dict[str, Line]:
    return dict(sorted(lines.items(), key=lambda item: -item[1].lead))
