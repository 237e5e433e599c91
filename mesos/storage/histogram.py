"""Positions and pages of a ranking, from how many entries have each value."""

from collections.abc import Iterable
from itertools import accumulate, takewhile


class Histogram:
    """Its cost goes with the number of different values, however many entries there are."""

    def __init__(self, counts: Iterable[list[int]]) -> None:
        best_first = sorted(counts, reverse=True)
        ahead = list(accumulate((count for _, count in best_first), initial=0))
        self.total = ahead.pop()
        self._ahead = {value: n for (value, _), n in zip(best_first, ahead, strict=True)}

    def position(self, value: int) -> int:
        """Shared by all the entries that have this value."""
        return self._ahead[value] + 1

    def locate(self, offset: int) -> tuple[int, int]:
        """The value of the entry at an offset below `total`, and how many equals precede it."""
        *_, (value, ahead) = takewhile(lambda item: item[1] <= offset, self._ahead.items())
        return value, offset - ahead
