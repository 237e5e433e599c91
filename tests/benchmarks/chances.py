"""How good the review's winning chances are, on records such as the arena saves.

python -m tests.benchmarks.chances FOLDER... [--every N] [--fit | --ceiling LEVEL]

Each folder holds games of one table size.
"""

import argparse
from collections import defaultdict
from math import log
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from mesos.bots import analysis, levels
from mesos.bots.engine.chances import DOUBTS, winning_chances
from mesos.bots.review import review_move, turns
from mesos.protocol.records import read_record
from mesos.rules import apply_move, imagine_deal, play, replay, standings

BINS = 10
DOUBTS_TRIED = [tenths / 10 for tenths in range(30, 200, 5)]


def shares_of_the_win(position):
    won = [standing.place == 1 for standing in standings(position)]
    return [first / sum(won) for first in won]


def sampled(records, every, random):
    """One move in `every`, each with the shares of the win that followed."""
    for record in records:
        shares = shares_of_the_win(replay(record)[-1].position)
        for turn in turns(record)[random.randrange(every) :: every]:
            yield turn, shares


def report(label, rows):
    """The gap is between the chances in a tenth of the range and the wins that followed them."""
    bins, errors, blind = defaultdict(list), [], []
    for chances, shares in rows:
        for chance, share in zip(chances, shares, strict=True):
            bins[min(int(chance * BINS), BINS - 1)].append(chance - share)
            errors.append((chance - share) ** 2)
            blind.append((1 / len(shares) - share) ** 2)
    gap = sum(abs(sum(gaps)) for gaps in bins.values()) / len(errors)
    removed = 1 - fmean(errors) / fmean(blind)
    print(f"{label}: {len(rows)} moves, off by {100 * gap:.1f} points, {removed:.1%} removed")


def fit(label, moves):
    """The doubt under which the winners were likeliest."""
    rows = [
        (
            apply_move(turn.position, turn.move)[0],
            analysis.compare(turn.position, [turn.move])[turn.move].worths,
            shares,
        )
        for turn, shares in moves
    ]

    def likelihood(doubt):
        DOUBTS.update(dict.fromkeys(DOUBTS, doubt))
        return sum(
            share * log(chance + 1e-4)
            for after, worths, shares in rows
            for chance, share in zip(winning_chances(after, worths), shares, strict=True)
        )

    print(f"{label}: doubt {max(DOUBTS_TRIED, key=likelihood)}")


def ceiling(label, moves, level, random):
    """The error that perfect chances would remove, in games among bots of one level.

    It follows from how often a second game from the same position has the same winner.
    """
    removed = []
    for turn, shares in moves:
        deal = imagine_deal(apply_move(turn.position, turn.move)[0], random)
        position, _ = play(turn.position, deal, turn.move)
        while position.turn is not None:
            position, _ = play(position, deal, levels.choose(level, position, random))
        same = sum(a * b for a, b in zip(shares, shares_of_the_win(position), strict=True))
        removed.append((same * len(shares) - 1) / (len(shares) - 1))
    reach = 2 * stdev(removed) / len(removed) ** 0.5
    print(f"{label}: {len(removed)} moves, at most {fmean(removed):.0%} removed, ± {reach:.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--every", type=int, default=1, help="look at one move in so many")
    parser.add_argument("--fit", action="store_true", help="find the DOUBTS for these games")
    parser.add_argument("--ceiling", metavar="LEVEL", help="play on from the moves, as that level")
    options, random, by_size = parser.parse_args(), Random(0), defaultdict(list)
    for folder in options.folders:
        records = [read_record(path) for path in sorted(folder.glob("*.json"))]
        label = f"{folder.name}, {len(records)} games"
        moves = list(sampled(records, options.every, random))
        if options.ceiling:
            ceiling(label, moves, options.ceiling, random)
        elif options.fit:
            by_size[len(records[0].players)] += moves
        else:
            rows = [(review_move(turn).chances, shares) for turn, shares in moves]
            report(label, rows)
            by_size[len(records[0].players)] += rows
    for players, rows in sorted(by_size.items()):
        (fit if options.fit else report)(f"All of {players} players", rows)


if __name__ == "__main__":
    main()
