"""How good the review's winning chances are, on games that they were not fitted to.

    python -m tests.benchmarks.chances FOLDER [--fit | --ceiling LEVEL --players N]

The games are always the same. The first run plays them, which takes about half an hour, and keeps
them in FOLDER. Empty it after any change to the bots.
"""

import argparse
from copy import deepcopy
from itertools import cycle, islice
from math import exp, log
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from mesos.bots.chances import FITTED, ChanceEstimator, Worths
from mesos.bots.review import turns
from mesos.rules import Position, apply_move, imagine_deal, play, replay, standings
from tests.benchmarks.chance_games import LEVELS, TABLES, bot, load_game

GAMES = {"fit": {2: 100, 3: 25, 4: 20, 5: 8}, "test": {2: 100, 3: 50, 4: 40, 5: 30}}
"""Of each kind of table, by its size."""
BINS = 10
REPEATS = 8
"""How many times `--ceiling` plays on from one move."""


class Sample(NamedTuple):
    """A move of a game, what the estimator knew after it, and who won."""

    position: Position
    move: str
    after: Position
    worths: Worths
    estimator: ChanceEstimator
    shares: list[float]

    def chances(self, figures=FITTED):
        return self.estimator.chances(self.after, self.worths, figures=figures)


def shares_of_the_win(position):
    won = [standing.place == 1 for standing in standings(position)]
    return [first / sum(won) for first in won]


def samples_of(game):
    shares, estimator, samples = (
        shares_of_the_win(replay(game.record)[-1].position),
        ChanceEstimator(),
        [],
    )
    for turn, slip in zip(turns(game.record), game.slips, strict=True):
        if slip is not None:
            estimator.note(turn.position.turn, slip)
        if worths := game.worths.get(turn.number):
            after, _ = apply_move(turn.position, turn.move)
            samples.append(
                Sample(turn.position, turn.move, after, worths, deepcopy(estimator), shares)
            )
    return samples


def games_at(folder, purpose, table, players):
    names = [f"{purpose} {number}" for number in range(GAMES[purpose][players])]
    return [samples_of(load_game(folder, table, players, name)) for name in names]


def squared_error(chances, shares):
    return sum((chance - share) ** 2 for chance, share in zip(chances, shares, strict=True))


def excess_by_bin(game):
    """The chances less the wins that followed, in each tenth of the range of chances."""
    excess = [0.0] * BINS
    for sample in game:
        for chance, share in zip(sample.chances(), sample.shares, strict=True):
            excess[min(int(chance * BINS), BINS - 1)] += (chance - share) / len(sample.shares)
    return [total / len(game) for total in excess]


def gap(excesses):
    return sum(abs(fmean(one_bin)) for one_bin in zip(*excesses, strict=True))


def gap_by_luck(excesses, random):
    """The gap that perfect chances would show: each game's excess could have had either sign."""

    def either_sign(excess):
        return excess if random.random() < 0.5 else [-part for part in excess]

    return fmean(gap(list(map(either_sign, excesses))) for _ in range(100))


def with_interval(values):
    return f"{fmean(values):.1%} ± {1.96 * stdev(values) / len(values) ** 0.5:.1%}"


def report(label, games):
    players, excesses = len(games[0][0].shares), list(map(excess_by_bin, games))
    blind = fmean(squared_error([1 / players] * players, game[0].shares) for game in games)
    errors = [fmean(squared_error(s.chances(), s.shares) for s in game) for game in games]
    print(
        f"{label}: {len(games)} games, off by {100 * gap(excesses):.1f} points "
        f"(luck alone: {100 * gap_by_luck(excesses, Random(0)):.1f}), "
        f"{with_interval([1 - error / blind for error in errors])} of the error removed"
    )


def measure(folder):
    for players in GAMES["test"]:
        by_table = {table: games_at(folder, "test", table, players) for table in TABLES}
        for table, games in by_table.items():
            report(f"{players} {table}", games)
        report(f"All of {players}", [game for games in by_table.values() for game in games])


def fit(folder):
    """Scale one figure at a time, by ever smaller steps, while that makes the winners likelier."""
    tables = [games_at(folder, "fit", table, size) for size in GAMES["fit"] for table in TABLES]
    samples = [sample for games in tables for game in games for sample in game]

    def likelihood(figures):
        return fmean(
            share * log(chance + 1e-5)
            for sample in samples
            for chance, share in zip(sample.chances(figures), sample.shares, strict=True)
            if share
        )

    best, best_likelihood, step = FITTED, likelihood(FITTED), 0.4
    while step > 0.04:
        before = best
        for name in best._fields:
            for factor in exp(step), exp(-step):
                tried = best._replace(**{name: float(f"{getattr(best, name) * factor:.2g}")})
                if (found := likelihood(tried)) > best_likelihood + 1e-5:
                    best, best_likelihood = tried, found
                    break
        if best == before:
            step /= 2
    print(best)


def play_on(sample, level, random):
    deal = imagine_deal(sample.after, random)
    position, _ = play(sample.position, deal, sample.move)
    while position.turn is not None:
        position, _ = play(position, deal, bot(level, position, random))
    return shares_of_the_win(position)


def ceiling(folder, level, players, moves):
    """How much more of the error the true chances would remove, among bots of one level.

    It plays on from each of some moves several times. The squared distance to the mean result,
    less the part that is due to there being so few, is that to the true chances.
    """
    random, distances = Random(0), []
    for game in islice(cycle(games_at(folder, "test", level, players)), moves):
        sample = random.choice(game)
        results = [play_on(sample, level, random) for _ in range(REPEATS)]
        mean = [fmean(of_seat) for of_seat in zip(*results, strict=True)]
        noise = fmean(squared_error(mean, result) for result in results) / (REPEATS - 1)
        distances.append((squared_error(sample.chances(), mean) - noise) / (1 - 1 / players))
    print(f"{players} {level}: the true chances would remove {with_interval(distances)} more")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true", help="find the figures for bots/chances.py")
    parser.add_argument("--ceiling", choices=LEVELS, help="compare with the true chances")
    parser.add_argument(
        "--players", type=int, choices=GAMES["test"], default=4, help="at that table"
    )
    parser.add_argument("--moves", type=int, default=100, help="to play on from")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.fit:
        fit(options.folder)
    elif options.ceiling:
        ceiling(options.folder, options.ceiling, options.players, options.moves)
    else:
        measure(options.folder)


if __name__ == "__main__":
    main()
