"""Figures to draw as lines or bars, with the same figures as a table."""

from typing import Literal

from attrs import frozen

from mesos.presentation.listing import Listing
from mesos.presentation.message import Argument, Message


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

    @property
    def length(self) -> int:
        return len(self.labels)
