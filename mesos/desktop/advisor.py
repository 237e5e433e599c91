"""The coach of a desktop client, in worker processes of its own."""

import os
from typing import Any

from twisted.internet.defer import Deferred
from zope.interface import implementer

from mesos.bots.coach import Hint
from mesos.bots.review import MoveReview, Turn
from mesos.bots.workers.advice import Advisor, SharedAdvice
from mesos.bots.workers.worker_pool import WorkerPool
from mesos.desktop.interfaces import IOwnAdvisor
from mesos.rules import Position

_MOST_WORKERS = 2
_MOST_WAITING = 16
_PATIENCE = 120
"""Seconds. Nobody else waits for these workers, so on a busy machine late advice beats none."""


@implementer(IOwnAdvisor)
class LocalAdvisor:
    """A worker starts only when advice is asked for and no other is free."""

    def __init__(self, reactor: Any) -> None:
        workers = min(_MOST_WORKERS, os.cpu_count() or 1)
        self._pool = WorkerPool(reactor, workers=workers, waiting=_MOST_WAITING, timeout=_PATIENCE)
        self._pool.open()
        self._advisor = Advisor(SharedAdvice(self._pool), owner="")

    def hint(self, position: Position, guided: bool = False) -> Deferred[Hint]:
        return self._advisor.hint(position, guided)

    def review_move(self, turn: Turn) -> Deferred[MoveReview]:
        return self._advisor.review_move(turn)

    def stop(self) -> Deferred[None]:
        return self._pool.close()
