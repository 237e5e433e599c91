"""Cuts a move's events into beats: the steps of an animation, each with the table after it."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from mesos.presentation.message import Message, msg
from mesos.presentation.words.game.cards import kind_count, stars
from mesos.presentation.words.game.log import heading, hungry, narrate
from mesos.rules import EVENTS, Event, Position
from mesos.rules.events import grouped
from mesos.rules.foresight import Outcome, outcome

Rows = tuple[tuple[str, ...], tuple[str, ...]]

_SECONDS = {
    "place": 0.4,
    "take": 0.55,
    "return": 0.3,
    "strike": 0.9,
    "scoring": 1.4,
    "era": 0.9,
    "round": 0.8,
}
_OTHER_SECONDS = 0.55
_LAST_LOOK_SECONDS = 0.9


@frozen
class Snapshot:
    """The table at one moment. `rows` are as the round began, so that cards keep their places."""

    position: Position
    rows: Rows

    @staticmethod
    def dealt(position: Position) -> "Snapshot":
        return Snapshot(position, (position.upper, position.lower))

    def followed_by(self, position: Position) -> "Snapshot":
        same_round = position.round == self.position.round
        return Snapshot(position, self.rows) if same_round else Snapshot.dealt(position)


@frozen(kw_only=True)
class Beat:
    """One thing that happens: `lead`, and the changes of food and prestige that it brings."""

    lead: Event
    changes: Sequence[Event]
    before: Snapshot
    after: Snapshot
    seconds: float
    earlier: Sequence["Beat"] = ()
    """For an event card or the scoring: the events that struck just before, which stay in view."""

    @property
    def for_everyone(self) -> bool:
        """Whether it is an event card or the final scoring, which reach all tribes at once."""
        return self.lead.kind in ("strike", "scoring")

    @property
    def announced(self) -> bool:
        """Whether it is told on a panel over the table."""
        return self.for_everyone or self.lead.kind == "era"

    @property
    def outcomes(self) -> list[Outcome]:
        """By seat."""
        return [outcome(self.changes, seat) for seat in self.after.position.seats]

    @property
    def events(self) -> list[Event]:
        """Its part of the move's events."""
        return [self.lead, *(change for change in self.changes if change is not self.lead)]


def caption(beat: Beat) -> Message:
    if beat.for_everyone:
        return heading(beat.lead)
    return narrate(beat.events, beat.after.position.nicknames)[0].text


def what_counted(beat: Beat, seat: int) -> Message | None:
    """Why an event treats a tribe as it does."""
    tribe, short = beat.after.position.tribes[seat], beat.outcomes[seat].short
    match EVENTS[beat.lead.card].type if beat.lead.card else None:
        case "hunt":
            return kind_count("hunter", tribe.counts["hunter"])
        case "paintings":
            return kind_count("artist", tribe.counts["artist"])
        case "ritual":
            return stars(tribe.stars)
        case "sustenance":
            return hungry(short) if short else msg("all fed")
    return None


def beats_of(start: Snapshot, end: Position, events: Sequence[Event]) -> Iterator[Beat]:
    """One move's beats. The last leaves the table at `end`."""
    groups, before = list(grouped(events)), start
    struck: list[Beat] = []
    for index, (lead, changes) in enumerate(groups):
        following = groups[index + 1][0].kind if index + 1 < len(groups) else None
        if lead.kind == "round":
            after = Snapshot.dealt(end)
        elif following is None:
            after = Snapshot(end, before.rows)
        else:
            after = _after(before, [lead, *changes])
        seconds = _SECONDS.get(lead.kind, _OTHER_SECONDS)
        if lead.kind in ("strike", "scoring") and following != "strike":
            seconds += _LAST_LOOK_SECONDS
        elif changes:
            seconds = max(seconds, _OTHER_SECONDS)
        beat = Beat(
            lead=lead,
            changes=[lead, *changes] if lead.kind == "change" else changes,
            before=before,
            after=after,
            seconds=seconds,
            earlier=tuple(struck) if lead.kind in ("strike", "scoring") else (),
        )
        if beat.for_everyone:
            struck.append(beat)
        yield beat
        before = after


def _after(snapshot: Snapshot, events: Sequence[Event]) -> Snapshot:
    """Move the pieces as some events say. The result is for looking at, not for playing on."""
    shown = snapshot.position.copy()
    for event in events:
        seat = event.seat
        if seat is None:
            shown.turn = None
            shown.phase = "over" if event.kind == "scoring" else "refill"
            continue
        shown.food[seat] += event.food
        shown.prestige[seat] += event.prestige
        if event.kind in ("place", "return"):
            shown.order = [None if other == seat else other for other in shown.order]
            shown.track = {tile: other for tile, other in shown.track.items() if other != seat}
        if event.kind == "place" and event.tile:
            shown.track[event.tile] = seat
        elif event.kind == "return":
            shown.order[event.number - 1] = seat
        elif event.kind == "take" and event.card:
            shown.tribes[seat] = shown.tribes[seat].plus(event.card)
            shown.upper = tuple(card for card in shown.upper if card != event.card)
            shown.lower = tuple(card for card in shown.lower if card != event.card)
    return Snapshot(shown, snapshot.rows)
