"""What the server asks a store to keep.

There are two kinds of time. A *date* is in seconds since 1970, and is only ever shown. A *served
time* is a reading of `IStore.served`, and is what every wait and expiry is measured by.
"""

from typing import Any

from attrs import field, frozen
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from mesos.protocol.updates import Chat, GameOver
from mesos.protocol.values import Level, TableSettings
from mesos.rules import Record

log = Logger()

CHAT_KEPT = 50
"""How many of a table's last lines of chat are stored."""

MAX_DEVICES = 20
"""How many tokens an account keeps. One more ends the oldest."""

TableId = int | str
"""A match's number, or a lobby's code."""


class StoreError(Exception):
    """A read or write failed, and changed nothing. The text is for the host, never for a peer."""


def report(failure: Failure) -> None:
    """Log a `StoreError` for the host. Any other failure passes through."""
    failure.trap(StoreError)
    log.warn("{problem}", problem=str(failure.value))


def unawaited(write: Deferred[Any]) -> None:
    """For a write that no client is told of, and whose loss costs nobody their game."""
    write.addErrback(report)


class LookAlike(Exception):
    """A new nickname could be mistaken for one that is in use."""

    def __init__(self, nickname: str) -> None:
        super().__init__(nickname)
        self.nickname = nickname


@frozen(kw_only=True)
class SeatState:
    """What a table's pace remembers of a seat. Stored as JSON: a new field needs a default."""

    seen: float = 0
    """The served time at which the player was last at the table."""
    stand_in: bool = False
    """Whether a bot plays on for the player, until they return."""
    wants_to_abandon: bool = False
    awaited: bool = False
    """Whether another player was waiting for this one to forfeit."""
    forfeit_left: float | None = None
    """What is left of a forfeit countdown that the player has not ended by moving."""
    clock_moves: int = 0
    """How many moves in a row the clock has made for the player."""


@frozen(kw_only=True)
class StoredSeat:
    key: str | None
    """The key of the player's nickname. None for one of the server's bots."""
    level: Level | None = None
    """Set for one of the server's bots."""
    program: bool = False
    """A player who signed in as a bot."""
    state: SeatState = SeatState()


@frozen(kw_only=True)
class StoredMatch:
    id: int
    code: str
    """The code of the lobby that it came from."""
    record: Record
    seats: tuple[StoredSeat, ...]
    settings: TableSettings
    practice: bool
    waiting: int | None = None
    """The seat that was left alone, to wait for a forfeit or to play on with stand-ins."""
    server_to_move: bool = False
    """Whether a patient match has a move due from the server: see `IStore.matches_to_resume`."""
    retry_of: int | None = None
    """The match from whose first moves this one began. Such a match is never ranked."""
    daily: str | None = None
    """The date, as YYYY-MM-DD, if this is a try at that day's deal."""
    chat: tuple[Chat, ...] = ()
    turn_began: float = 0
    """The served time of the last move, or of the deal. The store fills it in."""
    turn_date: float = 0
    """The date of the same."""


@frozen
class DamagedMatch:
    id: int
    problem: str


@frozen(kw_only=True)
class StoredMember:
    nickname: str
    seat: StoredSeat


@frozen(kw_only=True)
class StoredLobby:
    code: str
    settings: TableSettings
    members: tuple[StoredMember, ...]
    listed: bool = True
    for_programs: bool = False
    """Whether a program opened it, and so may host it."""
    rematch_of: int | None = None
    declined: tuple[StoredMember, ...] = ()
    """Those who have turned the rematch down."""
    removed: frozenset[str] = frozenset()
    """The keys of those whom the host has sent away."""
    chat: tuple[Chat, ...] = ()
    used: float = 0
    """The served time at which it was last saved. The store fills it in."""


@frozen(kw_only=True)
class HeldSeat:
    """A player's seat at an unfinished match, or in a stored lobby."""

    match: int | None
    """None for a lobby."""
    code: str
    members: tuple[str, ...]
    settings: TableSettings
    seat: int
    """The player's place in `members`."""
    turn: int | None
    """The seat to move. None for a lobby, and for a match that is damaged."""
    since: float
    """The date of the last move or of the deal, or of a lobby's last change."""

    @property
    def your_turn(self) -> bool:
        return self.turn == self.seat


@frozen(kw_only=True)
class NoticeAddress:
    """Where a player is told that a table waits for them."""

    url: str = field(repr=False)
    language: str = "en"


@frozen(kw_only=True)
class TurnNotice:
    """What to tell the player for whom a table waits, and where."""

    address: NoticeAddress
    nickname: str
    code: str
    members: tuple[str, ...]


@frozen(kw_only=True)
class Account:
    nickname: str
    token_hashes: frozenset[bytes]
    """One for each device."""
    owned: bool
    """Whether it is `kept` or banned, or has a result or a seat at a stored table."""
    kept: bool = False
    """Set by an invitation, a link code, a notice address or a new name."""
    banned: bool = False
    notices: NoticeAddress | None = None
    last_table: TableId | None
    """Where the player last was and did not leave, if they still have a seat there."""
    missed_results: tuple[GameOver, ...]
    """The ends of their matches, oldest first, each until `IStore.confirm_result`."""

    @property
    def free(self) -> bool:
        """Whether anyone may take the nickname. Schema 1 freed one by ending its token."""
        return not self.owned or not (self.token_hashes or self.kept or self.banned)
