"""Group commit: all the calls that wait share one transaction and one wake-up of the reactor."""

import sqlite3
from collections import deque
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection
from time import perf_counter
from typing import Any, TypeVar

from attrs import Factory, define, frozen
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mesos.server.stored import StoreError
from mesos.storage import journal
from mesos.storage.files import error_code
from mesos.storage.runner import IRunner

_T = TypeVar("_T")
_log = Logger()

# After a batch this large, the next is given this many seconds to gather. Smaller batches would
# run while the reactor is still busy, and handing the GIL back and forth costs more than the work.
BUSY_BATCH = 5
GATHER_TIME = 0.001


@frozen
class Latency:
    """How long the recent transactions that wrote anything took, in milliseconds."""

    p50: float
    p99: float


@define
class _Call:
    work: Callable[[Connection], Any]
    waiters: list[Deferred[Any]]
    outcome: Any = None
    """What the work returned, or a `StoreError`."""


@define
class _Moves:
    """Moves with no other call between them, which one statement stores."""

    now: float
    moves: list[journal.Move] = Factory(list)
    waiters: list[Deferred[Any]] = Factory(list)
    outcome: Any = None

    def work(self, db: Connection) -> None:
        journal.append(db, self.moves, self.now)


_Batch = list[_Call | _Moves]


class Batcher:
    """Only the reactor's thread touches the queue, and only the runner's touches the database."""

    def __init__(self, db: Connection, clock: IReactorTime, runner: IRunner) -> None:
        self._db = db
        self._clock = clock
        self._runner = runner
        self._waiting: _Batch = []
        self._moves: _Moves | None = None
        self._idle = True
        self._gather_time = 0.0
        self._commits: deque[float] = deque(maxlen=1000)

    def call(self, work: Callable[[Connection], _T]) -> Deferred[_T]:
        """The work may be rolled back and run again, so it must change nothing else."""
        waiter: Deferred[_T] = Deferred()
        self._moves = None
        self._queue(_Call(work, [waiter]))
        return waiter

    def add_move(self, move: journal.Move) -> Deferred[None]:
        moves = self._moves
        if moves is None:
            moves = self._moves = _Moves(self._clock.seconds())
            self._queue(moves)
        waiter: Deferred[None] = Deferred()
        moves.moves.append(move)
        moves.waiters.append(waiter)
        return waiter

    def latency(self) -> Latency:
        times = sorted(self._commits) or [0.0]
        return Latency(p50=times[len(times) // 2], p99=times[len(times) * 99 // 100])

    def _queue(self, call: _Call | _Moves) -> None:
        self._waiting.append(call)
        self._send_soon()

    def _send_soon(self) -> None:
        if self._idle and self._waiting:
            self._idle = False
            self._runner.soon(self._gather_time, self._send)

    def _send(self) -> None:
        batch, self._waiting, self._moves = self._waiting, [], None
        self._runner.run(partial(_run_batch, self._db, batch), self._answer)

    def _answer(self, result: tuple[_Batch, float | None]) -> None:
        batch, milliseconds = result
        if milliseconds is not None:
            self._commits.append(milliseconds)
        busy = sum(len(call.waiters) for call in batch) >= BUSY_BATCH
        self._gather_time = GATHER_TIME if busy else 0
        for call in batch:
            outcome = call.outcome
            if isinstance(outcome, StoreError):
                for waiter in call.waiters:
                    waiter.errback(outcome)
            else:
                for waiter in call.waiters:
                    waiter.callback(outcome)
        self._idle = True
        self._send_soon()


def _run_batch(db: Connection, batch: _Batch) -> tuple[_Batch, float | None]:
    """Gives the calls with their outcomes, and the time taken if they were committed together."""
    started, changes = perf_counter(), db.total_changes
    try:
        _transact(db, batch)
    except Exception:
        return _run_apart(db, batch), None
    return batch, (perf_counter() - started) * 1000 if db.total_changes > changes else None


def _run_apart(db: Connection, batch: _Batch) -> _Batch:
    """After a failure, each call gets a transaction of its own. So reads outlive a full disk."""
    calls: _Batch = []
    for call in batch:
        if isinstance(call, _Moves):
            pairs = zip(call.moves, call.waiters, strict=True)
            calls += [_Moves(call.now, [move], [waiter]) for move, waiter in pairs]
        else:
            calls.append(call)
    locked = None
    for call in calls:
        try:
            if locked is not None:
                raise locked  # Or each would wait its turn for the same lock.
            _transact(db, [call])
        except StoreError as error:
            call.outcome = error
        except sqlite3.Error as error:
            call.outcome = StoreError(f"The database failed: {error}.")
            if error_code(error) == sqlite3.SQLITE_BUSY:
                locked = StoreError("Another program has locked the database.")
        except Exception as error:
            _log.failure("A call to the store failed")
            call.outcome = StoreError(f"The store failed: {error!r}.")
    return calls


def _transact(db: Connection, batch: _Batch) -> None:
    if len(batch) == 1 and isinstance(batch[0], _Moves):
        batch[0].work(db)  # One statement is a transaction by itself.
        return
    db.execute("BEGIN")
    with db:
        for call in batch:
            call.outcome = call.work(db)
