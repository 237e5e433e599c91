"""What a client may send."""

from datetime import date
from typing import Any, ClassVar

from attrs import Attribute, field, frozen

from mesos.protocol.message import Command
from mesos.protocol.values import PLAYER_COUNT, Level, TableSettings, between
from mesos.rules import PASS, Position, Record
from mesos.rules.cards import CARDS, MAX_PLAYERS, TILES
from mesos.rules.illegal import Illegal, IllegalMove
from mesos.rules.legality import check_move, tidy_move

MAX_PAGE = 100


@frozen(kw_only=True)
class Authenticate(Command):
    nickname: str
    token: str | None = field(default=None, repr=False)
    bot: bool = False
    invitation: str | None = field(default=None, repr=False)


@frozen
class Logout(Command):
    pass


@frozen(kw_only=True)
class Looking(Command):
    """Say whether the player is at their screen. One who is not counts as away from their table."""

    looking: bool


@frozen
class LinkDevice(Command):
    """Ask for a code with which another device can sign in under this nickname."""


@frozen
class SignOutDevices(Command):
    """End the tokens of all of this player's other devices."""


@frozen
class GetInvitation(Command):
    """Ask for what a link to this server needs."""


@frozen(kw_only=True)
class SetNotifications(Command):
    """Give the address to call when a patient table waits for this player, or with None stop."""

    url: str | None = field(default=None, repr=False)
    language: str = "en"


@frozen
class ListSeats(Command):
    pass


@frozen(kw_only=True)
class OpenMatch(Command):
    match: int


@frozen
class LeaveMatch(Command):
    """Go back to the pre-lobby, keeping the seat. After a match, leave its table for good."""


@frozen(kw_only=True)
class Retry(Command):
    """Play on against bots from the first `moves` moves of one of this player's matches.

    In place of `match` it may bring a saved `record`, and the `seat` to take in it.
    """

    match: int | None = None
    record: Record | None = None
    seat: int = field(default=0, validator=between(0, MAX_PLAYERS - 1))
    moves: int = field(validator=between(0, 10**6))

    def __attrs_post_init__(self) -> None:
        if (self.match is None) == (self.record is None):
            raise ValueError("give either match or record")


@frozen
class ListLobbies(Command):
    pass


@frozen(kw_only=True)
class CreateLobby(TableSettings, Command):
    pass


@frozen(kw_only=True)
class ConfigureLobby(TableSettings, Command):
    """Replaces all the settings."""


@frozen(kw_only=True)
class JoinLobby(Command):
    lobby: str


@frozen(kw_only=True)
class QuickMatch(Command):
    players: int = field(validator=PLAYER_COUNT)


@frozen(kw_only=True)
class Rematch(Command):
    """Open or join a lobby like that of the match which this player has just finished."""


@frozen(kw_only=True)
class DeclineRematch(Command):
    """Turn down the offer of a rematch. Its table is told."""

    lobby: str


@frozen
class LeaveLobby(Command):
    pass


@frozen
class StartLobby(Command):
    pass


@frozen(kw_only=True)
class AddBot(Command):
    level: Level = "normal"


@frozen(kw_only=True)
class FillWithBots(Command):
    level: Level = "normal"


@frozen(kw_only=True)
class RemoveMember(Command):
    nickname: str


@frozen(kw_only=True)
class Move(Command):
    """The base of the four moves. It is no message by itself."""

    phases: ClassVar[tuple[str, ...]]
    version: int

    @property
    def move(self) -> str:
        """As written in a record."""
        return PASS


@frozen(kw_only=True)
class MoveTotem(Move):
    phases = ("place",)
    tile: str = field(converter=tidy_move)

    @property
    def move(self) -> str:
        return self.tile


@frozen(kw_only=True)
class ChooseCard(Move):
    phases = ("pick",)
    card: str = field(converter=tidy_move)

    @property
    def move(self) -> str:
        return self.card


@frozen(kw_only=True)
class ExtraDraw(ChooseCard):
    phases = ("extra",)


@frozen(kw_only=True)
class Pass(Move):
    phases = ("pick", "extra")


def move_command(position: Position, move: str, version: int) -> Move:
    """The command for a move written as in a record."""
    if move == PASS:
        return Pass(version=version)
    if move in TILES:
        return MoveTotem(tile=move, version=version)
    return (ExtraDraw if position.phase == "extra" else ChooseCard)(card=move, version=version)


def move_of(position: Position, command: Move) -> str:
    """The reverse of `move_command`. Raises `IllegalMove` for the wrong command or a skip."""
    move = command.move
    if isinstance(command, MoveTotem) and move not in TILES:
        raise IllegalMove(Illegal.NOT_A_TILE, move=move[:40])
    if isinstance(command, ChooseCard) and move not in CARDS:
        raise IllegalMove(Illegal.NOT_A_CARD, move=move[:40])
    if position.phase not in command.phases:
        check_move(position, move)  # The rules have the better reason, if they have one.
        wanted = "EXTRA_DRAW" if position.phase == "extra" else "CHOOSE_CARD"
        raise IllegalMove(Illegal.WRONG_COMMAND, command=wanted)
    return move


@frozen
class Resign(Command):
    pass


@frozen
class Abandon(Command):
    """End the match with no result, or agree to."""


@frozen
class PlayOn(Command):
    """At a patient table, have a bot play for the player who is late."""


@frozen
class GetRecap(Command):
    """Ask for the moves that were made since this player's own last one."""


@frozen
class StartClock(Command):
    """Put a clock on a player who has not moved for a long time."""


@frozen(kw_only=True)
class Watch(Command):
    match: int


@frozen
class Unwatch(Command):
    pass


@frozen(kw_only=True)
class Say(Command):
    text: str


@frozen(kw_only=True)
class GetRecord(Command):
    match: int


@frozen(kw_only=True)
class Page(Command):
    """The base of the requests that are answered in pages. It is no message by itself."""

    offset: int = field(default=0, validator=between(0, 10**9))
    limit: int = field(default=20, validator=between(1, MAX_PAGE))


@frozen(kw_only=True)
class GetRanking(Page):
    players: int = field(validator=PLAYER_COUNT)
    practice: bool = False


def _is_date(_: object, attribute: "Attribute[Any]", text: str | None) -> None:
    try:
        valid = text is None or date.fromisoformat(text).isoformat() == text
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(f"{attribute.name} must be a date, as YYYY-MM-DD")


@frozen(kw_only=True)
class GetDaily(Page):
    """The players' first tries at the deal of a date, as YYYY-MM-DD. By default today's, in UTC."""

    date: str | None = field(default=None, validator=_is_date)


@frozen(kw_only=True)
class GetRatings(Page):
    pass


@frozen(kw_only=True)
class GetStandings(Page):
    """The players by their wins in a period, which includes both its dates. They are in UTC."""

    since: str | None = field(default=None, validator=_is_date)
    until: str | None = field(default=None, validator=_is_date)


@frozen(kw_only=True)
class GetMatches(Page):
    """This player's own past matches, newest first."""


@frozen(kw_only=True)
class ListPlayers(Page):
    pass
