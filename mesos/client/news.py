"""What a model tells its observer: facts, for the presentation layer to put into words."""

from typing import Literal, TypeAlias

from attrs import frozen
from zope.interface import Interface

from mesos.protocol.errors import Refusal
from mesos.protocol.updates import Announcement, Chat, GameOver
from mesos.rules import Event, Position

Topic = Literal[
    "link",
    "place",
    "tables",
    "seats",
    "lobby",
    "match",
    "plan",
    "presence",
    "result",
    "chat",
    # These come from the presentation layer.
    "page",
    "advice",
    "settings",
]

Alert = Literal[
    "turn",  # The player's turn has come, at this table or another.
    "hurry",  # Their clock is running out.
    "over",  # The match has ended.
]

NoticeKind = Literal[
    # The link.
    "link-lost",
    "link-back",
    "link-ended",
    # A lobby.
    "joined",
    "left",
    "new-host",
    "new-settings",
    "removed",
    "table-closed",
    "seat-lost",
    # A match.
    "match-begins",
    "while-away",
    "played-for-you",
    "clock-moved",
    "bot-moved",
    "plan-dropped",
    "clock-warning",
    "clock-started",
    "away",
    "back",
    "paused",
    "resumed",
    "late",
    "standing-in",
    "wants-to-abandon",
    "watched-match-ended",
    "turn-elsewhere",
    # After it.
    "rematch-offered",
    "rematch-withdrawn",
    "rematch-declined",
]


@frozen
class Notice:
    """Something that has just happened. The model, which has changed already, holds the rest."""

    kind: NoticeKind
    subject: str = ""
    """A nickname, or for "seat-lost" and "turn-elsewhere" a table's code."""


@frozen
class Played:
    """Moves were added to the match's history: those from this version on."""

    version: int


News: TypeAlias = Notice | Played | Chat | Announcement | GameOver | Refusal


class IModelObserver(Interface):
    """It is told after the model has changed, and must not block."""

    def changed(topic: Topic) -> None:
        """That part of the model is new. Several topics may come in a row."""

    def told(news: News) -> None:
        """Something that a player would want in their log."""

    def moved(before: Position, after: Position, events: list[Event]) -> None:
        """One move was made just now. A snapshot brings only `changed`."""

    def alerted(alert: Alert) -> None:
        """Something worth a sound, if the player wants sounds."""
