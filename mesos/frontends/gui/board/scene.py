"""All that decides how the resting board looks. While it stays equal, nothing is painted again."""

from collections.abc import Mapping
from itertools import takewhile

from attrs import field, frozen

from mesos.client.state.plan import Plan
from mesos.frontends.gui.board.playback import Beat, Snapshot
from mesos.rules import Event, Position, Tribe
from mesos.rules.foresight import Forecast, forecasts, outcome


@frozen(kw_only=True)
class Scene:
    snapshot: Snapshot
    seat: int | None
    """The viewer's own."""
    shown: int
    """The seat whose tribe is laid out."""
    beat: Beat | None = None
    plan: Plan | None = None
    legal: tuple[str, ...] = ()
    advised: str | None = None
    absences: Mapping[int, str] = field(factory=dict)

    @property
    def position(self) -> Position:
        return self.snapshot.position

    @property
    def planned(self) -> Position:
        return self.plan.position if self.plan else self.position

    @property
    def staged(self) -> list[str]:
        return self.plan.moves if self.plan else []

    @property
    def tribe(self) -> Tribe:
        """With any staged cards, and without one that is still on its way."""
        arriving = self.beat and self.beat.lead.kind == "take"
        position = self.beat.before.position if self.beat and arriving else self.planned
        return position.tribes[self.shown]

    def before_taking(self, card: str) -> Position:
        """The position in which a card was staged, or would be."""
        steps = self.plan.steps if self.plan else ()
        earlier = list(takewhile(lambda step: step.move != card, steps))
        return earlier[-1].position if earlier else self.position

    def outlook(self) -> dict[str, Forecast]:
        """The forecast of each event, including those that the staged picks would set off."""
        found = {forecast.card: forecast for forecast in forecasts(self.planned)}
        struck = None
        changes: dict[str, list[Event]] = {}
        for event in self.plan.events if self.plan else ():
            if event.kind != "change":
                struck = event.card if event.kind == "strike" else None
            if struck:
                changes.setdefault(struck, []).append(event)
        for card, events in changes.items():
            outcomes = tuple(outcome(events, seat) for seat in self.position.seats)
            found[card] = Forecast(card, self.position.round, outcomes)
        return found
