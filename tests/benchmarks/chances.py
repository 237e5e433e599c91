"""How well the review's winning chances are calibrated, on records such as the arena saves.

python -m tests.benchmarks.chances FOLDER... [--seconds S] [--every N] [--fit]
"""

import argparse
from collections import defaultdict
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, variance

from mesos.bots.engine.chances import doubt_left
from mesos.bots.engine.deliberation import settle
from mesos.bots.review import review_move, turns
from mesos.protocol.records import read_record
from mesos.rules import apply_move, replay, standings

BINS = 10


def forecasts(record, seconds, every, random):
    """For one move in `every`: the chances after it, and the shares of the win."""
    won = [place.place == 1 for place in standings(replay(record)[-1].position)]
    shares = [first / sum(won) for first in won]
    for turn in turns(record)[random.randrange(every) :: every]:
        yield review_move(turn, seconds).chances, shares


def report(label, rows):
    """The gap is between the chances in a tenth of the range and the wins that followed them."""
    bins, errors, blind = defaultdict(list), [], []
    for forecast, shares in rows:
        for chance, share in zip(forecast, shares, strict=True):
            bins[min(int(chance * BINS), BINS - 1)].append(chance - share)
            errors.append((chance - share) ** 2)
            blind.append((1 / len(shares) - share) ** 2)
    gap = sum(abs(sum(gaps)) for gaps in bins.values()) / len(errors)
    removed = 1 - fmean(errors) / fmean(blind)
    print(
        f"{label}: {len(rows)} moves, off by {100 * gap:.1f} points, {removed:.0%} of error removed"
    )


def fit(records):
    """The doubt that matches how far final scores fall from the worths at the end of each round."""
    surprises = []
    for record in records:
        steps = replay(record)
        final = steps[-1].position.prestige
        for step, move in zip(steps, record.moves, strict=False):
            after, _ = apply_move(step.position, move)
            if after.phase == "refill":
                misses = [s - w for s, w in zip(final, settle(after, 0).worths, strict=True)]
                surprises.append(variance(misses) / doubt_left(after) ** 2)
    # The logistic curve that is nearest to the normal one, for the difference of two seats.
    return sqrt(2 * fmean(surprises)) / 1.7


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--seconds", type=float, help="as for mesos review")
    parser.add_argument("--every", type=int, default=1, help="review one move in so many")
    parser.add_argument(
        "--fit", action="store_true", help="find the DOUBTS for these games instead"
    )
    options, everything, random = parser.parse_args(), [], Random(0)
    for folder in options.folders:
        records = [read_record(path) for path in sorted(folder.glob("*.json"))]
        label = f"{folder.name}, {len(records)} games"
        if options.fit:
            print(f"{label}: doubt {fit(records):.1f}")
            continue
        rows = [
            row for r in records for row in forecasts(r, options.seconds, options.every, random)
        ]
        report(label, rows)
        everything += rows
    if everything:
        report("All", everything)
