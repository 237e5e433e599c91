"""Moves arrive in bursts. This queues their beats, and plays them at a pace that one can follow."""

from collections import deque
from collections.abc import Callable, Sequence

from attrs import define

from mesos.presentation.board.beats import Beat, Snapshot, beats_of
from mesos.rules import Event, Position

MAX_LAG = 4.5
"""At normal speed, the board aims to be at rest this many seconds after it began to move.

Moves that arrive late can stretch that, but none waits longer than this to be shown.
"""

_EVENTS_SHARE = 0.65
"""Of that time, how much a round's events may take while the rest is hurried."""
_LEAST_MOVES_SHARE = 0.25
"""And how much is always left for the rest, however long the board has been busy."""


@define
class _Speeds:
    events: float = 1
    moves: float = 1


class Playback:
    """`latest` is the truth. What is shown lags behind it while there are beats to play."""

    def __init__(self, latest: Snapshot, on_beat: Callable[[Beat], object]) -> None:
        self.latest = latest
        self.progress = 0.0
        """How far the present beat has come, from 0 to 1."""
        self._on_beat = on_beat
        self._beats: deque[Beat] = deque()
        self._ticked_at: float | None = None
        self._speeds = _Speeds()
        self._busy_for = 0.0

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def shown(self) -> Snapshot:
        return self._beats[0].after if self._beats else self.latest

    @property
    def waiting(self) -> list[Beat]:
        """The beats that have not begun."""
        return list(self._beats)[1:]

    def told(self, history: Sequence[Sequence[Event]]) -> list[Sequence[Event]]:
        """A match's events by move, without those that are still to be shown."""
        told, untold = list(history), sum(len(beat.events) for beat in self.waiting)
        while untold and told:
            last = told.pop()
            if len(last) > untold:
                told.append(last[:-untold])
            untold = max(0, untold - len(last))
        return told

    def add(self, position: Position, events: Sequence[Event]) -> None:
        idle = not self._beats
        self._beats.extend(beats_of(self.latest, position, events))
        self.latest = self.latest.followed_by(position)
        if idle and self._beats:
            self._on_beat(self._beats[0])

    def catch_up(self, latest: Snapshot | None = None) -> None:
        """Drop the beats that are waiting. Given a snapshot, start again from it."""
        self.latest = latest or self.latest
        self._beats.clear()
        self.progress, self._ticked_at, self._speeds, self._busy_for = 0, None, _Speeds(), 0

    def tick(self, now: float, pace: float, max_lag: float = MAX_LAG) -> bool:
        """Return whether anything moved. `pace` stretches time, and 0 means no animation."""
        if not self._beats:
            return False
        if not pace:
            if first := next((beat for beat in self._beats if beat.for_everyone), None):
                self._on_beat(first)
            self.catch_up()
            return True
        self._hurry(max_lag)
        elapsed = 0 if self._ticked_at is None else max(0, now - self._ticked_at)
        self._ticked_at = now
        self._busy_for += elapsed / pace
        self._play(elapsed / pace)
        return True

    def _hurry(self, max_lag: float) -> None:
        """Speeds only rise until the board has caught up, or the last beats would drag."""
        events = moves = 0.0
        for index, beat in enumerate(self._beats):
            seconds = beat.seconds * (1 if index else 1 - self.progress)
            if beat.for_everyone:
                events += seconds
            else:
                moves += seconds
        speeds, time_left = self._speeds, max_lag - self._busy_for
        if events / speeds.events + moves / speeds.moves > time_left:
            for_events = min(events, max(max_lag * _EVENTS_SHARE, time_left - moves))
            for_moves = max(max_lag * _LEAST_MOVES_SHARE, time_left - for_events)
            if events:
                speeds.events = max(speeds.events, events / for_events)
            speeds.moves = max(speeds.moves, moves / for_moves)

    def _length(self, beat: Beat) -> float:
        return beat.seconds / (self._speeds.events if beat.for_everyone else self._speeds.moves)

    def _play(self, seconds: float) -> None:
        while self._beats and seconds >= (
            rest := (1 - self.progress) * self._length(self._beats[0])
        ):
            seconds, self.progress = seconds - rest, 0
            self._beats.popleft()
            if self._beats:
                self._on_beat(self._beats[0])
        if self._beats:
            self.progress += seconds / self._length(self._beats[0])
        else:
            self.catch_up()
