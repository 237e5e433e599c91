"""A place in a replay."""

from collections.abc import Sequence

from mesos.presentation.history import History, Narration
from mesos.presentation.message import Message, msg
from mesos.rules import Position, Step
from mesos.rules.record import dealt_rows


class ReplayCursor:
    """A place in a run of steps. `earlier` is the history before the first of them."""

    def __init__(self, steps: Sequence[Step], earlier: History = ()) -> None:
        self.steps = steps
        self.number = 0
        """How many moves have been made since the first step."""
        self.last = len(steps) - 1
        self.round_starts = tuple(
            number
            for number, step in enumerate(steps)
            if number == 0 or step.position.round != steps[number - 1].position.round
        )
        self._first_version = len(earlier)
        history = [*earlier, *(step.events for step in steps)]
        self.narration = Narration(history, steps[0].position.nicknames)

    @property
    def position(self) -> Position:
        return self.steps[self.number].position

    @property
    def version(self) -> int:
        return self._first_version + self.number

    @property
    def rows(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The rows as this round began, so that a card keeps its place."""
        return dealt_rows(self.steps[: self.number + 1])

    @property
    def counter(self) -> Message:
        return msg("Move {number} of {last}", number=self.number, last=self.last)

    def go_to(self, number: int) -> None:
        self.number = max(0, min(number, self.last))

    def step(self, moves: int) -> None:
        self.go_to(self.number + moves)

    def leap(self, direction: int) -> None:
        """To the nearest start of a round, or to the end, that lies in a direction: 1 or −1."""
        ahead = [n for n in (*self.round_starts, self.last) if (n - self.number) * direction > 0]
        self.go_to(min(ahead, key=lambda n: abs(n - self.number), default=self.number))
