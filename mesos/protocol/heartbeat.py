"""Noticing a dead link, which may never close by itself. Both ends use this."""

from collections.abc import Callable
from math import ceil

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

DEFAULT_INTERVAL = 5.0
SILENT_INTERVALS = 4
_TICKS_PER_INTERVAL = 50

log = Logger()


class HeartbeatScheduler:
    """Wakes heartbeats in groups, since a reactor timer for each of thousands is costly."""

    def __init__(self, clock: IReactorTime, interval: float = DEFAULT_INTERVAL) -> None:
        self.clock = clock
        self.interval = interval
        self._ticks: dict[int, tuple[IDelayedCall, dict[Heartbeat, None]]] = {}

    def wake_later(self, heartbeat: "Heartbeat", delay: float) -> int:
        """Returns the tick on which it will be woken."""
        now = self.clock.seconds()
        tick = ceil((now + delay) * _TICKS_PER_INTERVAL / self.interval)
        if tick not in self._ticks:
            wait = max(0, tick * self.interval / _TICKS_PER_INTERVAL - now)
            self._ticks[tick] = self.clock.callLater(wait, self._wake, tick), {}
        self._ticks[tick][1][heartbeat] = None
        return tick

    def cancel(self, heartbeat: "Heartbeat", tick: int) -> None:
        if tick in self._ticks:
            call, heartbeats = self._ticks[tick]
            heartbeats.pop(heartbeat, None)
            if not heartbeats:
                call.cancel()
                del self._ticks[tick]

    def _wake(self, tick: int) -> None:
        for heartbeat in self._ticks.pop(tick)[1]:
            try:
                heartbeat.check()
            except Exception:  # One link's fault must not leave the others unwatched.
                log.failure("A heartbeat failed")


class Heartbeat:
    """Pings a peer after each interval of silence, and gives up after four of them.

    Intervals are counted one by one, so a laptop that wakes up asks before it gives up.
    """

    def __init__(self, scheduler: HeartbeatScheduler, ping: Callable[[], object]) -> None:
        self._scheduler = scheduler
        self._now = scheduler.clock.seconds
        self._ping = ping
        self._heard_at: float | None = None
        self._silent_intervals = 0
        self._tick = 0
        self._silence: Deferred[None] | None = None

    def start(self) -> Deferred[None]:
        """Fires when the peer has been silent for too long, unless `stop` comes first."""
        self._silence = Deferred()
        self._check_in(self._scheduler.interval)
        return self._silence

    @property
    def silent(self) -> bool:
        """Whether a ping is still unanswered."""
        return self._silent_intervals > 0 and self._heard_at is None

    def heard(self) -> None:
        # No timer is moved here: this runs for every message.
        self._heard_at = self._now()

    def stop(self) -> None:
        self._silence = None
        self._scheduler.cancel(self, self._tick)

    def check(self) -> None:
        interval = self._scheduler.interval
        if self._silence is None:
            return
        if self._heard_at is not None:
            left = self._heard_at + interval - self._now()
            self._heard_at, self._silent_intervals = None, 0
            if left > 0:
                self._check_in(min(left, interval))
                return
        self._silent_intervals += 1
        if self._silent_intervals == SILENT_INTERVALS:
            self._silence.callback(None)
        else:
            self._check_in(interval)
            self._ping()

    def _check_in(self, seconds: float) -> None:
        self._tick = self._scheduler.wake_later(self, seconds)
