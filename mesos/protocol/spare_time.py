"""Serving clients that send without pause, so that they cannot slow the others."""

from collections import deque
from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

LONGEST_TURN = 0.0002
LONGEST_WAIT = 0.005
"""For work that goes on elsewhere. What takes longer is waiting for a disk, or is read aside."""
REST_FOR_WORK = 4
LONGEST_REST = 0.05

Work = Callable[[], Deferred[None] | None]
"""It returns a Deferred if it goes on in the store, whose time the tables need too."""

log = Logger()


class SpareTime:
    """A queue of small pieces of work, which together get at most a fifth of the server's time.

    It works in short turns, and rests after each for several times as long.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._queue: deque[Work] = deque()
        self._timer: IDelayedCall | None = None
        """For the start or the end of a turn. None while there is no work."""
        self._rested_at = 0.0

    def add(self, work: Work) -> None:
        self._queue.append(work)
        if self._timer is None:
            self._plan_turn()

    def stop(self) -> None:
        self._queue.clear()
        if self._timer is not None and self._timer.active():
            self._timer.cancel()
            self._timer = None

    def _plan_turn(self) -> None:
        rest = max(0, self._rested_at - self._clock.seconds())
        self._timer = self._clock.callLater(rest, self._take_turn)

    def _take_turn(self) -> None:
        start, pending = self._clock.seconds(), None
        while self._queue and pending is None and self._clock.seconds() - start < LONGEST_TURN:
            with log.failuresHandled("Work for a busy client failed"):
                pending = self._queue.popleft()()
        if pending is None:
            self._end_turn(start)
            return
        deadline = self._timer = self._clock.callLater(LONGEST_WAIT, self._end_turn, start)

        def finished(_: None) -> None:
            if deadline.active():
                deadline.cancel()
                self._end_turn(start)

        pending.addCallback(finished)

    def _end_turn(self, start: float) -> None:
        now = self._clock.seconds()
        self._timer = None
        self._rested_at = now + min((now - start) * REST_FOR_WORK, LONGEST_REST)
        if self._queue:
            self._plan_turn()
