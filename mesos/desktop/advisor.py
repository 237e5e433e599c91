"""The coach of a desktop client, in a worker process of its own."""

from random import Random
from typing import Any

from twisted.internet.defer import Deferred, succeed
from zope.interface import implementer

from mesos.bots.coach import Hint
from mesos.bots.review import MoveReview, Turn
from mesos.bots.workers.bot_pool import BotPool
from mesos.desktop.interfaces import IOwnAdvisor
from mesos.rules import Position

_PATIENCE = 120
"""Seconds. Nobody else waits for this worker, so on a busy machine late advice beats none."""


@implementer(IOwnAdvisor)
class LocalAdvisor:
    """Starts its worker only when advice is first asked for."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._pool: BotPool | None = None

    def hint(self, position: Position, guided: bool = False) -> Deferred[Hint]:
        return self._started().advisor().hint(position, guided)

    def review_move(self, turn: Turn) -> Deferred[MoveReview]:
        return self._started().advisor().review_move(turn)

    def stop(self) -> Deferred[None]:
        pool, self._pool = self._pool, None
        return pool.stopService() if pool else succeed(None)

    def _started(self) -> BotPool:
        if self._pool is None:
            self._pool = BotPool(self._reactor, Random(), workers=1, advice_timeout=_PATIENCE)
            self._pool.startService()
        return self._pool
