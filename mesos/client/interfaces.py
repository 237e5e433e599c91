"""The shared client's seams: views on one side, what the command line wires in on the other."""

from typing import TYPE_CHECKING, Literal

from twisted.internet.defer import Deferred
from zope.interface import Interface

from mesos.presentation.words.events import Entry
from mesos.rules import Event, Position, Record

if TYPE_CHECKING:
    from mesos.bots.coach import Hint, Mistake

Topic = Literal["link", "place", "tables", "lobby", "match", "plan", "presence", "result"]

Alert = Literal[
    "turn",  # The player's turn has come.
    "hurry",  # Their clock is running out.
    "over",  # The match has ended.
]


class IClientView(Interface):
    """Whoever shows a `Model`. It is told after the model has changed, and must not block."""

    def changed(topic: Topic) -> None:
        """That part of the model is new. Several topics may come in a row."""

    def logged(entry: Entry) -> None:
        """A line was added to the log: of the game, of chat, a notice or a refusal."""

    def moved(before: Position, after: Position, events: list[Event]) -> None:
        """One move was made just now. A snapshot brings only `changed`."""

    def alerted(alert: Alert) -> None:
        """Something worth a sound, if the player wants sounds."""


class IAdvisor(Interface):
    """A strong player's opinion, given without holding up the reactor."""

    def hint(position: Position) -> Deferred["Hint"]:
        """A move for the seat to move, and why."""

    def review(record: Record, seat: int) -> Deferred[list["Mistake"]]:
        """A seat's costliest choices, the worst first."""

    def stop() -> Deferred[None]:
        """End whatever was started to think with."""
