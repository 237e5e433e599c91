"""Noticing a dead link, which may never close by itself. Both ends use this."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

DEFAULT_INTERVAL = 5.0
SILENT_INTERVALS = 4


class Heartbeat:
    """Pings a peer after each interval of silence, and gives up after four of them.

    Intervals are counted one by one, so a laptop that wakes up asks before it gives up.
    """

    def __init__(self, clock: IReactorTime, interval: float, ping: Callable[[], object]) -> None:
        self._clock = clock
        self._interval = interval
        self._ping = ping
        self._heard_at: float | None = None
        self._silent_intervals = 0
        self._call: IDelayedCall | None = None

    def start(self) -> Deferred[None]:
        """Fires when the peer has been silent for too long, unless `stop` comes first."""
        silence: Deferred[None] = Deferred()
        self._call = self._clock.callLater(self._interval, self._check, silence)
        return silence

    def heard(self) -> None:
        # No timer is moved here: this runs for every message.
        self._heard_at = self._clock.seconds()

    def stop(self) -> None:
        if self._call is not None and self._call.active():
            self._call.cancel()

    def _check(self, silence: Deferred[None]) -> None:
        if self._heard_at is not None:
            left = self._heard_at + self._interval - self._clock.seconds()
            self._heard_at, self._silent_intervals = None, 0
            if left > 0:
                self._call = self._clock.callLater(min(left, self._interval), self._check, silence)
                return
        self._silent_intervals += 1
        if self._silent_intervals == SILENT_INTERVALS:
            silence.callback(None)
        else:
            self._call = self._clock.callLater(self._interval, self._check, silence)
            self._ping()
