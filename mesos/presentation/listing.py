"""A table of text, for a front end to lay out."""

from collections.abc import Sequence

from attrs import evolve, field, frozen

from mesos.presentation.message import Argument, Message


@frozen
class Listing:
    title: Message
    headings: tuple[Argument, ...]
    rows: list[tuple[Argument, ...]] = field(hash=False)
    total: bool = False
    """Whether the last row sums up the others."""

    def with_columns(self, columns: Sequence[int]) -> "Listing":
        """Only these, in this order."""
        return evolve(
            self,
            headings=tuple(self.headings[column] for column in columns),
            rows=[tuple(row[column] for column in columns) for row in self.rows],
        )
