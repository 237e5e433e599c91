"""How one match changes its players' skill: openskill's Plackett-Luce model, with fair ties."""

from collections.abc import Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

POINTS_PER_MU = 40
"""Starts everyone at 1000. The uncertainty is left out, or a first defeat could raise a rating."""


class Skill(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3
    matches: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu * POINTS_PER_MU)


class Finisher(NamedTuple):
    skill: Skill
    place: int
    may_gain: bool


def after_match(finishers: Sequence[Finisher]) -> list[Skill]:
    """A shared place earns the mean over every order in which the tie could have been broken.

    The model's own rule divides a tie's credit, which puts shared winners behind the next player.
    """
    from openskill.models import PlackettLuce  # Not needed until a first match ends.

    model = PlackettLuce()
    ties = [
        [n for n, finisher in enumerate(finishers) if finisher.place == place]
        for place in sorted({finisher.place for finisher in finishers})
    ]
    outcomes: list[list[tuple[float, float]]] = [[] for _ in finishers]
    for broken_ties in product(*map(permutations, ties)):
        order = list(chain(*broken_ties))
        teams = [[model.rating(finishers[n].skill.mu, finishers[n].skill.sigma)] for n in order]
        for n, [rated] in zip(order, model.rate(teams), strict=True):
            outcomes[n].append((rated.mu, rated.sigma))

    skills = []
    for (old, _, may_gain), outcome in zip(finishers, outcomes, strict=True):
        mu, sigma = map(fmean, zip(*outcome, strict=True))
        if mu > old.mu and not may_gain:
            mu, sigma = old.mu, old.sigma
        skills.append(Skill(mu, sigma, old.matches + 1))
    return skills
