"""The server's store, in one SQLite file."""

from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection, OperationalError
from typing import Concatenate, ParamSpec, TypeVar

from twisted.internet.defer import Deferred, fail, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from zope.interface import implementer

from mesos.protocol.updates import Chat, GameOver, Matches, Ranking, Ratings, Standings
from mesos.protocol.values import Ending, MadeBy, Result
from mesos.rules import Record
from mesos.server.interfaces import IStore
from mesos.server.stored import (
    Account,
    DamagedMatch,
    HeldSeat,
    LookAlike,
    NoticeAddress,
    StoredLobby,
    StoredMatch,
    StoreError,
    TableId,
    TurnNotice,
    report,
)
from mesos.storage import (
    accounts,
    chat,
    devices,
    files,
    finished,
    lobbies,
    matches,
    rankings,
    ratings,
    reports,
    results,
    schema,
    turn_notices,
)
from mesos.storage.batches import Batcher, Latency
from mesos.storage.moves import Move
from mesos.storage.runner import IRunner, ThreadRunner, WorkQueue, in_thread
from mesos.storage.served_time import Moment, ServedTime

_P = ParamSpec("_P")
_T = TypeVar("_T")

_CLOSED = "The database is not open."

# How far the stored served time may fall behind, in seconds. A crash makes waits longer by as much.
IDLE_TIME_LAG = 60
BUSY_TIME_LAG = 1


@implementer(IStore)
class SqliteStore:
    """The server's store. `IStore` says what each call means."""

    _log = Logger()

    def __init__(
        self,
        reactor: IReactorTime,
        path: Path,
        runner: IRunner | None = None,
        connect: files.Connect = files.connect_durably,
        date: Callable[[], float] | None = None,
    ) -> None:
        """`reactor` measures served time. It gives the dates too, unless there is a `date`."""
        self.path = Path(path).absolute()
        self.server_id = ""
        self._clock = reactor
        self._runner = runner or ThreadRunner(reactor)
        self._connect = connect
        self._files = ExitStack()
        self._batcher: Batcher | None = None
        self._pages = WorkQueue(reactor, self._runner, self._runner.run_aside)
        self._long_work = WorkQueue(reactor, self._runner, self._runner.run_aside)
        self._between_batches = WorkQueue(reactor, self._runner, self._runner.run)
        self.date = date or reactor.seconds
        self._served = ServedTime(reactor)
        self._served_saved = 0.0
        # Matches that may have been loaded since the last sweep began. The database thread's own.
        self._in_use: set[int] = set()

    def open(self) -> None:
        """Blocks until the store is ready, or raises `StoreError` with one line for the host."""
        with ExitStack() as stack, files.explained(f"Cannot open {self.path}"):
            db = stack.enter_context(files.open_to_write(self.path, self._connect))
            self._tidy(db)
            self.server_id, served = db.execute("SELECT id, served FROM server").fetchone()
            self._watch = files.FileWatch(self.path)
            self._files = stack.pop_all()
        self._served, self._served_saved = ServedTime(self._clock, served), served
        self._db = db
        self._batcher = Batcher(db, self._watch, self._runner, self._served.wrote)

    def _tidy(self, db: Connection) -> None:
        """Nothing depends on this, so a full disk does not keep the server from starting."""
        try:
            db.execute("BEGIN")
            with db:
                accounts.release_all(db)
            files.vacuum_if_needed(db)
        except OperationalError as error:
            self._log.warn("The database could not be tidied: {problem}", problem=error)

    def close(self) -> Deferred[None]:
        """Refuse new calls, finish those already made, and let go of the file."""
        if self._batcher is None:
            return succeed(None)
        self._save_time().addErrback(report)
        batcher, self._batcher = self._batcher, None

        async def drain() -> None:
            try:
                await batcher.call(_nothing)
            finally:
                await self._pages.drained()
                await self._long_work.drained()
                await self._between_batches.drained()
                await in_thread(self._runner.run, self._close_files)
                self._runner.stop()

        return Deferred.fromCoroutine(drain())

    def _close_files(self) -> None:
        # If it fails, the next start tries again.
        with self._files, suppress(OperationalError):
            files.vacuum_if_needed(self._db)

    def call(
        self, work: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> Deferred[_T]:
        """Run brief work in the next transaction. It may be rolled back and run again."""
        if self._batcher is None:
            return fail(StoreError(_CLOSED))
        return self._batcher.call(lambda db: work(db, *args, **kwargs))

    def backup(self, path: Path) -> Deferred[None]:
        """Copy the database to a new file, with all the calls made so far, while play goes on."""
        if self._batcher and self._watch.problem():
            rescue = partial(files.rescue, self._db, Path(path))
            return self._between_batches.do(rescue, after=self.call(_nothing))
        copy = partial(files.copy_database, self.path, Path(path))
        return self._long_work.do(copy, after=self.call(_nothing))

    def flush_log(self) -> Deferred[None]:
        """After an erasure: empty the write-ahead log now, and write the file anew on closing."""
        flush = partial(files.flush_log, self._db)
        return self._between_batches.do(flush, after=self.call(_nothing))

    def _read_aside(self, queue: WorkQueue, read: Callable[..., _T], *args: object) -> Deferred[_T]:
        """Read on a connection of its own, so that no move waits for it."""

        def open_and_read() -> _T:
            with files.open_to_read(self.path) as db:
                return read(db, *args)

        return queue.do(open_and_read, after=self.call(_nothing))

    def commit_latency(self) -> Latency:
        return self._batcher.latency() if self._batcher else Latency(0, 0)

    # Time

    def served(self) -> float:
        return self._served.seconds()

    @property
    def failing(self) -> bool:
        """Whether the last write failed."""
        return self._served.stopped

    def keep_time(self) -> None:
        if self.failing:
            self._save_time().addErrback(_ignore)  # It has been logged.
        elif self.served() >= self._served_saved + IDLE_TIME_LAG:
            self._save_time().addErrback(report)

    def _save_time(self) -> Deferred[None]:
        self._served_saved = self.served()
        return self.call(_save_served, self._served_saved)

    def _now(self) -> Moment:
        return Moment(self._served_now(), self.date())

    def _served_now(self) -> float:
        """For a write. The served time goes into its transaction too, if it has fallen behind."""
        served = self._served.seconds()
        if served >= self._served_saved + BUSY_TIME_LAG:
            self._save_time().addErrback(_ignore)  # The write fails too, and is reported.
        return served

    # Accounts

    def find_account(self, key: str) -> Deferred[Account | None]:
        return self.call(accounts.find, key)

    def save_token(
        self, key: str, nickname: str, token_hash: bytes, keep: bool = False
    ) -> Deferred[None]:
        saving = self.call(accounts.save_token, key, nickname, token_hash, keep, self.date())
        return saving.addCallback(_refuse_look_alike)

    def find_token(self, token_hash: bytes) -> Deferred[str | None]:
        return self.call(devices.find_token, token_hash)

    def release(self, key: str) -> Deferred[None]:
        return self.call(accounts.release, key)

    def free_nickname(self, key: str) -> Deferred[bool]:
        return self.call(devices.end_all, key)

    def save_link_code(self, key: str, code_hash: bytes, seconds: float) -> Deferred[None]:
        return self.call(devices.save_link_code, key, code_hash, self.date() + seconds)

    def find_link_code(self, code_hash: bytes) -> Deferred[str | None]:
        return self.call(devices.find_link_code, code_hash, self.date())

    def use_link_code(self, key: str, code_hash: bytes, token_hash: bytes) -> Deferred[bool]:
        return self.call(devices.use_link_code, key, code_hash, token_hash, self.date())

    def end_other_tokens(self, key: str, token_hash: bytes) -> Deferred[None]:
        return self.call(devices.end_all, key, but=token_hash).addCallback(_ignore)

    def set_notices(self, key: str, address: NoticeAddress | None) -> Deferred[None]:
        return self.call(accounts.set_notices, key, address)

    def invitations(self) -> Deferred[tuple[str, ...]]:
        return self.call(devices.invitations)

    def add_invitation(self, invitation: str, revoke: bool = False) -> Deferred[None]:
        return self.call(devices.add_invitation, invitation, revoke)

    def set_last_table(self, key: str, table: TableId | None) -> Deferred[None]:
        return self.call(accounts.set_last_table, key, table, self.date())

    def seats(self, key: str) -> Deferred[tuple[HeldSeat, ...]]:
        return self.call(accounts.seats, key)

    def confirm_result(self, key: str, match: int | None = None) -> Deferred[None]:
        return self.call(accounts.confirm_result, key, match)

    # Lobbies and chat

    def save_lobby(self, lobby: StoredLobby) -> Deferred[None]:
        return self.call(lobbies.save, lobby, self._now())

    def delete_lobby(self, code: str) -> Deferred[None]:
        return self.call(lobbies.delete, code)

    def lobbies(self, code: str | None = None) -> Deferred[tuple[StoredLobby, ...]]:
        return self.call(lobbies.load, code)

    def add_chat(self, table: TableId, line: Chat) -> Deferred[None]:
        return self.call(chat.add, table, line)

    # Matches

    def create_match(
        self,
        match: StoredMatch,
        at_table: Collection[str] | None = None,
        replaces: int | None = None,
    ) -> Deferred[int]:
        present = None if at_table is None else frozenset(at_table)
        return self.call(matches.create, match, present, replaces, self._now())

    def load_match(self, match: int) -> Deferred[StoredMatch | DamagedMatch | None]:
        def load(db: Connection) -> StoredMatch | DamagedMatch | None:
            if found := matches.load(db, match):
                self._in_use.add(match)
            return found

        return self.call(load)

    def add_move(
        self,
        match: int,
        number: int,
        move: str,
        turn: int | None = None,
        made_by: MadeBy = None,
        server_to_move: bool | None = None,
    ) -> Deferred[None]:
        if self._batcher is None:
            return fail(StoreError(_CLOSED))
        row = Move(match, number, move, made_by, turn, self._served_now(), self.date())
        if server_to_move is None:
            return self._batcher.add_move(row)
        return self.call(matches.add_move, row, server_to_move)

    def save_match(self, match: StoredMatch) -> Deferred[None]:
        return self.call(matches.save, match, self._now().served)

    def finish_match(
        self, match: StoredMatch, ending: Ending, results: tuple[Result, ...]
    ) -> Deferred[GameOver]:
        return self.call(matches.finish, match, ending, results, self.date())

    def close_match(self, match: int) -> Deferred[bool]:
        return self.call(matches.close, match, self.date())

    def matches_to_resume(self) -> Deferred[tuple[int, ...]]:
        return self.call(matches.to_resume)

    def turn_notice(self, match: int) -> Deferred[TurnNotice | None]:
        return self.call(turn_notices.find, match)

    def turns_to_notify(self, since: float) -> Deferred[dict[int, float]]:
        return self._read_aside(self._long_work, turn_notices.turns_since, since)

    def close_stale_matches(self, unused_since: float, keep: Collection[int]) -> Deferred[int]:
        """Closes one match a transaction, so later calls are not held up and may fire first.

        A match that `load_match` gives out meanwhile is kept too.
        """
        kept = frozenset(keep)

        def begin(db: Connection) -> list[int]:
            self._in_use.clear()
            return [id for id in matches.stale(db, unused_since) if id not in kept]

        async def sweep() -> int:
            closed = 0
            for id in await self.call(begin):
                if self._batcher is None:
                    break
                closed += await self.call(matches.close_stale, id, self._in_use, self.date())
            return closed

        return Deferred.fromCoroutine(sweep())

    # Results

    def record(self, match: int, key: str) -> Deferred[Record | None]:
        return self.call(finished.record_for, match, key)

    def finished_match(self, match: int, key: str) -> Deferred[StoredMatch | None]:
        return self.call(finished.match_for, match, key)

    def ranking(self, players: int, practice: bool, offset: int, limit: int) -> Deferred[Ranking]:
        return self._read_aside(self._pages, rankings.page, players, practice, offset, limit)

    def daily_ranking(self, date: str, offset: int, limit: int) -> Deferred[Ranking]:
        return self._read_aside(self._pages, rankings.daily_page, date, offset, limit)

    def ratings(self, offset: int, limit: int) -> Deferred[Ratings]:
        return self._read_aside(self._pages, ratings.page, offset, limit)

    def past_matches(self, key: str, offset: int, limit: int) -> Deferred[Matches]:
        return self._read_aside(self._pages, results.past_matches, key, offset, limit)

    def standings(
        self, since: str | None, until: str | None, offset: int, limit: int
    ) -> Deferred[Standings]:
        return self._read_aside(self._long_work, reports.standings, since, until, offset, limit)


def _save_served(db: Connection, served: float) -> None:
    # `user_version` is set too, since SQLite would skip the write of a row that is as it was.
    db.execute("UPDATE server SET served = ?", [served])
    db.execute(f"PRAGMA user_version = {schema.VERSION}")


def _refuse_look_alike(other: str | None) -> None:
    if other is not None:
        raise LookAlike(other)


def _ignore(_: object) -> None:
    pass


def _nothing(db: Connection) -> None:
    """A call that only marks a place in the queue."""
