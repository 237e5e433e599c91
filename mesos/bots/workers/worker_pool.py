"""A bounded queue of calls, served by a bounded number of worker processes."""

import pickle
import sys
from collections import Counter, deque
from collections.abc import Callable
from typing import Any, TypeVar

from attrs import define
from twisted.internet.defer import Deferred, fail, gatherResults
from twisted.internet.interfaces import IDelayedCall, IReactorProcess, IReactorTime
from twisted.internet.protocol import ProcessProtocol
from twisted.logger import Logger
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure

from mesos.runtime import kill_child, spawn_module

HUNG_AFTER = 10.0
"""Seconds without an answer after which a worker is replaced."""

_REMEMBERED_CALLS = 32
_STARTED_BY_A_LAUNCHER = sys.platform == "win32"
"""There, a virtual environment's python.exe starts the real one. If it is killed in the middle of
that, the real one is left behind, and may stay suspended for good."""

_T = TypeVar("_T")
_log = Logger()


class WorkerUnavailable(Exception):
    """The pool was full or closed, or its worker was too slow or died."""


def _cancel(timer: IDelayedCall | None) -> None:
    if timer is not None and timer.active():
        timer.cancel()


@define(eq=False)
class _Job:
    call: Callable[[], Any]
    owner: str
    result: Deferred[Any]
    timer: IDelayedCall | None = None
    seconds: float = 0
    """How long a worker spent on it."""

    def finish(self, outcome: object) -> None:
        _cancel(self.timer)
        if not self.result.called:  # It may have been cancelled or given up.
            self.result.callback(outcome)

    def give_up(self) -> None:
        self.finish(Failure(WorkerUnavailable()))


class _Frames(Int32StringReceiver):
    def __init__(self, received: Callable[[bytes], None]) -> None:
        self._received = received

    def stringReceived(self, string: bytes) -> None:
        self._received(string)


class _Worker(ProcessProtocol):
    def __init__(self, clock: IReactorTime, freed: Callable[[], None]) -> None:
        self.ended: Deferred[None] = Deferred()
        self._clock, self._freed = clock, freed
        self._job: _Job | None = None
        self._started_at = 0.0
        self._watchdog: IDelayedCall | None = None
        self._starting = True
        self._stopped = False
        self._frames: Int32StringReceiver = _Frames(self._answered)

    @property
    def free(self) -> bool:
        return self._job is None and not self._stopped

    def start(self, job: _Job) -> None:
        self._job, self._watchdog = job, self._clock.callLater(HUNG_AFTER, self._hung)
        self._started_at = self._clock.seconds()
        self._frames.sendString(pickle.dumps(job.call))

    def stop(self) -> None:
        if not (_STARTED_BY_A_LAUNCHER and self._starting and self._job):
            self._kill()
            return
        # It ends by itself at the end of its input, or else by the watchdog.
        assert self.transport is not None
        self._stopped = True
        self.transport.closeStdin()
        self._job.give_up()

    def _kill(self) -> None:
        self._stopped = True
        kill_child(self.transport)
        if job := self._release():
            job.give_up()

    def connectionMade(self) -> None:
        self._frames.makeConnection(self.transport)

    def outReceived(self, data: bytes) -> None:
        self._frames.dataReceived(data)

    def errReceived(self, data: bytes) -> None:
        _log.warn("A bot's worker said: {text}", text=data.decode(errors="replace"))

    def processEnded(self, reason: Failure) -> None:
        if not self._stopped:
            _log.warn("A bot's worker died: {reason}", reason=reason.getErrorMessage())
        job = self._release()
        self.ended.callback(None)
        if job:
            job.give_up()

    def _answered(self, string: bytes) -> None:
        self._starting = False
        job = self._release()
        self._freed()
        if job:
            job.finish(pickle.loads(string))

    def _hung(self) -> None:
        _log.warn("A bot's worker gave no answer in {seconds} s", seconds=HUNG_AFTER)
        self._kill()

    def _release(self) -> _Job | None:
        _cancel(self._watchdog)
        job, self._job = self._job, None
        if job:
            job.seconds = self._clock.seconds() - self._started_at
        return job


class WorkerPool:
    """Worker processes, shared fairly among the owners of calls.

    A call may wait `timeout` seconds for a worker, and as long again for its answer.
    """

    def __init__(self, reactor: Any, *, workers: int, waiting: int, timeout: float) -> None:
        self._processes: IReactorProcess = reactor
        self._clock: IReactorTime = reactor
        self._most_workers, self._most_waiting, self._timeout = workers, waiting, timeout
        self._workers: list[_Worker] = []
        self._waiting: deque[_Job] = deque()
        self._lately_served: deque[_Job] = deque(maxlen=_REMEMBERED_CALLS)
        self._open = False
        self._cannot_spawn = False

    def open(self) -> None:
        """Workers start when they are first needed."""
        self._open = self._most_workers > 0

    def close(self) -> Deferred[Any]:
        """Fires when the workers are gone."""
        self._open = False
        for job in list(self._waiting):
            self._expire(job)
        ended = [worker.ended for worker in self._workers]
        for worker in list(self._workers):
            worker.stop()
        return gatherResults(ended)

    def submit(self, call: Callable[[], _T], owner: str = "") -> Deferred[_T]:
        """The call and its result must pickle. Fails with `WorkerUnavailable`."""
        if not self._open:
            return fail(WorkerUnavailable())
        job: _Job = _Job(call, owner, Deferred(lambda _: self._withdraw(job)))
        job.timer = self._clock.callLater(self._timeout, self._expire, job)
        self._waiting.append(job)
        self._dispatch()
        if len(self._waiting) > self._most_waiting:
            self._expire(self._newest_of_the_busiest_owner())
        return job.result

    def _newest_of_the_busiest_owner(self) -> _Job:
        waiting = Counter(job.owner for job in self._waiting)
        return max(reversed(self._waiting), key=lambda job: waiting[job.owner])

    def _withdraw(self, job: _Job) -> None:
        # A job that has begun is left to end: that is sooner than a new worker would start.
        _cancel(job.timer)
        if job in self._waiting:
            self._waiting.remove(job)

    def _expire(self, job: _Job) -> None:
        self._withdraw(job)
        job.give_up()

    def _dispatch(self) -> None:
        while self._open and self._waiting and (worker := self._free_worker()):
            job = min(self._waiting, key=lambda job: self._share_had(job.owner))
            self._waiting.remove(job)
            self._lately_served.append(job)
            assert job.timer is not None
            job.timer.reset(self._timeout)
            worker.start(job)
        while self._waiting and not self._workers:  # None can be started, so waiting is useless.
            self._expire(self._waiting[0])

    def _share_had(self, owner: str) -> tuple[float, int]:
        """The seconds and the calls that an owner has had lately. Calls differ much in length."""
        own = [job.seconds for job in self._lately_served if job.owner == owner]
        return sum(own), len(own)

    def _free_worker(self) -> _Worker | None:
        for worker in self._workers:
            if worker.free:
                return worker
        return self._spawn() if len(self._workers) < self._most_workers else None

    def _spawn(self) -> _Worker | None:
        worker = _Worker(self._clock, self._dispatch)
        try:
            spawn_module(self._processes, worker, "mesos.bots.workers.worker")
        except Exception as error:  # Each system has its own, and Windows' is no OSError.
            if not self._cannot_spawn:
                _log.warn("Could not start a bot's worker: {error!r}", error=error)
            self._cannot_spawn = True
            return None
        self._cannot_spawn = False
        self._workers.append(worker)
        worker.ended.addCallback(lambda _: self._forget(worker))
        return worker

    def _forget(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        self._dispatch()
