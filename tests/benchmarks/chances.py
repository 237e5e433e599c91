"""How well the review's winning chances are calibrated, on records such as the arena saves.

python -m tests.benchmarks.chances FOLDER... [--seconds S] [--every N] [--fit]
"""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

from mesos.bots.engine import chances
from mesos.bots.review import review_move, turns
from mesos.protocol.records import read_record
from mesos.rules import replay, standings

BINS = 10


def forecasts(record, seconds, every, random):
    """For one move in `every`: the position after it, the chances, and the shares of the win."""
    steps = replay(record)
    won = [place.place == 1 for place in standings(steps[-1].position)]
    shares = [first / sum(won) for first in won]
    for turn in turns(record)[random.randrange(every) :: every]:
        yield steps[turn.number].position, review_move(turn, seconds).chances, shares


def report(label, rows):
    """The gap is between the chances in a tenth of the range and the wins that followed them."""
    bins, errors, blind = defaultdict(list), [], []
    for _, forecast, shares in rows:
        for chance, share in zip(forecast, shares, strict=True):
            bins[min(int(chance * BINS), BINS - 1)].append(chance - share)
            errors.append((chance - share) ** 2)
            blind.append((1 / len(shares) - share) ** 2)
    gap = sum(abs(sum(gaps)) for gaps in bins.values()) / len(errors)
    removed = 1 - fmean(errors) / fmean(blind)
    print(
        f"{label}: {len(rows)} moves, off by {100 * gap:.1f} points, {removed:.0%} of error removed"
    )


def fit(players, rows):
    """The spreads with the least squared error. A new spread raises each chance to a power."""

    def variance(spreads, position):
        return spreads[0] + spreads[1] * chances.rounds_to_play(position)

    def error(spreads):
        total = 0
        for position, forecast, shares in rows:
            power = (
                variance(chances.SPREADS[players], position) / variance(spreads, position)
            ) ** 0.5
            raised = [chance**power for chance in forecast]
            total += sum((r / sum(raised) - s) ** 2 for r, s in zip(raised, shares, strict=True))
        return total

    grid = [(always, each) for always in (1, 2, 4, 8, 12) for each in range(4, 41, 2)]
    print(f"{players} players: the best spreads are {min(grid, key=error)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--seconds", type=float, help="as for mesos review")
    parser.add_argument("--every", type=int, default=1, help="review one move in so many")
    parser.add_argument("--fit", action="store_true", help="also find the best SPREADS")
    options, by_size, random = parser.parse_args(), defaultdict(list), Random(0)
    for folder in options.folders:
        records = [read_record(path) for path in sorted(folder.glob("*.json"))]
        rows = [
            row for r in records for row in forecasts(r, options.seconds, options.every, random)
        ]
        report(f"{folder.name}, {len(records)} games", rows)
        by_size[len(records[0].players)] += rows
    for players, rows in sorted(by_size.items()):
        report(f"{players} players", rows)
        if options.fit:
            fit(players, rows)
    report("All", [row for rows in by_size.values() for row in rows])
