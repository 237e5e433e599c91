"""What a client may send."""

from typing import ClassVar

from attrs import field, frozen

from mesos.protocol.message import Command
from mesos.protocol.values import PLAYER_COUNT, Level, TableSettings, between
from mesos.rules import PASS, Position
from mesos.rules.cards import CARDS, TILES
from mesos.rules.legality import UnknownMove, WrongPhase, check_move, tidy_move

MAX_PAGE = 100


@frozen(kw_only=True)
class Authenticate(Command):
    nickname: str
    token: str | None = field(default=None, repr=False)
    bot: bool = False


@frozen
class Logout(Command):
    pass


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
        raise UnknownMove(f"{move[:40]!r} is not an offer tile.")
    if isinstance(command, ChooseCard) and move not in CARDS:
        raise UnknownMove(f"{move[:40]!r} is not a card.")
    if position.phase not in command.phases:
        check_move(position, move)  # The rules have the better reason, if they have one.
        wanted = "EXTRA_DRAW" if position.phase == "extra" else "CHOOSE_CARD"
        raise WrongPhase(f"This card is taken with {wanted}.")
    return move


@frozen
class Resign(Command):
    pass


@frozen
class Abandon(Command):
    """End a paused match with no result."""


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


@frozen(kw_only=True)
class GetRatings(Page):
    pass


@frozen(kw_only=True)
class GetMatches(Page):
    """This player's own past matches, newest first."""


@frozen(kw_only=True)
class ListPlayers(Page):
    pass
