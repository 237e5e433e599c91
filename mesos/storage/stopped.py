"""Changing the database of a server that is not running, with no reactor."""

from collections import deque
from collections.abc import Callable, Coroutine
from pathlib import Path
from time import time
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.storage.runner import Done, IRunner, Work
from mesos.storage.store import SqliteStore

_T = TypeVar("_T")


def with_store(path: Path, use: Callable[[SqliteStore], Coroutine[Any, Any, _T]]) -> _T:
    """Open the store, run a coroutine that waits for nothing else, and close it. Blocks."""
    runner = _BlockingRunner()
    # A clock that stands still: nobody can play meanwhile, so no served time passes.
    store = SqliteStore(Clock(), path, runner, date=time)
    store.open()
    try:
        return runner.wait(Deferred.fromCoroutine(use(store)))
    finally:
        runner.wait(store.close())


@implementer(IRunner)
class _BlockingRunner:
    """Does all the work on the caller's thread, within `wait`."""

    def __init__(self) -> None:
        self._due: deque[Callable[[], None]] = deque()

    def soon(self, delay: float, call: Callable[[], None]) -> None:
        self._due.append(call)

    def run(self, work: Work, done: Done) -> None:
        done(work())

    def run_aside(self, work: Work, done: Done) -> None:
        done(work())

    def stop(self) -> None:
        pass

    def wait(self, deferred: Deferred[_T]) -> _T:
        outcomes: list[_T | Failure] = []
        deferred.addBoth(outcomes.append)
        while self._due:
            self._due.popleft()()
        [outcome] = outcomes
        if isinstance(outcome, Failure):
            outcome.raiseException()
        return outcome
