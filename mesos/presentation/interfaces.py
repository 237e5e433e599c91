"""The presentation layer's seams: front ends on one side, the coach on the other."""

from twisted.internet.defer import Deferred
from zope.interface import Interface

from mesos.bots.coach import Hint
from mesos.bots.review import MoveReview, Turn
from mesos.client.news import Alert as Alert
from mesos.client.news import Topic as Topic
from mesos.presentation.words.game.log import Entry
from mesos.rules import Event, Position


class IView(Interface):
    """Whoever draws a `Presenter`. It is told after the change, and must not block."""

    def changed(topic: Topic) -> None:
        """That part of what is shown is new. Several topics may come in a row."""

    def logged(entry: Entry) -> None:
        """A line was added to the log: of the game, of chat, a notice or a refusal."""

    def moved(before: Position, after: Position, events: list[Event]) -> None:
        """One move was made just now. A snapshot brings only `changed`."""

    def alerted(alert: Alert) -> None:
        """Something worth a sound, if the player wants sounds."""


class IAdvisor(Interface):
    """A strong player's opinion, given without holding up the reactor. May fail: `CoachBusy`."""

    def hint(position: Position, guided: bool = False) -> Deferred[Hint]:
        """A move for the seat to move, and why. If `guided`, one that keeps to the lesson."""

    def review_move(turn: Turn) -> Deferred[MoveReview]:
        """What one move gave away, and everyone's chances after it."""
