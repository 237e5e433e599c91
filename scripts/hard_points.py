"""Measure where `hard`'s points come from, for a player's record to be set beside.

python scripts/hard_points.py
"""

from collections import Counter
from random import Random
from time import process_time

import orjson

from mesos.bots import levels
from mesos.resources import ASSETS
from mesos.rules import play, set_up, shuffle
from mesos.rules.cards import SETUPS
from mesos.rules.scoring import score_sheet

SEATS = 60
"""At each size of table."""
SECONDS = 0.01


def mean_points(players):
    """By the cause on the score sheet, with each building's bonus among the buildings."""
    random, totals = Random(players), Counter()
    for _ in range(SEATS // players):
        deal = shuffle(players, random)
        position, _ = set_up("ABCDE"[:players], deal)
        while position.turn is not None:
            position, _ = play(position, deal, levels.hard(position, random, SECONDS, process_time))
        for seat in position.seats:
            for line in score_sheet(position, seat):
                totals["buildings" if line.cause == "bonus" else line.cause] += line.prestige
    return {cause: round(total / SEATS, 1) for cause, total in totals.items()}


if __name__ == "__main__":
    points = {str(players): mean_points(players) for players in SETUPS}
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    (ASSETS / "bots" / "hard_points.json").write_bytes(orjson.dumps(points, option=options))
