"""A table of text, for a front end to lay out."""

from attrs import field, frozen

from mesos.presentation.message import Argument, Message


@frozen
class Listing:
    title: Message
    headings: tuple[Argument, ...]
    rows: list[tuple[Argument, ...]] = field(hash=False)
    total: bool = False
    """Whether the last row sums up the others."""
