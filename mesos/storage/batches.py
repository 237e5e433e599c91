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
from twisted.logger import Logger

from mesos.server.stored import StoreError
from mesos.storage import moves
from mesos.storage.files import FileWatch, error_code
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

    rows: list[moves.Move] = Factory(list)
    waiters: list[Deferred[Any]] = Factory(list)
    outcome: Any = None

    def work(self, db: Connection) -> None:
        moves.add(db, self.rows)


_Batch = list[_Call | _Moves]


@frozen
class _Report:
    """What became of a batch."""

    calls: _Batch
    """With their outcomes."""
    wrote: bool | None
    """Whether the disk took its writes. None if it had none."""
    milliseconds: float | None = None
    """The time taken, if it wrote and was committed as one."""


class Batcher:
    """Only the reactor's thread touches the queue, and only the runner's touches the database."""

    def __init__(
        self, db: Connection, watch: FileWatch, runner: IRunner, wrote: Callable[[bool], None]
    ) -> None:
        """`wrote` is told whether the disk took each batch's writes."""
        self._transactions = _Transactions(db, watch)
        self._runner = runner
        self._wrote = wrote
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

    def add_move(self, move: moves.Move) -> Deferred[None]:
        if self._moves is None or len(self._moves.rows) == moves.MOST_AT_ONCE:
            self._moves = _Moves()
            self._queue(self._moves)
        waiter: Deferred[None] = Deferred()
        self._moves.rows.append(move)
        self._moves.waiters.append(waiter)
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
        self._runner.run(partial(self._transactions.run, batch), self._answer)

    def _answer(self, report: _Report) -> None:
        batch = report.calls
        if report.milliseconds is not None:
            self._commits.append(report.milliseconds)
        if report.wrote is not None:
            self._wrote(report.wrote)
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


class _Transactions:
    """Runs batches, on the database's thread."""

    def __init__(self, db: Connection, watch: FileWatch) -> None:
        self._db = db
        self._watch = watch
        self._file_problem: str | None = None

    def run(self, batch: _Batch) -> _Report:
        started = perf_counter()
        try:
            self._refuse_writes_to_a_lost_file()
            wrote = self._transact(batch)
        except Exception:
            return self._run_apart(batch)
        return (
            _Report(batch, True, (perf_counter() - started) * 1000)
            if wrote
            else _Report(batch, None)
        )

    def _refuse_writes_to_a_lost_file(self) -> None:
        problem = self._watch.problem()
        if problem != self._file_problem:
            self._db.execute(f"PRAGMA query_only = {problem is not None}")
            self._file_problem = problem

    def _run_apart(self, batch: _Batch) -> _Report:
        """After a failure, each call gets its own transaction. So reads outlive a full disk."""
        calls: _Batch = []
        for call in batch:
            if isinstance(call, _Moves):
                pairs = zip(call.rows, call.waiters, strict=True)
                calls += [_Moves([move], [waiter]) for move, waiter in pairs]
            else:
                calls.append(call)
        locked, wrote = None, None
        for call in calls:
            try:
                if locked is not None:
                    raise locked  # Or each would wait its turn for the same lock.
                if self._transact([call]):
                    wrote = True
            except StoreError as error:
                call.outcome = error
            except sqlite3.Error as error:
                call.outcome = StoreError(self._file_problem or f"The database failed: {error}.")
                if isinstance(error, sqlite3.OperationalError):
                    wrote = False
                if error_code(error) == sqlite3.SQLITE_BUSY:
                    locked = StoreError("Another program has locked the database.")
            except Exception as error:
                _log.failure("A call to the store failed")
                call.outcome = StoreError(f"The store failed: {error!r}.")
        return _Report(calls, wrote)

    def _transact(self, batch: _Batch) -> bool:
        """Gives whether anything was written."""
        db, changes = self._db, self._db.total_changes
        if len(batch) == 1 and isinstance(batch[0], _Moves):
            batch[0].work(db)  # One statement is a transaction by itself.
        else:
            db.execute("BEGIN")
            with db:
                for call in batch:
                    call.outcome = call.work(db)
        return db.total_changes > changes
