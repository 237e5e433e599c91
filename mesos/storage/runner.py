"""Where the store's blocking work is done."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IReactorFromThreads, IReactorTime
from twisted.python.failure import Failure
from zope.interface import Interface, implementer

_T = TypeVar("_T")

Work = Callable[[], Any]
"""Blocks, and never raises."""
Done = Callable[[Any], object]
"""Is given what the work returned, on the reactor's thread."""
Run = Callable[[Work, Done], None]

LONG_WORK = 0.01
LONGEST_REST = 0.5


class IRunner(Interface):
    def soon(delay: float, call: Callable[[], None]) -> None:
        """Call on the reactor's thread, after a delay and after all that is ready now."""

    def run(work: Work, done: Done) -> None:
        """Do work on the database's thread."""

    def run_aside(work: Work, done: Done) -> None:
        """Do long work without holding up the database's thread."""

    def stop() -> None:
        """Let go of the database's thread, which has no work left."""


@implementer(IRunner)
class ThreadRunner:
    def __init__(self, reactor: IReactorTime) -> None:
        self._clock = reactor
        self._reactor = IReactorFromThreads(reactor)
        self._jobs: SimpleQueue[tuple[Work, Done] | None] = SimpleQueue()
        self._thread: Thread | None = None

    def soon(self, delay: float, call: Callable[[], None]) -> None:
        self._clock.callLater(delay, call)

    def run(self, work: Work, done: Done) -> None:
        if self._thread is None:  # Not before, since twistd forks after it has made the store.
            self._thread = Thread(target=self._serve, name="mesos-store", daemon=True)
            self._thread.start()
        self._jobs.put((work, done))

    def run_aside(self, work: Work, done: Done) -> None:
        Thread(target=self._do, args=(work, done), name="mesos-aside", daemon=True).start()

    def stop(self) -> None:
        if self._thread is not None:
            self._jobs.put(None)
            self._thread.join()
            self._thread = None

    def _serve(self) -> None:
        while job := self._jobs.get():
            self._do(*job)

    def _do(self, work: Work, done: Done) -> None:
        self._reactor.callFromThread(done, work())


def in_thread(run: Run, work: Callable[[], _T]) -> Deferred[_T]:
    def attempt() -> _T | Failure:
        try:
            return work()
        except Exception:
            return Failure()

    finished: Deferred[_T] = Deferred()
    run(attempt, finished.callback)  # Given a `Failure`, it runs the errbacks.
    return finished


class WorkQueue:
    """Does work outside the batches, one piece at a time.

    It rests after a long piece. A stream of reads then cannot take a whole core, nor keep SQLite
    from ever emptying its log.
    """

    def __init__(self, clock: IReactorTime, runner: IRunner, run: Run) -> None:
        self._clock = clock
        self._runner = runner
        self._run = run
        self._turn = DeferredLock()

    def do(self, work: Callable[[], _T], after: Deferred[None]) -> Deferred[_T]:
        async def in_turn() -> _T:
            await self._turn.acquire()
            started = self._clock.seconds()
            try:
                await after
                started = self._clock.seconds()
                return await in_thread(self._run, work)
            finally:
                self._rest(self._clock.seconds() - started)

        return Deferred.fromCoroutine(in_turn())

    def drained(self) -> Deferred[None]:
        return self._turn.run(lambda: None)

    def _rest(self, worked: float) -> None:
        # Never at once, or a long queue of work that fails at once would overflow the stack.
        self._runner.soon(
            min(worked, LONGEST_REST) if worked > LONG_WORK else 0, self._turn.release
        )
