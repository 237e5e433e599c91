"""What a match record says of how the match ended."""

from mesos.protocol.updates import GameOver
from mesos.protocol.values import Ending, results_of
from mesos.rules import Position, Record


def ending_of(record: Record, last: Position) -> Ending | None:
    """None for a record that stops early for no reason that it gives."""
    if last.phase == "over":
        return "played"
    one_seat_left = len(record.resigned) == len(record.players) - 1
    return "forfeit" if record.forfeit_winner is not None or one_seat_left else None


def result_of(record: Record, last: Position) -> GameOver:
    """As far as a record tells it. An unfinished one's counts as abandoned, yet has standings."""
    return GameOver(
        match=0,
        ending=ending_of(record, last) or "abandoned",
        practice=False,
        standings=results_of(record, last),
    )
