"""The three computer players. Each is given the public position, and returns a legal move."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from time import perf_counter

from mesos.bots.engine.deliberation import best_move
from mesos.bots.engine.network import WEIGHTS, read_networks
from mesos.bots.engine.rounds import open_table
from mesos.bots.engine.search import likely_end
from mesos.rules import Position, legal_moves
from mesos.rules.cards import ROUNDS

HARD_SECONDS = 1.0
PLACING_SECONDS = {2: HARD_SECONDS, 3: 0.8, 4: 0.55, 5: 0.4}
PICKING_SECONDS = {2: HARD_SECONDS, 3: 0.3, 4: 0.2, 5: 0.12}
"""What `hard` takes at a table, by its size, so that a person waits no longer among many bots.

A tile is chosen while the last round's events are shown, and gains more from the time.
"""
NORMAL_ERRORS = {2: 1.0, 3: 0.65, 4: 0.65, 5: 0.75}
"""By about how much prestige it misjudges a move. The same error costs more at a larger table."""
EASY_ERRORS = {2: 10.0, 3: 6.5, 4: 6.0, 5: 6.0}


def _values(position: Position, weights: Path) -> dict[str, float]:
    """A card's worth to the seat to move, or the lead that a tile brings if nobody thinks hard."""
    table, draft = open_table(position, read_networks(weights)[len(position.seats)])
    moves = table.moves(draft)
    if not draft.waiting:
        return moves
    seat = draft.waiting[0]
    return {tile: likely_end(table, table.after(draft, tile)).leads[seat] for tile in moves}


def _misjudge(values: dict[str, float], random: Random, error: float) -> str:
    return max(values, key=lambda move: random.gauss(values[move], error))


def easy(position: Position, random: Random, weights: Path = WEIGHTS) -> str:
    """Has a fair idea of what each card and tile is worth, and often gets it wrong."""
    return _misjudge(_values(position, weights), random, EASY_ERRORS[len(position.seats)])


def normal(position: Position, random: Random, weights: Path = WEIGHTS) -> str:
    """Takes what suits its own tribe, with no search of its rivals' replies."""
    return _misjudge(_values(position, weights), random, NORMAL_ERRORS[len(position.seats)])


def hard(
    position: Position,
    random: Random,
    seconds: float = HARD_SECONDS,
    clock: Callable[[], float] = perf_counter,
    weights: Path = WEIGHTS,
) -> str:
    """Searches for up to `seconds` on the clock, and stops sooner when the choice is clear."""
    return best_move(position, random, seconds, clock, read_networks(weights))


def seconds_at_table(position: Position) -> float:
    """The thinking time of `hard` where people wait for it."""
    decisive = position.phase == "place" or position.round == ROUNDS
    return (PLACING_SECONDS if decisive else PICKING_SECONDS)[len(position.seats)]


def choose(
    kind: str,
    position: Position,
    random: Random,
    seconds: float = HARD_SECONDS,
    clock: Callable[[], float] = perf_counter,
    weights: Path = WEIGHTS,
) -> str:
    """The move of a level, or of "random", which the arena has as a floor."""
    if kind == "hard":
        return hard(position, random, seconds, clock, weights)
    if kind == "random":
        return random.choice(legal_moves(position))
    return (easy if kind == "easy" else normal)(position, random, weights)
