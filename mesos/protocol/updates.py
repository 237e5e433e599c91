"""What the server may send."""

from typing import Literal

from attrs import field, frozen

from mesos import rules
from mesos.protocol.message import Update
from mesos.protocol.values import (
    Absence,
    Ending,
    Level,
    MadeBy,
    OnlinePlayer,
    PastMatch,
    RankedRating,
    RankedScore,
    Result,
    Status,
    Table,
    TableSettings,
)
from mesos.rules import Event, Position


@frozen(kw_only=True)
class Hello(Update):
    server: str
    protocol: int


@frozen
class Ok(Update):
    pass


@frozen(kw_only=True)
class Error(Update):
    """One without an id may come unasked, as the reason for closing the connection."""

    code: str
    message: str


@frozen(kw_only=True)
class AuthenticationResult(Update):
    nickname: str
    token: str = field(repr=False)
    match: int | None = None
    """The match in which the player has a seat. GAME_STARTED follows."""


@frozen
class Replaced(Update):
    pass


@frozen
class Shutdown(Update):
    """The server is stopping. Matches are kept, and lobbies are not."""


@frozen(kw_only=True)
class LobbyList(Update):
    lobbies: tuple[Table, ...]
    total: int
    """Counts the public tables that did not fit in the list too."""


@frozen(kw_only=True)
class LobbyChanges(Update):
    changed: tuple[Table, ...]
    """New tables too. A table keeps its `lobby` code while it plays."""
    removed: tuple[str, ...]
    total: int


@frozen(kw_only=True)
class Lobby(Update):
    lobby: str
    host: str
    members: tuple[str, ...]
    settings: TableSettings
    bots: dict[str, Level]
    """Those members that are the server's bots."""
    quick: bool = False
    bots_offered: bool = False
    """In a quick match that has waited long enough, any member may fill it with bots."""


@frozen(kw_only=True)
class LobbyLeft(Update):
    """The server has sent this player back to the pre-lobby."""

    reason: Literal["removed", "closed"]


@frozen(kw_only=True)
class RematchOffered(Update):
    nickname: str
    lobby: str


@frozen(kw_only=True)
class MatchIntroduction(Update):
    """The base of the two messages that a snapshot GAME_UPDATE follows. No message by itself."""

    match: int
    settings: TableSettings
    practice: bool
    bots: dict[str, Level]
    history: list[list[Event]]
    """The events of each version so far, from the setup's at index 0."""
    rows: tuple[tuple[str, ...], ...] = ()
    """The upper and the lower row as this round began, so that a card can keep its place."""


@frozen(kw_only=True)
class GameStarted(MatchIntroduction):
    seat: int


@frozen(kw_only=True)
class Watching(MatchIntroduction):
    pass


@frozen
class GameUpdate(Update):
    """After a move, or as a snapshot with no events."""

    version: int
    state: Position
    legal: list[str]
    events: list[Event]
    made_by: MadeBy = None
    """Set when the server chose the move for a player."""


@frozen(kw_only=True)
class Presence(Update):
    """Follows each snapshot, and each change of what it tells. Times are seconds from now."""

    status: Status
    away: tuple[Absence, ...]
    paused: bool
    """Whether moves are refused: the status is not "playing"."""
    forfeit_in: float | None = None
    move_in: float | None = None
    """What is left on the turn clock. A table's clock starts again with each GAME_UPDATE."""


@frozen(kw_only=True)
class TurnWarning(Update):
    """In `seconds`, a move will be made for `seat`."""

    seat: int
    seconds: float


@frozen(kw_only=True)
class GameOver(Update):
    """Its players and spectators are back in the pre-lobby. An abandoned match has no standings."""

    match: int
    ending: Ending
    practice: bool
    standings: tuple[Result, ...]


@frozen(kw_only=True)
class Chat(Update):
    nickname: str
    text: str
    spectator: bool = False
    """Said by a spectator, and heard by spectators alone."""


@frozen(kw_only=True)
class Record(Update):
    record: rules.Record


@frozen(kw_only=True)
class Ranking(Update):
    players: int
    practice: bool
    results: tuple[RankedScore, ...]
    offset: int
    total: int


@frozen(kw_only=True)
class Ratings(Update):
    results: tuple[RankedRating, ...]
    offset: int
    total: int


@frozen(kw_only=True)
class Matches(Update):
    results: tuple[PastMatch, ...]
    offset: int
    total: int


@frozen(kw_only=True)
class PlayerList(Update):
    results: tuple[OnlinePlayer, ...]
    offset: int
    total: int
