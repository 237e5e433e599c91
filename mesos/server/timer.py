"""One delayed call that can be set again and stopped at any time."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime


class Timer:
    __slots__ = ("_action", "_call", "_clock")

    def __init__(self, clock: IReactorTime, action: Callable[[], object]) -> None:
        self._clock = clock
        self._action = action
        self._call: IDelayedCall | None = None

    @property
    def running(self) -> bool:
        return self._call is not None

    @property
    def left(self) -> float | None:
        return None if self._call is None else max(0, self._call.getTime() - self._clock.seconds())

    def start(self, seconds: float) -> None:
        self.stop()
        self._call = self._clock.callLater(seconds, self._fire)

    def stop(self) -> None:
        if self._call is not None:
            self._call.cancel()
            self._call = None

    def _fire(self) -> None:
        self._call = None
        self._action()
