"""The review of a game: what each move gave away, and everyone's chance of winning after it.

Each move is judged on its position alone, so on nothing that the players could not know. The
chances also take in the moves before it, so they are added afterwards, in the order of play.
"""

from collections.abc import Iterable, Iterator

from attrs import asdict, frozen

from mesos.bots import analysis
from mesos.bots.chances import ChanceEstimator, Worths
from mesos.bots.engine.deliberation import plain_worths, settle, slip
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
    """What can be said of a move from its position alone."""

    number: int
    seat: int
    move: str
    best: str
    """What a hint gives in the position, or the move itself if that comes to the same."""
    cost: float
    """An estimate, in prestige, of the lead over the rivals that the move gave away."""
    slip: float | None
    """The cost of a pick at first sight, by which the estimator judges the player."""
    worths: Worths
    """After the move."""
    best_end: Position
    """The end of the round that the search expects after `best`."""


@frozen(kw_only=True)
class ChartedMove(MoveReview):
    """A move's review, with the chances of winning."""

    chances: tuple[float, ...]
    """Each seat's, after the move. They sum to 1."""
    chance_lost: float
    """How much higher the player's would be, but for the cost of the move."""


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


def slip_in(turn: Turn) -> float | None:
    """What a pick gave away at first sight. None for other moves, which say less about a player."""
    picked = turn.position.phase != "place" and turn.move != SKIP
    return slip(turn.position, turn.move) if picked else None


def review_move(turn: Turn, seconds: float | None = None) -> MoveReview:
    """The same turn and thinking time always give the same review."""
    position, move, seat = turn.position, turn.move, turn.position.turn
    assert seat is not None
    best, advised = analysis.best_line(position, seconds, turn.guided)
    if move == SKIP:
        played = settle(apply_move(position, move)[0], seat)
        lines, plain = {best: advised, SKIP: played}, played.worths
    else:
        # The move is also searched alone, so that the chances do not depend on what was best.
        played = analysis.compare(position, [move], seconds)[move]
        lines, plain = {move: played}, plain_worths(position, move)
        if best != move:
            lines = analysis.compare(position, [best, move], seconds)
    cost = lines[best].lead - lines[move].lead
    if cost == 0 and move != SKIP:
        best = move
    return MoveReview(
        number=turn.number,
        seat=seat,
        move=move,
        best=best,
        cost=0.0 if best == move else max(_LEAST_COST, round(cost, 2)),
        slip=slip_in(turn),
        worths=Worths(played.worths, plain),
        best_end=lines[move].end if best == move else advised.end,
    )


def chart_move(estimator: ChanceEstimator, turn: Turn, review: MoveReview) -> ChartedMove:
    """Call it for each move of a game in order, with the same estimator."""
    seat, (after, _) = review.seat, apply_move(turn.position, turn.move)
    if review.slip is not None:
        estimator.note(seat, review.slip)
    chances = estimator.chances(after, review.worths, turn.resigned)
    # The result of a finished game cannot be changed, so its last move is judged from before.
    judged = turn.position if after.phase == "over" else after
    if_best = estimator.chances(judged, review.worths.with_more(seat, review.cost), turn.resigned)
    lost = max(0.0, if_best[seat] - chances[seat]) if review.cost else 0.0
    return ChartedMove(**asdict(review, recurse=False), chances=chances, chance_lost=lost)


def review_turns(played: Iterable[Turn], seconds: float | None = None) -> Iterator[ChartedMove]:
    """Of a game's turns from the first. `seconds` is the thinking time for each."""
    estimator = ChanceEstimator()
    return (chart_move(estimator, turn, review_move(turn, seconds)) for turn in played)


def review_game(record: Record, seconds: float | None = None) -> Iterator[ChartedMove]:
    return review_turns(turns(record), seconds)
