"""What a match asks of its pace: the rules for players who are away or slow."""

from collections.abc import Callable

from attrs import frozen
from zope.interface import Attribute, Interface

from mesos.protocol.message import Update
from mesos.protocol.updates import Presence
from mesos.protocol.values import Level, MadeBy, Status
from mesos.server.match.attendance import Notes


@frozen
class ServerMove:
    """The server is to move: as a bot of some level, or with None by skipping the turn."""

    level: Level | None
    made_by: MadeBy = None


@frozen
class Forfeit:
    winner: int


Due = ServerMove | Forfeit | None


@frozen
class PaceHooks:
    """How a pace reaches its match."""

    change: Callable[[Callable[[], object]], None]
    """Run a function in the match's mailbox, and then review, store and tell what follows."""
    note: Callable[[Callable[[], object]], None]
    """The same for a change of the notes that only has to be stored."""
    wake: Callable[[], None]
    """Something may be `due`."""
    tell: Callable[[Update], None]


class IPace(Interface):
    """Reads a match's `Attendance`, adds to its notes, and says what the server has to do."""

    status: Status = Attribute('Moves are refused unless it is "playing".')

    def review() -> None:
        """The attendance has changed."""

    def moved(seat: int, made_by: MadeBy, turn: int) -> bool:
        """A move is stored, and `turn` is next. True if that calls for a review."""

    def move_not_stored() -> None:
        """The disk has refused a player's move."""

    def due() -> Due:
        """What the server has to do now."""

    def moves_unattended(notes: Notes, turn: int) -> bool:
        """Whether the server would make a seat's move even with nobody at the table."""

    def start_clock() -> None:
        """Put the player to move on a clock, or raise `Refusal`."""

    def late_seat(asker: int) -> int:
        """The seat for which a player may have a bot play on, or a `Refusal`."""

    def abandons_alone(seat: int) -> bool:
        """Whether a player's word alone ends the match. Raises `Refusal` if it does not count."""

    def presence() -> Presence:
        """All but what is the same at every pace: who has agreed to abandon, and who may not."""

    def stop() -> None:
        """Stop all timers."""
