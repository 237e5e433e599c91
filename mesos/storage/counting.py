"""What a finished match counts for, seat by seat: the rules that keep results trustworthy."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from attrs import frozen

from mesos.protocol.values import Ending
from mesos.rules import Record
from mesos.rules.record import steps_of
from mesos.server.config import DAY
from mesos.server.stored import StoredMatch

MOST_SERVER_MOVES = 3
"""How many moves a clock or a stand-in may make for a seat whose result is still its player's."""


@frozen(kw_only=True)
class Counted:
    """What one seat's result counts for."""

    played_out: bool
    """Whether the player played the match to its end, themselves."""
    ranked: bool
    """Whether it enters a ranking by score."""
    rated_place: int | None
    """The place that the rating goes by. None if the match is not rated."""
    may_gain: bool
    """Whether the rating may rise."""


def count(
    match: StoredMatch, ending: Ending, places: Sequence[int], experienced: Collection[int]
) -> list[Counted]:
    """`experienced` are the seats whose players have played some earlier match to its end."""
    record, seats = match.record, range(len(places))
    assisted = _assisted_seats(record)
    rated = _is_rated(match, ending, assisted)
    last = len(places) + 1
    places = [last if seat in assisted else places[seat] for seat in seats]
    losers = {seat for seat in seats if places[seat] > min(places)}
    empty_win = ending == "forfeit" and losers.isdisjoint(experienced)
    own = [ending == "played" and seat not in assisted for seat in seats]
    return [
        Counted(
            played_out=own[seat] and seat not in record.resigned,
            ranked=own[seat] and match.retry_of is None,
            rated_place=places[seat] if rated else None,
            may_gain=seat not in assisted and not empty_win,
        )
        for seat in seats
    ]


def _is_rated(match: StoredMatch, ending: Ending, assisted: set[int]) -> bool:
    if match.practice or sum(seat.key is not None for seat in match.seats) < 2:
        return False
    # Friends who played on without someone do not cost them their rating. Resigning is no way out.
    patience = match.settings.patience
    if patience is not None and patience < DAY and assisted.difference(match.record.resigned):
        return False
    return ending == "played" or any(step.position.round > 1 for step in steps_of(match.record))


def _assisted_seats(record: Record) -> set[int]:
    """Those for which the server made too many moves."""
    if len(record.clock_moves) + len(record.stand_in_moves) <= MOST_SERVER_MOVES:
        return set()
    made = Counter(
        before.position.turn for before, step in pairwise(steps_of(record)) if step.made_by
    )
    return {seat for seat, moves in made.items() if seat is not None and moves > MOST_SERVER_MOVES}
