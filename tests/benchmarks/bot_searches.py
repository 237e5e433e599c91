"""Ways to spend a thinking time, each against `normal` on the same deals. `hard` is the best.

python -m tests.benchmarks.bot_searches [--players 2] [--games 100] [--seconds 0.05] [NAME...]
"""

import argparse
from collections import Counter
from contextlib import suppress
from math import log, sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from mesos.bots import levels
from mesos.bots.engine.evaluation import Evaluator, lead
from mesos.bots.engine.search import OutOfTime, RoundSearch, distinct_moves
from mesos.rules import apply_move, imagine_deal, play, refill, set_up, shuffle, standings

EXPLORATION = 6


def finish_round(evaluator, position):
    while position.turn is not None:
        position, _ = apply_move(position, distinct_moves(evaluator, position)[0])
    return position


def playouts(position, random, seconds):
    """Play each of the likeliest moves to the end of the game, on the same sampled deals."""
    deadline, evaluator = process_time() + seconds, Evaluator(position)
    totals = dict.fromkeys(distinct_moves(evaluator, position)[:3], 0)
    while len(totals) > 1 and process_time() < deadline:
        deal = imagine_deal(position, random)
        for move in totals:
            end = finish_round(evaluator, apply_move(position, move)[0])
            while end.phase != "over":
                end, _ = refill(end, deal)
                end = finish_round(Evaluator(end, evaluator.memory), end)
            totals[move] += lead(end.prestige, position.turn, end.round)
    return max(totals, key=totals.get)


def tree(position, random, seconds):
    """Monte Carlo tree search within this round, with playouts to the end of the next."""
    deadline, evaluator = process_time() + seconds, Evaluator(position)
    visits, totals = Counter(), Counter()

    def promise(path):
        if not visits[path]:
            return float("inf")
        bonus = EXPLORATION * sqrt(log(visits[path[:-1]]) / visits[path])
        return totals[path] / visits[path] + bonus

    moves = distinct_moves(evaluator, position)
    while len(moves) > 1 and process_time() < deadline:
        end, path, steps = position, (), []
        while end.turn is not None and (visits[path] or not path):
            path = max(((*path, move) for move in distinct_moves(evaluator, end)[:4]), key=promise)
            steps.append((path, end.turn))
            end, _ = apply_move(end, path[-1])
        end, last_judge = finish_round(evaluator, end), evaluator
        if end.phase != "over":
            end, _ = refill(end, imagine_deal(end, random))
            last_judge = Evaluator(end, evaluator.memory)
            end = finish_round(last_judge, end)
        worths = last_judge.worths(end)
        visits[()] += 1
        for path, seat in steps:
            visits[path] += 1
            totals[path] += lead(worths, seat, end.round)
    return max(moves, key=lambda move: visits[move,])


def this_round(position, random, seconds):
    """Alpha-beta to the end of this round, and no further."""
    deadline, evaluator = process_time() + seconds, Evaluator(position)
    moves = distinct_moves(evaluator, position)
    with suppress(OutOfTime):
        for width in (1, 3, 12):
            search = RoundSearch(evaluator, position.turn, width, lambda: process_time() > deadline)
            moves = sorted(moves, key=lambda m: -search.best_line(apply_move(position, m)[0]).lead)
    return moves[0]


def hard(position, random, seconds):
    return levels.hard(position, random, seconds, process_time)


APPROACHES = {approach.__name__: approach for approach in (playouts, tree, this_round, hard)}


def measure(approach, players, games, seconds):
    wins, margins, start = 0, [], process_time()
    for game in range(games):
        deal, seat, random = shuffle(players, Random(game // players)), game % players, Random(game)
        position, _ = set_up("ABCDE"[:players], deal)
        while position.turn is not None:
            ours = position.turn == seat
            move = approach(position, random, seconds) if ours else levels.normal(position, random)
            position, _ = play(position, deal, move)
        places = [standing.place for standing in standings(position)]
        wins += (places[seat] == 1) / places.count(1)
        own = position.prestige[seat]
        margins.append(own - (sum(position.prestige) - own) / (players - 1))
    print(
        f"{approach.__name__:12} wins {wins / games:4.0%}",
        f"margin {fmean(margins):5.1f} ± {1.96 * stdev(margins) / sqrt(games):.1f}",
        f"{(process_time() - start) / games:.2f} s a game",
        sep="   ",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(APPROACHES))
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.05)
    options = parser.parse_args()
    for name in options.names or APPROACHES:
        measure(APPROACHES[name], options.players, options.games, options.seconds)
