"""Serving clients that send without pause, so that they cannot slow the others."""

from collections import deque
from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

LONGEST_TURN = 0.0002
MOST_IN_A_TURN = 2
"""Bounds the work that is only begun in a turn, and goes on in the store."""
REST_FOR_WORK = 4
LONGEST_REST = 0.05

log = Logger()


class SpareTime:
    """A queue of small pieces of work, which together get at most a fifth of the reactor's time.

    It works in short turns, and rests after each for several times as long.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._queue: deque[Callable[[], object]] = deque()
        self._turn: IDelayedCall | None = None
        self._rested_at = 0.0

    def add(self, work: Callable[[], object]) -> None:
        self._queue.append(work)
        if self._turn is None:
            self._plan_turn()

    def stop(self) -> None:
        self._queue.clear()
        if self._turn is not None and self._turn.active():
            self._turn.cancel()
            self._turn = None

    def _plan_turn(self) -> None:
        rest = max(0, self._rested_at - self._clock.seconds())
        self._turn = self._clock.callLater(rest, self._take_turn)

    def _take_turn(self) -> None:
        start = now = self._clock.seconds()
        for _ in range(MOST_IN_A_TURN):
            if self._queue and now - start < LONGEST_TURN:
                with log.failuresHandled("Work for a busy client failed"):
                    self._queue.popleft()()
                now = self._clock.seconds()
        self._turn = None
        self._rested_at = now + min((now - start) * REST_FOR_WORK, LONGEST_REST)
        if self._queue:
            self._plan_turn()
