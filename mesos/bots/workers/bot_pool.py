"""Thinking in worker processes, so that it holds up neither a table nor a window."""

import os
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeVar

from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, succeed
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.bots import levels
from mesos.bots.workers.advice import Advisor, SharedAdvice
from mesos.bots.workers.worker_pool import WorkerPool, WorkerUnavailable
from mesos.protocol.values import Level
from mesos.rules import Position, legal_moves
from mesos.server.interfaces import IMoveChooser

MAX_WORKERS = 4
SEARCHES_WAITING_PER_WORKER = 8
SEARCH_TIMEOUT = 2.0
QUICK_WAITING = 200
QUICK_TIMEOUT = 0.25
ADVICE_WAITING = 48
ADVICE_TIMEOUT = 8.0

_T = TypeVar("_T")


@implementer(IMoveChooser)
class BotPool(Service):
    """The bots' moves, hints and reviews. A move is always given, even when it is not running.

    `workers` processes search for `hard`. One more makes the quick judgements and up to two give
    advice, so that none of the three waits behind another. A search that is not done in time gives
    way to a quick judgement. As a last resort that is made in this process, in about a millisecond.
    Advice has no such stand-in, which could contradict other advice: it fails with `CoachBusy`.
    """

    def __init__(self, reactor: Any, random: Random, workers: int | None = None) -> None:
        if workers is None:
            workers = max(1, min(MAX_WORKERS, (os.cpu_count() or 1) - 1))
        self._random = random
        self._searches = WorkerPool(
            reactor,
            workers=workers,
            waiting=workers * SEARCHES_WAITING_PER_WORKER,
            timeout=SEARCH_TIMEOUT,
        )
        self._quick = WorkerPool(
            reactor, workers=min(workers, 1), waiting=QUICK_WAITING, timeout=QUICK_TIMEOUT
        )
        self._advice = WorkerPool(
            reactor, workers=min(workers, 2), waiting=ADVICE_WAITING, timeout=ADVICE_TIMEOUT
        )
        self._shared_advice = SharedAdvice(self._advice)
        self._hard_moves = self._hard_shortfall = 0

    def startService(self) -> None:
        Service.startService(self)
        self._searches.open()
        self._quick.open()
        self._advice.open()

    def stopService(self) -> Deferred[Any]:
        """A move that is still asked for gets its quick answer. Fires when the workers are gone."""
        Service.stopService(self)
        return gatherResults([self._quick.close(), self._searches.close(), self._advice.close()])

    def status(self) -> dict[str, int]:
        """The moves asked of `hard`, and those of them for which there was no time to search."""
        return {"hard_moves": self._hard_moves, "hard_shortfall": self._hard_shortfall}

    def choose(self, position: Position, level: Level, owner: str = "") -> Deferred[str]:
        moves = legal_moves(position)
        if len(moves) == 1:
            return succeed(moves[0])
        if level == "hard":
            return self._search(position, owner)
        return self._judge(partial(levels.choose, level, position, self._new_random()), owner)

    def advisor(self, owner: str = "") -> Advisor:
        return Advisor(self._shared_advice, owner)

    def _new_random(self) -> Random:
        return Random(self._random.getrandbits(64))

    def _search(self, position: Position, owner: str) -> Deferred[str]:
        def instead(failure: Failure) -> Deferred[str]:
            failure.trap(WorkerUnavailable)
            self._hard_shortfall += 1
            return self._judge(partial(levels.normal, position, random), owner)

        random = self._new_random()
        self._hard_moves += 1
        search = partial(levels.choose, "hard", position, random, levels.seconds_at_table(position))
        return self._searches.submit(search, owner).addErrback(instead)

    def _judge(self, quick: Callable[[], _T], owner: str) -> Deferred[_T]:
        def instead(failure: Failure) -> _T:
            failure.trap(WorkerUnavailable)
            return quick()

        return self._quick.submit(quick, owner).addErrback(instead)
