"""All that is public about a game. It holds no secret, so anyone may be given it."""

from typing import Literal

from attrs import define

from mesos.rules.cards import SETUPS, Setup
from mesos.rules.events import Cause, Event
from mesos.rules.tribe import Tribe

# "refill" is the moment between two rounds. It needs the deal, so the server never rests in it.
Phase = Literal["place", "pick", "extra", "refill", "over"]


@define
class Position:
    """A value, which may be a key: the rules change only a copy that they have just made.

    Lists go by seat.
    """

    nicknames: tuple[str, ...]
    round: int
    era: int
    phase: Phase
    turn: int | None
    upper: tuple[str, ...]
    lower: tuple[str, ...]
    discarded: tuple[str, ...]
    food: list[int]
    prestige: list[int]
    tribes: list[Tribe]
    order: list[int | None]
    """The seat on each slot of the turn-order tile, from the top."""
    track: dict[str, int]
    """The seat on each occupied offer tile."""
    skipped: tuple[int, ...] = ()
    """Seats that were skipped while placing this round."""
    upper_picks: int = 0
    lower_picks: int = 0

    def __hash__(self) -> int:
        numbers = (*self.food, *self.prestige, *self.order)
        return hash((self.turn, self.upper, self.lower, frozenset(self.track.items()), numbers))

    @property
    def seats(self) -> range:
        return range(len(self.nicknames))

    @property
    def setup(self) -> Setup:
        return SETUPS[len(self.nicknames)]

    def copy(self) -> "Position":
        return Position(
            self.nicknames,
            self.round,
            self.era,
            self.phase,
            self.turn,
            self.upper,
            self.lower,
            self.discarded,
            self.food.copy(),
            self.prestige.copy(),
            self.tribes.copy(),
            self.order.copy(),
            self.track.copy(),
            self.skipped,
            self.upper_picks,
            self.lower_picks,
        )


class Draft:
    """A copy of a position being changed, and the events that explain the changes."""

    __slots__ = ("events", "position")

    def __init__(self, position: Position) -> None:
        self.position = position.copy()
        self.events: list[Event] = []

    def change(
        self,
        seat: int,
        cause: Cause,
        food: int = 0,
        prestige: int = 0,
        card: str | None = None,
        tile: str | None = None,
        number: int = 0,
    ) -> None:
        """The only way in which food or prestige changes, so that each change has a cause."""
        if food or prestige:
            self.position.food[seat] += food
            self.position.prestige[seat] += prestige
            self.events.append(Event("change", seat, cause, food, prestige, card, tile, number))
