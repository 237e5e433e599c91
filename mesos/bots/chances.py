"""Everyone's chance of winning, from how the game stands and how well each has played so far.

A seat that has slipped is expected to go on slipping. The more a table slips, the less a lead says
about who will win, and the less likely it is that the game will go as the search expects.
"""

from collections.abc import Collection, Sequence
from math import exp, inf, sqrt
from typing import NamedTuple

from mesos.rules import Position, standings
from mesos.rules.cards import MAX_PLAYERS, ROUNDS

WORST_SLIP = 8.0
"""In prestige. A worse one counts as this, since a single blunder says little about the next."""
_USUAL_SLIP = 0.4
_ASSUMED_PICKS = 7
"""A table is first taken to slip as usual, and a seat as its table does, over so many picks."""
_UNFINISHED_ROUND = 0.8
"""What a round counts for among those left, once its cards are dealt."""
_LAST_ROUNDS = 2
_LEAST_VARIANCE = 0.05


class Worths(NamedTuple):
    """Each seat's expected final score, give or take a constant, in two ways of playing on."""

    searched: Sequence[float]
    plain: Sequence[float]
    """If each takes what suits its own tribe, as `normal` does."""

    def with_more(self, seat: int, prestige: float) -> "Worths":
        searched, plain = list(self.searched), list(self.plain)
        searched[seat] += prestige
        plain[seat] += prestige
        return Worths(searched, plain)


class Figures(NamedTuple):
    """The part of the estimate that is fitted to games."""

    drift: float
    """The prestige that a seat will lose, for each unit of carelessness and round to come."""
    luck: float
    """The variance that is due to the cards still to be dealt."""
    ending: float
    """That due to carelessness in each of the last rounds, where most is at stake."""
    slips: float
    """That due to carelessness in any round to come."""
    plain: float
    """The carelessness at which a table is as likely to play plainly as well."""


FITTED = Figures(drift=2.8, luck=18.0, ending=8.9, slips=2.7, plain=0.63)
"""By `tests/benchmarks/chances.py --fit`."""


class ChanceEstimator:
    """The chances in one game. Tell it of each slip, in the order of play."""

    def __init__(self) -> None:
        self._given_away, self._picks = [0.0] * MAX_PLAYERS, [0] * MAX_PLAYERS

    def note(self, seat: int, slip: float) -> None:
        self._given_away[seat] += min(slip, WORST_SLIP)
        self._picks[seat] += 1

    def chances(
        self,
        position: Position,
        worths: Worths,
        resigned: Collection[int] = (),
        figures: Figures = FITTED,
    ) -> tuple[float, ...]:
        """By seat. They sum to 1."""
        if position.phase == "over":
            won = [float(seat.place == 1) for seat in standings(position, tuple(resigned))]
            return _in_proportion(won)
        playing = [seat for seat in position.seats if seat not in resigned] or position.seats
        careless = self._carelessness(playing)
        of_table = sum(careless.values()) / len(playing)
        drift = figures.drift * _rounds_at_stake(position)
        doubt = _doubt(position, of_table, figures)

        def chances_from(worths: Sequence[float]) -> tuple[float, ...]:
            scores = {seat: worths[seat] - drift * careless[seat] for seat in playing}
            best = max(scores.values())
            odds = [exp((scores.get(seat, -inf) - best) / doubt) for seat in position.seats]
            return _in_proportion(odds)

        plainly = of_table**2 / (of_table**2 + figures.plain**2)
        pairs = zip(chances_from(worths.searched), chances_from(worths.plain), strict=True)
        return tuple(searched + plainly * (plain - searched) for searched, plain in pairs)

    def _carelessness(self, seats: Sequence[int]) -> dict[int, float]:
        """The root of each seat's mean slip: about 0.3 for `hard`, and 1.5 for `easy`."""
        table = _mean_slip(sum(self._given_away), sum(self._picks), _USUAL_SLIP)
        return {
            seat: sqrt(_mean_slip(self._given_away[seat], self._picks[seat], table))
            for seat in seats
        }


def _in_proportion(shares: Sequence[float]) -> tuple[float, ...]:
    total = sum(shares)
    return tuple(share / total if total else 1 / len(shares) for share in shares)


def _mean_slip(given_away: float, picks: int, assumed: float) -> float:
    return (given_away + assumed * _ASSUMED_PICKS) / (picks + _ASSUMED_PICKS)


def _rounds_left(position: Position) -> float:
    to_move = 1 if position.phase == "place" else len(position.track) / len(position.seats)
    return ROUNDS - position.round + _UNFINISHED_ROUND * to_move


def _rounds_at_stake(position: Position) -> float:
    """Those left. They count for less at a larger table, where rivals share what one gives away."""
    return _rounds_left(position) / len(position.seats)


def _doubt(position: Position, carelessness: float, figures: Figures) -> float:
    """The lead, in prestige, that multiplies the odds of winning by e."""
    unknown_deals = max(0, ROUNDS - 1 - position.round)  # The last has the cards that remain.
    return sqrt(
        figures.luck * sqrt(unknown_deals)
        + figures.ending * carelessness * min(_rounds_left(position), _LAST_ROUNDS)
        + figures.slips * carelessness * _rounds_at_stake(position)
        + _LEAST_VARIANCE
    )
