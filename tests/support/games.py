"""Whole games for any test that needs one."""

from pathlib import Path
from random import Random

import orjson

from mesos.rules import SKIP, Record, legal_moves, play, set_up, shuffle

NICKNAMES = ("Ada", "Bo", "Cy", "Di", "Ed")

# Games on whose every step two separately written referees agree.
CONFORMANCE = [
    orjson.loads(line)
    for line in (Path(__file__).parents[1] / "data/conformance.jsonl").read_bytes().splitlines()
]


def conformance_record(game):
    record = game["record"]
    return Record(
        format=record["format"],
        players=tuple(record["players"]),
        deck=tuple(record["deck"]),
        buildings=tuple(map(tuple, record["buildings"])),
        moves=tuple(record["moves"]),
    )


def random_record(players, seed, skips=0.0):
    """A whole game of random moves, of which the share `skips` are skipped turns."""
    random = Random(seed)
    deal = shuffle(players, random)
    position, _ = set_up(NICKNAMES[:players], deal)
    moves = []
    while position.phase != "over":
        moves.append(SKIP if random.random() < skips else random.choice(legal_moves(position)))
        position, _ = play(position, deal, moves[-1])
    return Record.of(position.nicknames, deal, tuple(moves))
