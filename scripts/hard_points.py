"""Measure where `hard`'s points come from, for a player's record to be set beside.

python scripts/hard_points.py
"""

from collections import Counter
from random import Random
from time import process_time

import orjson

from mesos.bots import levels
from mesos.presentation.player_record import points_by_source
from mesos.resources import ASSETS
from mesos.rules import Record, play, replay, set_up, shuffle
from mesos.rules.cards import SETUPS

SEATS = 60
"""At each size of table."""
SECONDS = 0.01


def mean_points(players):
    random, totals = Random(players), Counter()
    for _ in range(SEATS // players):
        deal, moves = shuffle(players, random), []
        position, _ = set_up("ABCDE"[:players], deal)
        while position.turn is not None:
            moves.append(levels.hard(position, random, SECONDS, process_time))
            position, _ = play(position, deal, moves[-1])
        steps = replay(Record.of(position.nicknames, deal, tuple(moves)))
        for seat in position.seats:
            totals.update(points_by_source(steps, seat))
    return {source: round(total / SEATS, 1) for source, total in totals.items()}


if __name__ == "__main__":
    points = {str(players): mean_points(players) for players in SETUPS}
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    (ASSETS / "bots" / "hard_points.json").write_bytes(orjson.dumps(points, option=options))
