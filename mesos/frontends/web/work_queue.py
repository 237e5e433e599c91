"""Sharing the reactor between the browsers and everyone else."""

from collections import deque
from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

Job = Callable[[], object]

_SLICE = 0.001
"""The seconds after which no further job is begun in one turn of the reactor."""

log = Logger()


class WorkQueue:
    """Does the browsers' work a little at a time, so that it never holds up other tables.

    Urgent jobs go first, but each turn of the reactor does at least one of the others.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._urgent: deque[Job] = deque()
        self._other: deque[Job] = deque()
        self._scheduled = False

    def add(self, job: Job, urgent: bool) -> None:
        (self._urgent if urgent else self._other).append(job)
        self._schedule()

    def turn(self, urgent: bool) -> Deferred[None]:
        """For a coroutine to await, so that what it does next is such a job."""
        turn: Deferred[None] = Deferred()
        self.add(lambda: turn.callback(None), urgent)
        return turn

    def _schedule(self) -> None:
        if not self._scheduled and (self._urgent or self._other):
            self._scheduled = True
            self._clock.callLater(0, self._work)

    def _work(self) -> None:
        end = self._clock.seconds() + _SLICE
        while self._urgent and self._clock.seconds() < end:
            _do(self._urgent.popleft())
        while self._other:
            _do(self._other.popleft())
            if self._urgent or self._clock.seconds() >= end:
                break
        self._scheduled = False
        self._schedule()


def _do(job: Job) -> None:
    try:
        job()
    except Exception:
        log.failure("A browser's work failed")
