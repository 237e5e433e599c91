"""Figures to draw as lines or bars, with the same figures as a table."""

from typing import Literal

from attrs import frozen

from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Message, msg


@frozen
class Series:
    label: Argument
    values: tuple[float, ...]
    """One for each point. There are fewer while they are still being worked out."""
    seat: int | None = None
    """Whose colour it has."""


@frozen(kw_only=True)
class Chart:
    title: Message
    kind: Literal["line", "bars"]
    labels: tuple[Argument, ...]
    """One for each point of the axis. An empty one has no tick."""
    series: tuple[Series, ...]
    listing: Listing
    """For the terminal, and for a screen reader."""
    percent: bool = False
    """Whether the values are shares, from 0 to 1."""
    cursor: int | None = None
    """The point that the board shows."""
    names: tuple[Argument, ...] = ()
    """What each point is called when it is pointed at, if its label would not do."""

    @property
    def length(self) -> int:
        return len(self.labels)

    def reading(self, index: int) -> list[Argument]:
        """What the chart says of one point: its name, then each value, the highest first."""
        known = [series for series in self.series if index < len(series.values)]
        known.sort(key=lambda series: -series.values[index])
        lines = [
            msg("{series}: {value}", series=each.label, value=self._figure(each.values[index]))
            for each in known
        ]
        return [(self.names or self.labels)[index], *lines] if lines else []

    def _figure(self, value: float) -> Argument:
        return percent(value) if self.percent else round(value)


def percent(share: float) -> Message:
    return msg("{number}%", number=round(100 * share))
