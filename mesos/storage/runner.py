"""Where the store's blocking work is done."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any

from twisted.internet.interfaces import IReactorFromThreads, IReactorTime
from zope.interface import Interface, implementer

Work = Callable[[], Any]
"""Blocks, and never raises."""
Done = Callable[[Any], object]
"""Is given what the work returned, on the reactor's thread."""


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
        Thread(target=self._do, args=(work, done), name="mesos-backup", daemon=True).start()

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
