"""What a tap on a tile or a card does to the moves that are staged."""

from mesos.client.state.match_state import MatchState
from mesos.client.state.plan import are_alternatives
from mesos.client.turn import Turn
from mesos.protocol.errors import Refusal
from mesos.rules import PASS


def after_tap(turn: Turn, move: str) -> list[str]:
    """The staged moves once this one is tapped. Raises `Refusal` if it cannot be chosen.

    A staged move is put back. Another is added or, failing that, takes the place of a staged one.
    """
    match = turn.at_turn()
    staged = match.staged
    if move in staged:
        return _still_legal(turn, [other for other in staged if other != move])
    try:
        return turn.planned([*staged, move]).moves
    except Refusal:
        for index in reversed(range(len(staged))):
            if are_alternatives(match.position, staged[index], move):
                swapped = [*staged[:index], move, *staged[index + 1 :]]
                if move in (moves := _still_legal(turn, swapped)):
                    return moves
        raise


def choosable(turn: Turn, match: MatchState) -> tuple[str, ...]:
    """Every move that a tap would stage or put back."""
    if not match.my_turn or match.paused or match.sending:
        return ()
    if match.plan is None:
        return tuple(match.legal)
    position = match.position
    candidates = (
        position.setup.tiles
        if position.phase == "place"
        else (*position.upper, *position.lower, PASS)
    )
    return tuple(move for move in candidates if _can_tap(turn, move))


def _can_tap(turn: Turn, move: str) -> bool:
    try:
        after_tap(turn, move)
    except Refusal:
        return False
    return True


def _still_legal(turn: Turn, moves: list[str]) -> list[str]:
    """Without any move that relied on one that has gone, as a building may on a builder."""
    kept: list[str] = []
    for move in moves:
        try:
            kept = turn.planned([*kept, move]).moves
        except Refusal:
            continue
    return kept
