"""Thinking in worker processes, so that it holds up neither a table nor a window."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeVar

from attrs import define
from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, succeed
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.interfaces import IDelayedCall, IReactorProcess, IReactorTime
from twisted.internet.protocol import ProcessProtocol
from twisted.logger import Logger
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.bots import coach, levels
from mesos.bots.coach import Hint, Mistake
from mesos.protocol.values import Level
from mesos.rules import Position, Record, legal_moves
from mesos.server.interfaces import IThinker

MAX_WORKERS = 4
WAITING_PER_WORKER = 4
PATIENCE = 2.0
"""Seconds that a search may wait for a worker."""
HUNG_AFTER = 6.0
"""Seconds that a worker may take, its start included."""
HINT_SECONDS = 0.5
REVIEW_SECONDS = 0.1
"""For each choice in the game."""

_T = TypeVar("_T")
_log = Logger()


@define(eq=False)
class _Job:
    call: Callable[[], Any]
    """Pickled for a worker."""
    fallback: Callable[[], Any]
    """Quick enough to run in the reactor."""
    result: Deferred[Any]
    timer: IDelayedCall | None = None

    def stop_timer(self) -> None:
        if self.timer is not None and self.timer.active():
            self.timer.cancel()

    def finish(self, answer: Callable[[], Any]) -> None:
        self.stop_timer()
        if not self.result.called:  # It may have been cancelled.
            self.result.callback(answer())


class _Worker(ProcessProtocol):
    def __init__(self, freed: Callable[[], None]) -> None:
        self.job: _Job | None = None
        self.killed = False
        self.ended: Deferred[None] = Deferred()
        self._freed = freed
        self._frames = Int32StringReceiver()
        self._frames.stringReceived = self._answered  # type: ignore[method-assign]

    def connectionMade(self) -> None:
        self._frames.makeConnection(self.transport)

    def start(self, job: _Job) -> None:
        self.job = job
        self._frames.sendString(pickle.dumps(job.call))

    def kill(self) -> None:
        self.killed = True
        assert self.transport is not None
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
        self._give_up()

    def outReceived(self, data: bytes) -> None:
        self._frames.dataReceived(data)

    def errReceived(self, data: bytes) -> None:
        _log.warn("A bot's worker said: {text}", text=data.decode(errors="replace"))

    def processEnded(self, reason: Failure) -> None:
        if not self.killed:
            _log.warn("A bot's worker died: {reason}", reason=reason.getErrorMessage())
        self.ended.callback(None)
        self._give_up()

    def _answered(self, string: bytes) -> None:
        job, self.job = self.job, None
        self._freed()
        if job is not None:
            job.finish(partial(pickle.loads, string))

    def _give_up(self) -> None:
        job, self.job = self.job, None
        if job is not None:
            job.finish(job.fallback)


@implementer(IThinker)
class ThinkerPool(Service):
    """Every request is answered. When no worker can do it in time, a quick judgement does.

    Workers start when they are first needed, and only while the service is running.
    """

    def __init__(self, reactor: Any, random: Random, workers: int | None = None) -> None:
        self._processes: IReactorProcess = reactor
        self._clock: IReactorTime = reactor
        self._random = random
        spare_cores = (os.cpu_count() or 1) - 1
        self._limit = max(1, min(MAX_WORKERS, spare_cores)) if workers is None else workers
        self._workers: list[_Worker] = []
        self._waiting: deque[_Job] = deque()

    def choose(self, position: Position, level: Level) -> Deferred[str]:
        moves, random = legal_moves(position), self._new_random()
        if len(moves) == 1:
            return succeed(moves[0])
        call = partial(levels.choose, level, position, random)
        if level == "hard":
            return self._submit(call, partial(levels.normal, position, random), PATIENCE)
        return self._submit(call, call, 0)  # These take a millisecond, so no wait is worth it.

    def hint(self, position: Position) -> Deferred[Hint]:
        """A move for the seat to move, and why."""
        hint = partial(coach.hint, position, self._new_random())
        return self._submit(partial(hint, HINT_SECONDS), partial(hint, 0), PATIENCE)

    def review(self, record: Record, seat: int) -> Deferred[list[Mistake]]:
        """A seat's three costliest choices, the worst first. Fewer if it played that well."""
        return Deferred.fromCoroutine(self._review(record, seat))

    def stopService(self) -> Deferred[Any]:
        """Whatever is still asked gets its quick answer. Fires when the workers are gone."""
        Service.stopService(self)
        for job in list(self._waiting):
            self._stop_waiting(job)
        ended = [worker.ended for worker in self._workers]
        for worker in list(self._workers):
            worker.kill()
        return gatherResults(ended)

    async def _review(self, record: Record, seat: int) -> list[Mistake]:
        found = []
        for choice in coach.choices(record, seat):
            appraise = partial(coach.appraise, choice, self._new_random())
            slow, quick = partial(appraise, REVIEW_SECONDS), partial(appraise, 0)
            if mistake := await self._submit(slow, quick, PATIENCE):
                found.append(mistake)
        return coach.costliest(found)

    def _new_random(self) -> Random:
        return Random(self._random.getrandbits(64))

    def _submit(
        self, call: Callable[[], _T], fallback: Callable[[], _T], patience: float
    ) -> Deferred[_T]:
        if not self.running or len(self._waiting) >= self._limit * WAITING_PER_WORKER:
            return succeed(fallback())
        job: _Job = _Job(call, fallback, Deferred(lambda _: self._withdraw(job)))
        job.timer = self._clock.callLater(patience, self._stop_waiting, job)
        self._waiting.append(job)
        self._dispatch()
        return job.result

    def _withdraw(self, job: _Job) -> None:
        # A job that has begun is left to end: that is sooner than a new worker would start.
        if job in self._waiting:
            self._waiting.remove(job)
            job.stop_timer()

    def _stop_waiting(self, job: _Job) -> None:
        self._withdraw(job)
        job.finish(job.fallback)

    def _dispatch(self) -> None:
        while self._waiting and (worker := self._free_worker()):
            job = self._waiting.popleft()
            job.stop_timer()
            job.timer = self._clock.callLater(HUNG_AFTER, self._hung, worker)
            worker.start(job)

    def _hung(self, worker: _Worker) -> None:
        _log.warn("A bot's worker gave no answer in {seconds} s", seconds=HUNG_AFTER)
        worker.kill()

    def _free_worker(self) -> _Worker | None:
        for worker in self._workers:
            if worker.job is None and not worker.killed:
                return worker
        return self._spawn() if self.running and len(self._workers) < self._limit else None

    def _spawn(self) -> _Worker | None:
        worker = _Worker(self._dispatch)
        # The worker imports from where this process does, and not from the current folder.
        arguments = [sys.executable, "-P", "-m", "mesos.bots.worker"]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        try:
            self._processes.spawnProcess(worker, sys.executable, arguments, environment)
        except OSError as error:
            _log.warn("Could not start a bot's worker: {error}", error=error)
            return None
        self._workers.append(worker)
        worker.ended.addCallback(lambda _: self._forget(worker))
        return worker

    def _forget(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        self._dispatch()
