"""Counts up the final score a row at a time, then gives the winner a moment."""

from attrs import evolve

from mesos.presentation.listing import Listing
from mesos.presentation.message import Player

_COUNTING_SECONDS = 3.6
_SORTING_SECONDS = 0.5
_CHEERING_SECONDS = 2.2


class CountUp:
    """Of a final score sheet. With a `pace` of 0 it starts finished."""

    def __init__(self, sheet: Listing, pace: float) -> None:
        self._by_place = sheet
        # While the count lasts, the order of the columns must not give the winner away.
        seats = {each.seat: n for n, each in enumerate(sheet.headings) if isinstance(each, Player)}
        self._by_seat = sheet.with_columns([0, *(seats[seat] for seat in range(len(seats)))])
        *self._rows, self._total = self._by_seat.rows
        self._pace = pace
        self._elapsed = 0.0 if pace and self._rows else float("inf")
        self._ticked_at: float | None = None

    @property
    def done(self) -> bool:
        """Whether the places are known."""
        return self._elapsed >= _COUNTING_SECONDS

    @property
    def rows_shown(self) -> int:
        share = min(1, self._elapsed / _COUNTING_SECONDS)
        return min(len(self._rows), int(share * (len(self._rows) + 1)))

    @property
    def totals(self) -> list[int]:
        """By seat, of the rows shown so far."""
        shown = self._rows[: self.rows_shown]
        return [
            sum(cell for row in shown if isinstance(cell := row[column], int))
            for column in range(1, len(self._total))
        ]

    @property
    def sheet(self) -> Listing:
        """As it stands. The rows still to come have only their labels."""
        if self.done:
            return self._by_place
        blanks = [""] * (len(self._total) - 1)
        waiting = [(row[0], *blanks) for row in self._rows[self.rows_shown :]]
        total = (self._total[0], *self.totals)
        return evolve(self._by_seat, rows=[*self._rows[: self.rows_shown], *waiting, total])

    @property
    def sorted(self) -> float:
        """How far the players have moved from their seats to their places, from 0 to 1."""
        return min(1, max(0, (self._elapsed - _COUNTING_SECONDS) / _SORTING_SECONDS))

    @property
    def cheering(self) -> float:
        """How far the winner's moment has come, from 0 to 1. Before and after it, 0."""
        share = (self._elapsed - _COUNTING_SECONDS - _SORTING_SECONDS) / _CHEERING_SECONDS
        return share if 0 < share < 1 else 0

    def finish(self) -> None:
        """Skip to the places."""
        self._elapsed = max(self._elapsed, _COUNTING_SECONDS)

    def tick(self, now: float) -> bool:
        """Return whether anything changed."""
        if self._elapsed > _COUNTING_SECONDS + _SORTING_SECONDS + _CHEERING_SECONDS:
            return False
        if self._ticked_at is not None:
            self._elapsed += max(0, now - self._ticked_at) / self._pace
        self._ticked_at = now
        return True
