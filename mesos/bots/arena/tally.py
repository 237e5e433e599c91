"""Win rates and mean scores, with 95% intervals."""

from collections.abc import Sequence
from math import sqrt

from attrs import define, frozen

from mesos.bots.arena.contest import Outcome

_Z = 1.96


@frozen(kw_only=True)
class Summary:
    name: str
    wins: float
    """A shared victory is divided among its winners."""
    win_rate: float
    win_rate_interval: tuple[float, float]
    mean_score: float
    mean_score_interval: tuple[float, float] | None
    """None after a single game."""
    faults: int


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """Unlike the usual interval, it stays honest near 0% and 100%."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0, min(centre - reach, wins / games)), min(1, max(centre + reach, wins / games))


@define
class _Totals:
    sixtieths_won: int = 0
    """Whole for any number of winners, so the order of the games cannot change the sum."""
    score: int = 0
    squares: int = 0
    faults: int = 0


class Tally:
    def __init__(self, names: Sequence[str]) -> None:
        self.games = 0
        self._totals = [(name, _Totals()) for name in names]

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        winners = sum(standing.place == 1 for standing in outcome.standings)
        for index, standing in enumerate(outcome.standings):
            _, totals = self._totals[index]
            totals.sixtieths_won += 60 // winners if standing.place == 1 else 0
            totals.score += standing.prestige
            totals.squares += standing.prestige**2
            totals.faults += index in outcome.faults

    def always_at_fault(self) -> list[int]:
        """The entrants that have faulted in every game so far."""
        return [i for i, (_, totals) in enumerate(self._totals) if 0 < totals.faults == self.games]

    def summaries(self) -> list[Summary]:
        return [self._summary(name, totals) for name, totals in self._totals]

    def _summary(self, name: str, totals: _Totals) -> Summary:
        games = self.games
        wins, mean, interval = totals.sixtieths_won / 60, totals.score / games, None
        if games > 1:
            variance = (games * totals.squares - totals.score**2) / (games * (games - 1))
            reach = _Z * sqrt(variance / games)
            interval = (mean - reach, mean + reach)
        return Summary(
            name=name,
            wins=wins,
            win_rate=wins / games,
            win_rate_interval=wilson_interval(wins, games),
            mean_score=mean,
            mean_score_interval=interval,
            faults=totals.faults,
        )
