"""Moves arrive in bursts. This cuts them into beats, and plays those at a pace one can follow."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from mesos.frontends.gui.board.layout import Rows
from mesos.presentation.words.events import narrate
from mesos.rules import Event, Position

_SECONDS = {"place": 0.45, "take": 0.6, "return": 0.4, "era": 1.5, "round": 0.9}
_OTHER_SECONDS = 0.65
_UNTOUCHED_SECONDS = 0.25
_LAST_LOOK_SECONDS = 1.1


@frozen
class Snapshot:
    """The table at one moment. `rows` are as the round began, so that cards keep their places."""

    position: Position
    rows: Rows

    @staticmethod
    def dealt(position: Position) -> "Snapshot":
        return Snapshot(position, (position.upper, position.lower))


@frozen(kw_only=True)
class Beat:
    """One thing that happens: `lead`, and the changes of food and prestige that it brings."""

    lead: Event
    changes: Sequence[Event]
    before: Snapshot
    after: Snapshot
    seconds: float
    lines: int
    """How many lines of the log tell of it."""
    told: Sequence[Sequence[Event]] = ()
    """While an event or the scoring goes round the table: each tribe's changes so far."""

    @property
    def goes_round(self) -> bool:
        return self.lead.kind in ("strike", "scoring")

    @property
    def proclaimed(self) -> bool:
        """Whether it is told on a panel over the table."""
        return self.goes_round or self.lead.kind == "era"


def beats_of(start: Snapshot, end: Position, events: Sequence[Event]) -> Iterator[Beat]:
    """One move's beats. The last leaves the table at `end`."""
    snapshot, parts = start, _parts(events)
    for lead, *rest in parts:
        if lead.kind in ("strike", "scoring"):
            for beat in _round_the_table(snapshot, lead, rest):
                yield beat
            snapshot = beat.after
            continue
        changes = [event for event in (lead, *rest) if event.kind == "change"]
        if lead.kind == "round":
            after = Snapshot.dealt(end)
        elif lead is parts[-1][0]:
            after = Snapshot(end, snapshot.rows)
        else:
            after = _showing(snapshot, [lead, *rest])
        seconds = max(_SECONDS.get(lead.kind, _OTHER_SECONDS), _OTHER_SECONDS * bool(changes))
        yield Beat(
            lead=lead, changes=changes, before=snapshot, after=after, seconds=seconds, lines=1
        )
        snapshot = after


def _parts(events: Sequence[Event]) -> list[list[Event]]:
    parts: list[list[Event]] = []
    for event in events:
        if not parts or event.kind != "change" or event.cause == "tile":
            parts.append([])
        parts[-1].append(event)
    return parts


def _round_the_table(snapshot: Snapshot, lead: Event, changes: list[Event]) -> Iterator[Beat]:
    def beat(own: list[Event], seconds: float, lines: int) -> Beat:
        nonlocal snapshot
        before, snapshot = snapshot, _showing(snapshot, [lead, *own])
        return Beat(
            lead=lead,
            changes=own,
            before=before,
            after=snapshot,
            seconds=seconds,
            lines=lines,
            told=tuple(told),
        )

    told: list[list[Event]] = []
    yield beat([], _OTHER_SECONDS, 1)
    for seat in snapshot.position.seats:
        own = [change for change in changes if change.seat == seat]
        told.append(own)
        yield beat(own, _OTHER_SECONDS if own else _UNTOUCHED_SECONDS, int(bool(own)))
    yield beat([], _LAST_LOOK_SECONDS, 0)


def _showing(snapshot: Snapshot, events: Sequence[Event]) -> Snapshot:
    """Push the pieces as some events say. The result is for looking at, not for playing on."""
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


def caption(beat: Beat) -> str:
    return narrate([beat.lead], beat.after.position.nicknames)[0].text.removesuffix(": no effect")


class Playback:
    """`latest` is the truth. What is shown lags behind it while there are beats to play."""

    def __init__(self, latest: Snapshot, on_beat: Callable[[Beat], object]) -> None:
        self.latest = latest
        self.progress = 0.0
        """How far the present beat has come, from 0 to 1."""
        self._on_beat = on_beat
        self._beats: deque[Beat] = deque()
        self._ticked_at: float | None = None

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def shown(self) -> Snapshot:
        return self._beats[0].after if self._beats else self.latest

    @property
    def lines_untold(self) -> int:
        return sum(beat.lines for beat in self._beats) - (self.beat.lines if self.beat else 0)

    def add(self, position: Position, events: Sequence[Event]) -> None:
        idle = not self._beats
        self._beats.extend(beats_of(self.latest, position, events))
        new_round = position.round != self.latest.position.round
        self.latest = (
            Snapshot.dealt(position) if new_round else Snapshot(position, self.latest.rows)
        )
        if idle and self._beats:
            self._on_beat(self._beats[0])

    def catch_up(self, latest: Snapshot | None = None) -> None:
        self.latest = latest or self.latest
        self._beats.clear()
        self.progress, self._ticked_at = 0, None

    def tick(self, now: float, pace: float, max_lag: float) -> bool:
        """Return whether anything moved. It hurries while more than `max_lag` seconds behind."""
        if not self._beats:
            return False
        if not pace:
            if first := next((beat for beat in self._beats if beat.goes_round), None):
                self._on_beat(first)
            self.catch_up()
            return True
        behind = sum(beat.seconds for beat in self._beats)
        elapsed = 0 if self._ticked_at is None else now - self._ticked_at
        spare = elapsed / pace * max(1, behind / max_lag)
        self._ticked_at = now
        while self._beats and spare >= (rest := (1 - self.progress) * self._beats[0].seconds):
            spare, self.progress = spare - rest, 0
            self._beats.popleft()
            if self._beats:
                self._on_beat(self._beats[0])
        if self._beats:
            self.progress += spare / self._beats[0].seconds
        else:
            self.catch_up()
        return True
