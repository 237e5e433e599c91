"""The review of a game: what each move gave away, and everyone's chance of winning after it.

Each move is judged on its position alone, so on nothing that the players could not know.
"""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from time import process_time

from attrs import frozen

from mesos.bots.engine.chances import winning_chances
from mesos.bots.engine.deliberation import deliberate, settle
from mesos.rules import SKIP, Position, Record, apply_move
from mesos.rules.record import steps_of

_SECONDS_AT_A_TABLE = 0.2
"""Divided by the number of players, it gives a whole game about six seconds."""
_LEAST_SECONDS = 0.001
"""Times the square of the players. With less, a move may be judged before it is answered."""
_STEP_SECONDS = 70e-6
"""What one step of the search takes for each player, on the machine of our benchmarks."""
_SLOWEST = 2
"""On a machine more than so many times slower, the search is cut short."""


@frozen(kw_only=True)
class Turn:
    """One move of a game, with all that its review needs. It can be sent to another process."""

    number: int
    """From 1. `replay(record)[number - 1].position` is where the move was made."""
    position: Position
    move: str
    resigned: frozenset[int] = frozenset()
    """The seats that are known by now to have resigned."""


@frozen(kw_only=True)
class MoveReview:
    number: int
    seat: int
    move: str
    best: str
    """The move itself, if nothing better was found."""
    cost: float
    """An estimate, in prestige, of the lead over the rivals that the move gave away."""
    chances: tuple[float, ...]
    """Each seat's chance of winning after the move. They sum to 1."""
    best_end: Position
    """The end of the round that the search expects after `best`."""


def turns(record: Record) -> list[Turn]:
    """Every move of a record that `replay` has accepted."""
    positions = [step.position for step in steps_of(record)]
    played = list(enumerate(zip(positions, record.moves, strict=False), 1))
    # A record does not say when a seat resigned, but from then on all its turns are skipped.
    out_from: dict[int, int] = {}
    for number, (position, move) in played:
        if position.turn is not None and position.turn in record.resigned:
            if move == SKIP:
                out_from.setdefault(position.turn, number)
            else:
                out_from.pop(position.turn, None)
    return [
        Turn(
            number=number,
            position=position,
            move=move,
            resigned=frozenset(seat for seat, first in out_from.items() if first <= number),
        )
        for number, (position, move) in played
    ]


def review_move(turn: Turn, seconds: float | None = None) -> MoveReview:
    """The same turn and thinking time give the same review, unless the machine is very slow."""
    position, move, seat = turn.position, turn.move, turn.position.turn
    assert seat is not None
    players = len(position.seats)
    if seconds is None:
        seconds = _SECONDS_AT_A_TABLE / players
    seconds = max(seconds, _LEAST_SECONDS * players**2)
    after, _ = apply_move(position, move)
    keep = None if move == SKIP else move
    lines = deliberate(position, Random(0), seconds, _steady_clock(players), keep)
    best = next(iter(lines))
    played = settle(after, seat) if keep is None else lines[move]
    cost = round(max(0.0, lines[best].lead - played.lead), 2)
    if cost == 0 and keep is not None:
        best = move
    return MoveReview(
        number=turn.number,
        seat=seat,
        move=move,
        best=best,
        cost=cost,
        chances=winning_chances(after, played.worths, turn.resigned),
        best_end=lines[best].end,
    )


def review_game(record: Record, seconds: float | None = None) -> Iterator[MoveReview]:
    """Move by move. `seconds` is the thinking time for each."""
    return (review_move(turn, seconds) for turn in turns(record))


def _steady_clock(players: int) -> Callable[[], float]:
    """Counts the steps of a search as time, so that a busy machine changes nothing."""
    steps, start = count(), process_time()
    return lambda: max(next(steps) * _STEP_SECONDS * players, (process_time() - start) / _SLOWEST)
