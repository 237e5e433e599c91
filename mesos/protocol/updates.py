"""What the server may send."""

from typing import Literal

from attrs import field, frozen

from mesos import rules
from mesos.protocol.errors import Detail, Refusal
from mesos.protocol.message import Update
from mesos.protocol.values import (
    Absence,
    Ending,
    Level,
    MadeBy,
    OnlinePlayer,
    PastMatch,
    PlayerStanding,
    RankedRating,
    RankedScore,
    Result,
    Seat,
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
    """In English."""
    reason: str = ""
    """The name of a `Reason` or of an `Illegal`, in lower case. `details` fill its template."""
    details: dict[str, Detail] = field(factory=dict)

    @staticmethod
    def of(refusal: Refusal) -> "Error":
        return Error(
            code=refusal.code,
            message=refusal.message,
            reason=refusal.reason,
            details=refusal.details,
        )

    def refusal(self) -> Refusal:
        return Refusal(self.code, self.message, self.reason, self.details)


@frozen(kw_only=True)
class AuthenticationResult(Update):
    nickname: str
    token: str = field(repr=False)
    match: int | None = None
    """The match that the player is put back at. GAME_STARTED follows."""
    lobby: str | None = None
    """The lobby that the player is put back in. LOBBY follows."""


@frozen(kw_only=True)
class LinkCode(Update):
    code: str = field(repr=False)
    """Good once, as the `token` of an AUTHENTICATE with this player's nickname."""


@frozen(kw_only=True)
class Invitation(Update):
    url: str | None
    """Where the outside reaches the server's pages, if it has any."""
    key: str | None = field(repr=False)
    """The `invitation` that a new nickname needs, if the server is by invitation."""
    notify_hosts: tuple[str, ...] = ()
    """The hosts that SET_NOTIFICATIONS may name."""


@frozen(kw_only=True)
class Announcement(Update):
    """From the server's host, to everyone."""

    text: str


@frozen(kw_only=True)
class Seats(Update):
    results: tuple[Seat, ...]
    now: float
    """The server's date, from which to reckon each `since`."""


@frozen(kw_only=True)
class YourTurn(Update):
    """The player's turn has come at a table where they are not."""

    match: int


@frozen(kw_only=True)
class Replaced(Update):
    """The player has signed in elsewhere, unless the host has ended their tokens."""

    by_host: Literal["freed", "deleted"] | None = None


@frozen(kw_only=True)
class Shutdown(Update):
    """The server is stopping. Matches and patient lobbies are kept."""

    renamed: bool = False
    """It is not, but the host has replaced a nickname, and the player must sign in again."""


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
    away: tuple[str, ...] = ()
    """The members who keep their seats but are offline, elsewhere or not looking."""
    listed: bool = True
    rated: bool = False
    hints: bool = False
    """Both say what would hold if the match began now."""
    rematch: bool = False
    declined: tuple[str, ...] = ()
    """The players of the last match who have turned the rematch down."""


@frozen(kw_only=True)
class LobbyLeft(Update):
    """The server has sent this player back to the pre-lobby."""

    reason: Literal["removed", "closed"]


@frozen(kw_only=True)
class RematchOffered(Update):
    nickname: str
    lobby: str


@frozen(kw_only=True)
class RematchWithdrawn(Update):
    """The offer has ended: its maker has left, or the match has begun."""

    nickname: str


@frozen(kw_only=True)
class AfterMatch(Update):
    """Who is still at the table of a finished match, where SAY and REMATCH go on working.

    It has no members once this player is no longer at that table.
    """

    match: int
    members: tuple[str, ...]
    away: tuple[str, ...] = ()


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
    lobby: str = ""
    """The table's code."""
    hints: bool = False
    """Whether its players may ask for hints."""


@frozen(kw_only=True)
class GameStarted(MatchIntroduction):
    seat: int
    last_own_move: int = 0
    """The version after the last move that this player made themselves. The rest is news."""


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
class Recap(Update):
    """A snapshot from after the player's own last move, and then the update of each move since."""

    steps: tuple[GameUpdate, ...]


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
    waited: float | None = None
    """At a patient table, how long ago the last move was. It starts again with each GAME_UPDATE."""
    late: int | None = None
    """The seat that has held the turn for longer than the table's patience: see PLAY_ON."""
    stand_ins: tuple[int, ...] = ()
    """The seats that a bot is playing for their players."""
    abandoning: tuple[int, ...] = ()
    """The seats that have agreed to ABANDON. A move of their own takes that back."""
    awaited: tuple[int, ...] = ()
    """The seats that may not ABANDON, since another player has waited for their forfeit."""


@frozen(kw_only=True)
class Watchers(Update):
    """Who is watching the match. Until one comes, nobody is."""

    nicknames: tuple[str, ...]
    """The first twenty."""
    total: int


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
    date: float | None = None
    """In seconds since 1970."""


@frozen(kw_only=True)
class ChatHistory(Update):
    """A table's last lines, on arriving at one that has any. They replace those that are known."""

    lines: tuple[Chat, ...]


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
class Daily(Update):
    date: str
    results: tuple[RankedScore, ...]
    offset: int
    total: int


@frozen(kw_only=True)
class Ratings(Update):
    results: tuple[RankedRating, ...]
    offset: int
    total: int


@frozen(kw_only=True)
class Standings(Update):
    since: str | None
    until: str | None
    results: tuple[PlayerStanding, ...]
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
