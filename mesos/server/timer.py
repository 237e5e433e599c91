"""One delayed call that can be set again and stopped at any time."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

_ROUNDING = 0.001
_LEAST_EXTENSION = 0.05
"""While `now` stands still, a timer that is nearly due looks again no more often than this."""


class Timer:
    """Calls `action` once some seconds have passed on `now`, which may stand still for a while."""

    __slots__ = ("_action", "_call", "_clock", "_due", "_now")

    def __init__(
        self,
        clock: IReactorTime,
        action: Callable[[], object],
        now: Callable[[], float] | None = None,
    ) -> None:
        self._clock = clock
        self._action = action
        self._now = now or clock.seconds
        self._call: IDelayedCall | None = None
        self._due = 0.0

    @property
    def running(self) -> bool:
        return self._call is not None

    @property
    def left(self) -> float | None:
        return None if self._call is None else max(0, self._due - self._now())

    def start(self, seconds: float) -> None:
        due = self._now() + seconds
        # A later time needs no new call, since `_fire` waits on. That makes a move cheaper.
        if self._call is None or due < self._due:
            self.stop()
            self._call = self._clock.callLater(seconds, self._fire)
        self._due = due

    def stop(self) -> None:
        if self._call is not None:
            self._call.cancel()
            self._call = None

    def _fire(self) -> None:
        left = self._due - self._now()
        if left > _ROUNDING:
            self._call = self._clock.callLater(max(left, _LEAST_EXTENSION), self._fire)
        else:
            self._call = None
            self._action()


class Throttle:
    """Calls `action` soon after it is requested, but at most once in each interval."""

    __slots__ = ("_action", "_clock", "_interval", "_not_before", "_timer")

    def __init__(self, clock: IReactorTime, interval: float, action: Callable[[], object]) -> None:
        self._clock = clock
        self._interval = interval
        self._action = action
        self._not_before = 0.0
        self._timer = Timer(clock, self._act)

    def request(self) -> None:
        if not self._timer.running:
            self._timer.start(max(0, self._not_before - self._clock.seconds()))

    def stop(self) -> None:
        self._timer.stop()

    def _act(self) -> None:
        self._not_before = self._clock.seconds() + self._interval
        self._action()
