"""Spending a thinking time: first on this round, then on the next, over sampled deals."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from random import Random
from statistics import fmean

from mesos.bots.evaluation import Judge, Memory, kind_of
from mesos.bots.search import Line, OutOfTime, RoundSearch, distinct_moves
from mesos.rules import Position, apply_move, imagine_deal, refill
from mesos.rules.cards import ROUNDS

WIDTHS = (1, 3, 5, 12)
ROUND_SHARE = 0.4
CONTENDERS = 3.0
PRIOR_DEALS = 4
NEXT_WIDTH = 1
ENOUGH_DEALS = 400
CUT = 5.0


def deliberate(position: Position, random: Random, seconds: float, clock: Callable[[], float]):
    start = clock()
    seat, memory = position.turn, Memory()
    judge = Judge(position, memory)
    moves = distinct_moves(judge, position)
    if len(moves) == 1:
        return moves[0]
    deadline = start + seconds * (1 if position.round == ROUNDS else ROUND_SHARE)
    expired = lambda: clock() >= deadline
    lines = {}
    with suppress(OutOfTime):
        for width in WIDTHS:
            search, found, best = RoundSearch(judge, seat, width, expired), {}, -inf
            for move in moves:
                found[move] = search.best_line(apply_move(position, move)[0], best - CONTENDERS)
                best = max(best, found[move].lead)
            lines = found
            moves.sort(key=lambda move: -lines[move].lead)
    if not lines or position.round == ROUNDS or not ENOUGH_DEALS:
        return moves[0]
    deadline = start + seconds
    ends = {}
    for move in moves:
        line = lines[move]
        if line.lead > lines[moves[0]].lead - CONTENDERS:
            end = line.end
            ends.setdefault(
                (
                    *[kind_of(t.cards) for t in end.tribes],
                    *end.food,
                    *end.order,
                    kind_of(end.upper),
                ),
                move,
            )
    totals = {move: lines[move].lead * PRIOR_DEALS for move in ends.values()}
    with suppress(OutOfTime):
        for n in range(1, ENOUGH_DEALS):
            if len(totals) == 1:
                break
            deal = imagine_deal(position, random)
            got = {}
            for move in totals:
                nxt = refill(lines[move].end, deal)[0]
                got[move] = (
                    RoundSearch(Judge(nxt, memory), seat, NEXT_WIDTH, expired).best_line(nxt).lead
                )
            for move in totals:
                totals[move] += got[move]
            best = max(totals.values())
            totals = {m: t for m, t in totals.items() if best - t < CUT * (n + PRIOR_DEALS) ** 0.5}
    return max(totals, key=totals.get)
