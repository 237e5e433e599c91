"""The review of a game: what each move gave away, and everyone's chance of winning after it.

Each move is judged on its position alone, so on nothing that the players could not know.
"""

from collections.abc import Iterator

from attrs import frozen

from mesos.bots import analysis
from mesos.bots.engine.chances import winning_chances
from mesos.bots.engine.deliberation import settle
from mesos.rules import SKIP, Position, Record, apply_move
from mesos.rules.guided import has_guided_deal
from mesos.rules.record import steps_of

_LEAST_COST = 0.01
"""Of a move that a second, closer look finds as good as the one that a hint would give."""


@frozen(kw_only=True)
class Turn:
    """One move of a game, with all that its review needs. It can be sent to another process."""

    number: int
    """From 1. `replay(record)[number - 1].position` is where the move was made."""
    position: Position
    move: str
    resigned: frozenset[int] = frozenset()
    """The seats that are known by now to have resigned."""
    guided: bool = False
    """Whether the game has the guided deal."""


@frozen(kw_only=True)
class MoveReview:
    number: int
    seat: int
    move: str
    best: str
    """What a hint gives in the position, or the move itself if that comes to the same."""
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
    guided = has_guided_deal(record)
    return [
        Turn(
            number=number,
            position=position,
            move=move,
            guided=guided,
            resigned=frozenset(seat for seat, first in out_from.items() if first <= number),
        )
        for number, (position, move) in played
    ]


def review_move(turn: Turn, seconds: float | None = None) -> MoveReview:
    """The same turn and thinking time always give the same review."""
    position, move, seat = turn.position, turn.move, turn.position.turn
    assert seat is not None
    after, _ = apply_move(position, move)
    best, advised = analysis.best_line(position, seconds, turn.guided)
    if move == SKIP:
        lines = {best: advised, SKIP: settle(after, seat)}
    else:
        lines = analysis.compare(position, list(dict.fromkeys([best, move])), seconds)
    cost = lines[best].lead - lines[move].lead
    if cost == 0 and move != SKIP:
        best = move
    return MoveReview(
        number=turn.number,
        seat=seat,
        move=move,
        best=best,
        cost=0.0 if best == move else max(_LEAST_COST, round(cost, 2)),
        chances=winning_chances(after, lines[move].worths, turn.resigned),
        best_end=lines[move].end if best == move else advised.end,
    )


def review_game(record: Record, seconds: float | None = None) -> Iterator[MoveReview]:
    """Move by move. `seconds` is the thinking time for each."""
    return (review_move(turn, seconds) for turn in turns(record))
