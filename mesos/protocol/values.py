"""The parts that messages are made of."""

from collections.abc import Callable
from typing import Any, Literal, get_args

from attrs import Attribute, asdict, field, frozen, validators

from mesos.rules import Position, Record, standings
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from mesos.rules.record import MadeBy as MadeBy
from mesos.rules.scoring import SheetLine, score_sheet

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

Status = Literal["playing", "suspended", "paused"]

Ending = Literal[
    "played",  # To the end of round 10.
    "forfeit",  # Cut short by absence or resignations, with places.
    "abandoned",  # By its last player, by the server's host or by age, with no result.
]


def between(low: int, high: int) -> Callable[[object, "Attribute[Any]", int], None]:
    def check(_: object, attribute: "Attribute[Any]", value: int) -> None:
        if not low <= value <= high:
            raise ValueError(f"{attribute.name} must be from {low} to {high}")

    return check


PLAYER_COUNT = between(MIN_PLAYERS, MAX_PLAYERS)

DAY = 24 * 60 * 60
TONIGHT = 2 * 60
OVER_DAYS = 2 * DAY
"""The two values of `patience` that clients offer."""
MAX_PATIENCE = 14 * DAY
MAX_DEAL_NAME = 60


@frozen(kw_only=True)
class TableSettings:
    players: int = field(validator=PLAYER_COUNT)
    private: bool = False
    """Unlisted, joined by its code, and closed to spectators."""
    clock: int | None = field(default=None, validator=validators.optional(between(1, 3600)))
    """Seconds for each move."""
    stand_in: Level | None = None
    """The bot that plays for an absent player. Without one, a live table skips their turns."""
    hints: bool = False
    """Makes it a practice match, as a bot does, and lets everyone ask for hints."""
    patience: int | None = field(
        default=None, validator=validators.optional(between(1, MAX_PATIENCE))
    )
    """Makes the table patient: the seconds for which a player may hold a turn and not be late."""
    deal: str | None = None
    """The name of a deal, which always gives the same cards and seats. Makes it practice."""

    def __attrs_post_init__(self) -> None:
        if self.patience is not None and self.clock is not None:
            raise ValueError("a table has patience or a clock, but not both")
        if self.deal is not None and not 1 <= len(self.deal.strip()) <= MAX_DEAL_NAME:
            raise ValueError(f"deal must have 1 to {MAX_DEAL_NAME} characters")


@frozen(kw_only=True)
class Table:
    """A line of the list of tables."""

    lobby: str
    players: int
    members: tuple[str, ...]
    playing: bool = False
    match: int | None = None
    quick: bool = False
    clock: int | None = None
    patience: int | None = None


@frozen(kw_only=True)
class Seat:
    """One of a player's seats, at an unfinished match or in a patient lobby."""

    match: int | None
    """None for a lobby, which JOIN_LOBBY opens."""
    lobby: str
    members: tuple[str, ...]
    your_turn: bool
    since: float
    """The date of the last move, or of a lobby's last change, in seconds since 1970."""
    turn: str | None = None
    """The nickname of the player to move."""
    settings: TableSettings
    offered_by: str | None = None
    """Set for a seat that is only offered, in this player's rematch. JOIN_LOBBY accepts it."""


@frozen(kw_only=True)
class Absence:
    """A player who is not at the table, or not looking at it."""

    seat: int
    resigned: bool = False
    grace: float | None = None
    """Seconds until the seat's turns are skipped or a bot stands in. None once they are,
    and at a patient table."""
    idle: bool = False
    """Connected, but the clock has made their last three moves. LOOKING brings them back."""


@frozen(kw_only=True)
class Result:
    """How one seat finished."""

    nickname: str
    prestige: int
    food: int
    place: int
    sheet: tuple[SheetLine, ...]
    position: int | None = None
    """In the ranking for this number of players, of `out_of` results. None if not ranked."""
    out_of: int | None = None
    rating: float | None = None
    rating_change: float | None = None


def results_of(record: Record, last: Position) -> tuple[Result, ...]:
    """Places and score sheets, in seat order and not yet ranked."""
    return tuple(
        Result(**asdict(standing), sheet=tuple(score_sheet(last, seat)))
        for seat, standing in enumerate(standings(last, record.resigned, record.forfeit_winner))
    )


@frozen(kw_only=True)
class RankedScore:
    position: int
    nickname: str
    score: int
    date: str
    """As YYYY-MM-DD, in UTC."""


@frozen(kw_only=True)
class RankedRating:
    position: int
    nickname: str
    rating: float
    matches: int


@frozen(kw_only=True)
class PlayerStanding:
    """How a player did over a period."""

    position: int
    nickname: str
    matches: int
    wins: int
    mean_place: float
    best_score: int | None


@frozen(kw_only=True)
class PastMatch:
    match: int
    date: str
    players: tuple[str, ...]
    score: int
    place: int
    ending: Ending
    practice: bool
    bots: tuple[Level, ...] = ()
    """The levels of the server's bots that played."""
    sheet: tuple[SheetLine, ...] = ()
    """This player's own."""
    retried: bool = False
    """Whether it began with RETRY."""


@frozen(kw_only=True)
class OnlinePlayer:
    nickname: str
    doing: Literal["idle", "waiting", "playing", "watching"]
    lobby: str | None = None
    match: int | None = None
    """Both are left out for a private table."""
    bot: bool = False
