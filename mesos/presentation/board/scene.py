"""The board at one moment: all that decides how it looks while nothing moves."""

from collections.abc import Mapping

from attrs import field, frozen

from mesos.client.state.plan import Plan, WithPlan
from mesos.presentation.board.beats import Beat, Snapshot
from mesos.presentation.message import Message, Player, msg
from mesos.presentation.views.board import outlook
from mesos.presentation.words.game.previews import plan_lines
from mesos.rules import Position, Tribe
from mesos.rules.foresight import Forecast


@frozen(kw_only=True)
class Scene(WithPlan):
    snapshot: Snapshot
    seat: int | None
    """The viewer's own."""
    shown: int
    """The seat whose tribe is laid out, and whom the events' tags are for."""
    beat: Beat | None = None
    plan: Plan | None = None
    legal: tuple[str, ...] = ()
    """What the player can add to their turn."""
    choosable: tuple[str, ...] = ()
    """Also what they can put back, or take in place of a staged move."""
    advised: str | None = None
    hoped: tuple[str, ...] = ()
    """The cards that a hint names as the ones to take after `advised`."""
    played: str | None = None
    """In a review, the move that was made in place of `advised`."""
    absences: Mapping[int, Message] = field(factory=dict)

    @property
    def position(self) -> Position:
        return self.snapshot.position

    def tribe(self, seat: int) -> Tribe:
        """With any staged cards, and without one that is still on its way."""
        arriving = self.beat and self.beat.lead.kind == "take"
        position = self.beat.before.position if self.beat and arriving else self.planned
        return position.tribes[seat]

    def outlook(self) -> dict[str, Forecast]:
        """The forecast of each event, including those that the staged picks would set off."""
        return outlook(self.position, self.plan)

    def summary(self) -> list[Message]:
        """What goes above the forecasts: where the staged moves lead, or whose forecasts follow."""
        if self.plan:
            _moves, *outcome = plan_lines(self.plan, with_forecasts=False)
            # Of a tile, only its place in the next turn order is not in plain sight.
            return outcome[-1:] if self.position.phase == "place" else outcome
        if self.outlook():
            owner = Player(self.position.nicknames[self.shown], self.shown)
            return [msg("Events ahead for {player}", player=owner)]
        return [] if self.position.turn is None else [msg("No event is in sight.")]
