"""From each seat's expected score to its lead, which follows its chance of winning."""

from collections.abc import Sequence
from math import exp, log, sqrt

from mesos.rules.cards import ROUNDS

DOUBT_IN_A_ROUND = 3.5
"""In points. Times the root of the rounds left, it is how far behind a rival still counts."""
_PARTS = 4096
"""Of a point."""


def leads(worths: Sequence[float], round_: int) -> list[float]:
    """Each seat's lead at the end of a round. The nearer the end, the more only the best counts."""
    if len(worths) == 2:
        return [worths[0] - worths[1], worths[1] - worths[0]]
    doubt, best = 1 + DOUBT_IN_A_ROUND * sqrt(ROUNDS - round_), max(worths)
    # The floor keeps a runaway leader's rivals from vanishing in the rounding of the total.
    shares = [exp((worth - best) / doubt) + 1e-12 for worth in worths]
    total, rivals = sum(shares), len(worths) - 1
    # Rounded, since the last digits of `exp`, `log` and `sum` differ from machine to machine.
    return [
        round((worth - best - doubt * log((total - share) / rivals)) * _PARTS) / _PARTS
        for worth, share in zip(worths, shares, strict=True)
    ]
