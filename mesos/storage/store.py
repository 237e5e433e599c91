"""The server's store, in one SQLite file."""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from sqlite3 import Connection, OperationalError
from typing import Concatenate, ParamSpec, TypeVar

from twisted.internet.defer import Deferred, DeferredLock, fail, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.updates import GameOver, Matches, Ranking, Ratings
from mesos.protocol.values import Ending, Result
from mesos.rules import Record
from mesos.server.interfaces import IStore
from mesos.server.stored import Account, StoredMatch, StoreError
from mesos.storage import accounts, files, journal, matches, rankings, ratings
from mesos.storage.batches import Batcher, Latency
from mesos.storage.runner import Done, IRunner, ThreadRunner, Work

_P = ParamSpec("_P")
_T = TypeVar("_T")

_CLOSED = "The database is not open."


@implementer(IStore)
class SqliteStore:
    """See `IStore` for what each call means."""

    _log = Logger()

    def __init__(
        self,
        reactor: IReactorTime,
        path: Path,
        runner: IRunner | None = None,
        connect: files.Connect = files.connect_durably,
    ) -> None:
        self.path = Path(path).absolute()
        self.server_id = ""
        self._clock = reactor
        self._runner = runner or ThreadRunner(reactor)
        self._connect = connect
        self._files = ExitStack()
        self._batcher: Batcher | None = None
        self._backing_up = DeferredLock()
        self._unfolded = 0
        # Matches that may have been loaded since the last sweep began. The database thread's own.
        self._in_use: set[int] = set()

    def open(self) -> None:
        """Blocks until the store is ready, or raises `StoreError` with one line for the host."""
        with ExitStack() as stack, files.explained(f"Cannot open {self.path}"):
            db = stack.enter_context(files.open_to_write(self.path, self._connect))
            self._tidy(db)
            [self.server_id] = db.execute("SELECT id FROM server").fetchone()
            self._files = stack.pop_all()
        self._batcher = Batcher(db, self._clock, self._runner)

    def _tidy(self, db: Connection) -> None:
        """Nothing depends on this, so a full disk does not keep the server from starting."""
        try:
            db.execute("BEGIN")
            with db:
                accounts.release_all(db)
                journal.fold(db)
        except OperationalError as error:
            self._log.warn("The database could not be tidied: {problem}", problem=error)

    def close(self) -> Deferred[None]:
        """Refuse new calls, finish those already made, and let go of the file."""
        batcher, self._batcher = self._batcher, None
        if batcher is None:
            return succeed(None)

        async def drain() -> None:
            async with self._backing_up:
                try:
                    await batcher.call(_nothing)
                finally:
                    await _in_thread(self._runner.run, self._files.close)
                    self._runner.stop()

        return Deferred.fromCoroutine(drain())

    def backup(self, path: Path) -> Deferred[None]:
        """Copy the database to a new file, with all the calls made so far, while play goes on."""
        earlier_calls = self._call(_nothing)
        copy = partial(files.copy_database, self.path, Path(path))

        async def back_up() -> None:
            async with self._backing_up:
                await earlier_calls
                await _in_thread(self._runner.run_aside, copy)

        return Deferred.fromCoroutine(back_up())

    def commit_latency(self) -> Latency:
        return self._batcher.latency() if self._batcher else Latency(0, 0)

    def find_account(self, key: str) -> Deferred[Account | None]:
        def find(db: Connection) -> Account | None:
            account = accounts.find(db, key)
            if account and account.match:
                self._in_use.add(account.match.id)
            return account

        return self._call(find)

    def save_token(self, key: str, nickname: str, token_hash: bytes) -> Deferred[None]:
        return self._call(accounts.save_token, key, nickname, token_hash)

    def release(self, key: str) -> Deferred[None]:
        return self._call(accounts.release, key)

    def free_nickname(self, key: str) -> Deferred[bool]:
        return self._call(accounts.free, key)

    def create_match(self, match: StoredMatch) -> Deferred[int]:
        return self._call(matches.create, match, self._clock.seconds())

    def add_move(self, match: int, number: int, move: str) -> Deferred[None]:
        if self._batcher is None:
            return fail(StoreError(_CLOSED))
        self._unfolded += 1
        if self._unfolded > journal.FOLD_EVERY:
            self._unfolded = 1
            self._call(journal.fold).addErrback(self._fold_failed)
        return self._batcher.add_move((match, number, move))

    def save_match(self, match: StoredMatch) -> Deferred[None]:
        return self._call(matches.save, match, self._clock.seconds())

    def finish_match(
        self, match: StoredMatch, ending: Ending, results: tuple[Result, ...]
    ) -> Deferred[GameOver]:
        return self._call(matches.finish, match, ending, results, self._clock.seconds())

    def confirm_result(self, key: str) -> Deferred[None]:
        return self._call(accounts.confirm_result, key)

    def close_match(self, match: int) -> Deferred[bool]:
        return self._call(matches.close, match, self._clock.seconds())

    def close_stale_matches(self, unused_since: float, keep: Collection[int]) -> Deferred[int]:
        """Closes one match a transaction, so later calls are not held up and may fire first.

        A match that `find_account` gives out meanwhile is kept too.
        """
        kept = frozenset(keep)

        def begin(db: Connection) -> list[int]:
            self._in_use.clear()
            return [id for id in matches.stale(db, unused_since) if id not in kept]

        async def sweep() -> int:
            closed = 0
            for id in await self._call(begin):
                if self._batcher is None:
                    break
                now = self._clock.seconds()
                closed += await self._call(matches.close_stale, id, self._in_use, now)
            return closed

        return Deferred.fromCoroutine(sweep())

    def record(self, match: int, key: str) -> Deferred[Record | None]:
        return self._call(matches.record_of, match, key)

    def ranking(self, players: int, practice: bool, offset: int, limit: int) -> Deferred[Ranking]:
        return self._call(rankings.page, players, practice, offset, limit)

    def ratings(self, offset: int, limit: int) -> Deferred[Ratings]:
        return self._call(ratings.page, offset, limit)

    def past_matches(self, key: str, offset: int, limit: int) -> Deferred[Matches]:
        return self._call(rankings.past_matches, key, offset, limit)

    def _call(
        self, work: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> Deferred[_T]:
        if self._batcher is None:
            return fail(StoreError(_CLOSED))
        return self._batcher.call(lambda db: work(db, *args, **kwargs))

    def _fold_failed(self, failure: Failure) -> None:
        self._log.warn("Moves stay in the journal for now: {problem}", problem=failure.value)


def _nothing(db: Connection) -> None:
    """A call that only marks a place in the queue."""


def _in_thread(run: Callable[[Work, Done], None], work: Callable[[], None]) -> Deferred[None]:
    def attempt() -> Failure | None:
        try:
            work()
        except Exception:
            return Failure()
        return None

    finished: Deferred[None] = Deferred()
    run(attempt, lambda failure: finished.errback(failure) if failure else finished.callback(None))
    return finished
