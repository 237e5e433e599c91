"""The database as a file: recognising, locking, creating, upgrading and copying it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from sqlite3 import Connection
from urllib.parse import quote

from twisted.logger import Logger

from mesos.files import Locked, locked
from mesos.server.stored import StoreError
from mesos.storage import schema, upgrade

APPLICATION_ID = int.from_bytes(b"MESO")
OLDEST_SQLITE = (3, 32)
PRIVATE = 0o600
_STEPS_BETWEEN_SYNCS = 10_000
"""Of SQLite's virtual machine, in which it copies some megabytes at most."""

Connect = Callable[[Path], Connection]

_log = Logger()


def connect_durably(path: Path) -> Connection:
    # It is opened at start-up and then handed over to the store's thread.
    db = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA synchronous = FULL")
    # Without this, macOS syncs no further than the drive's cache.
    db.execute("PRAGMA fullfsync = ON")
    return db


@contextmanager
def open_to_write(path: Path, connect: Connect) -> Iterator[Connection]:
    """The database, made or upgraded if need be, and closed to other servers meanwhile."""
    _require_sqlite()
    with ExitStack() as stack:
        with explained(f"Cannot open {path}"):
            if path.exists():
                _schema_version(path)  # Before any file is made beside a stranger's.
                _require_access(path, os.W_OK)
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _require_access(path.parent, os.W_OK)
            stack.enter_context(_lock(path))
            if not path.exists():
                path.touch(PRIVATE)
            version = _schema_version(path)
            if version == 0:
                path.chmod(PRIVATE)
            elif version < schema.VERSION:
                kept = _unused_name(path, f"schema-{version}")
                _log.info("Upgrading the database. The old one is kept as {kept}", kept=kept)
                _partial_copy(path, beside=path).rename(kept)
            db = stack.enter_context(closing(connect(path)))
            _claim(db)
            if version < schema.VERSION:
                _create_or_upgrade(db, version)
            db.execute(f"PRAGMA journal_size_limit = {16 * 2**20}")
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON")
            # Sorting and undoing a statement must not need room on another disk.
            db.execute("PRAGMA temp_store = MEMORY")
        yield db


@contextmanager
def open_to_read(path: Path) -> Iterator[Connection]:
    """One unchanging view of a database, which a server may be using. An older one is
    upgraded in memory.
    """
    _require_sqlite()
    with explained(f"Cannot read {path}"):
        if not path.exists():
            raise StoreError(f"There is no database at {path}.")
        version = _schema_version(path)
        if version == 0:
            raise StoreError(f"{path} is empty.")
        with _read_only(path) as db, closing(sqlite3.connect(":memory:")) as copy:
            db.execute("BEGIN")
            if version < schema.VERSION:
                db.backup(copy)
                upgrade.from_schema_1(copy)
            yield copy if version < schema.VERSION else db


def copy_database(path: Path, target: Path) -> None:
    """Write all that is committed to a new file, while any server carries on."""
    with _new_backup(target), target.open("r+b") as copy, _read_only(path) as db:
        # Synced bit by bit: a move's own sync can be made to wait for all of a large one.
        db.set_progress_handler(lambda: os.fsync(copy), _STEPS_BETWEEN_SYNCS)
        db.execute("VACUUM INTO ?", [str(target.absolute())])
        os.fsync(copy)


def rescue(db: Connection, target: Path) -> None:
    """Copy a database whose file is gone, through the connection that still has it open."""
    with _new_backup(target), closing(sqlite3.connect(target)) as copy:
        db.backup(copy)


@contextmanager
def _new_backup(target: Path) -> Iterator[None]:
    with explained(f"Cannot back up to {target}"):
        try:
            target.touch(PRIVATE, exist_ok=False)
        except FileExistsError:
            raise StoreError(f"{target} already exists. Choose another name.") from None
        try:
            yield
        except BaseException:
            target.unlink()
            raise


def restore(path: Path, backup: Path) -> Path | None:
    """Put a copy of a backup in a stopped server's place. Gives where the old database went."""
    with open_to_read(backup) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(f"{backup} is damaged. Nothing was changed.")
    with explained(f"Cannot restore {path}"):
        path = path.resolve()
        if path.exists() and (not path.is_file() or path.samefile(backup)):
            raise StoreError(f"{path} cannot be replaced by {backup}.")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _lock(path):
            copy = _partial_copy(backup, beside=path)
            aside, had_one = _unused_name(path, "replaced"), path.exists()
            # The log goes first: one left behind would be applied to the wrong database.
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
            copy.rename(path)
    return aside if had_one else None


def require_unused(path: Path) -> None:
    """Raises `StoreError` if a server has the database open."""
    if path.is_file():
        with explained(f"Cannot open {path}"), _lock(path):
            pass


def flush_log(db: Connection) -> None:
    """A reader keeps the log from being emptied, and is not waited for: moves would wait too."""
    with explained("The database failed"):
        db.execute("UPDATE server SET needs_vacuum = 1")
        [wait] = db.execute("PRAGMA busy_timeout").fetchone()
        db.execute("PRAGMA busy_timeout = 0")
        try:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            db.execute(f"PRAGMA busy_timeout = {wait}")


def vacuum_if_needed(db: Connection) -> None:
    """Write the file anew after an upgrade or an erasure, so that no old bytes linger in it."""
    if db.execute("SELECT needs_vacuum FROM server").fetchone()[0]:
        db.execute("VACUUM")
        db.execute("UPDATE server SET needs_vacuum = 0")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn what the system or SQLite raises into one line for the host."""
    try:
        yield
    except OSError as error:
        other_file = error.filename and not failure.endswith(str(error.filename))
        file = f" ({error.filename})" if other_file else ""
        raise StoreError(f"{failure}: {error.strerror}{file}.") from error
    except sqlite3.Error as error:
        raise StoreError(f"{failure}: {error}.") from error


def error_code(error: Exception) -> int | None:
    """SQLite's primary result code, if the error came from SQLite."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def _read_only(path: Path) -> closing[Connection]:
    real = path.resolve()
    # With no log, no server has it open. SQLite would then make one, or fail where it cannot.
    immutable = not real.with_name(f"{real.name}-wal").exists()
    uri = f"{file_uri(real)}?mode=ro&immutable={immutable:d}"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows share's name goes into the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def _require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Mesos needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a newer Python."
        )


def _require_access(path: Path, mode: int) -> None:
    """SQLite's own complaints name neither the cause nor the file."""
    if not os.access(path, mode):
        raise StoreError(f"You cannot {'read' if mode == os.R_OK else 'write to'} {path}.")


def _schema_version(path: Path) -> int:
    """0 for a file with nothing in it yet. Refuses one that this version must not touch."""
    if not path.is_file():
        raise StoreError(f"{path} is not a file. Name one, such as {path / 'server.db'}.")
    _require_access(path, os.R_OK)
    stranger = StoreError(f"{path} is not a Mesos database.")
    try:
        with _read_only(path) as db:
            application, version = db.execute(
                "SELECT * FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.DatabaseError as error:
        if error_code(error) == sqlite3.SQLITE_NOTADB:
            raise stranger from None
        raise
    if application != APPLICATION_ID and path.stat().st_size:
        raise stranger
    if version > schema.VERSION:
        raise StoreError(
            f"{path} is from a newer Mesos (schema {version}; this one knows up to "
            f"{schema.VERSION}). Upgrade Mesos to use it."
        )
    return int(version)


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    try:
        with locked(Path(f"{path.resolve()}.lock")):
            yield
    except Locked:
        raise StoreError(f"Another Mesos server is using {path}. Stop it first.") from None


def _unused_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.name}.{label}.{n}.backup") for n in count(1))
    return next(name for name in names if not name.exists())


def _claim(db: Connection) -> None:
    """Mark a new file as ours, and put it or a restored backup in WAL mode."""
    if db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        # Only the header changes, so a crash leaves nothing to roll back.
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        if db.execute("PRAGMA journal_mode = WAL").fetchone() != ("wal",):
            raise sqlite3.OperationalError("its file system cannot keep a write-ahead log")


def _partial_copy(source: Path, beside: Path) -> Path:
    """A copy that gets its real name only when it is whole, since we may be killed meanwhile."""
    partial = beside.with_name(f"{beside.name}.partial")
    for leftover in (partial, Path(f"{partial}-journal")):
        leftover.unlink(missing_ok=True)
    copy_database(source, partial)
    return partial


def _create_or_upgrade(db: Connection, version: int) -> None:
    """In one transaction, so a server that is killed leaves the database as it was."""
    db.execute("PRAGMA secure_delete = OFF")  # The file is written anew after an upgrade anyway.
    db.execute("BEGIN IMMEDIATE")
    with db:
        if version == 0:
            schema.create_tables(db)
            db.execute("INSERT INTO server (id) VALUES (lower(hex(randomblob(16))))")
        else:
            upgrade.from_schema_1(db)


class FileWatch:
    """Notices that an open database was deleted, moved or replaced.

    SQLite would go on committing to a file that nobody can ever open again.
    """

    def __init__(self, path: Path) -> None:
        real = path.resolve()
        log = real.with_name(f"{real.name}-wal")
        self._files = {file: file.stat() for file in (real, log)}

    def problem(self) -> str | None:
        for file, opened in self._files.items():
            try:
                if os.path.samestat(file.stat(), opened):
                    continue
            except OSError:
                pass
            return (
                f"{file} was deleted, moved or replaced, so nothing can be stored. Before you stop "
                "the server, `mesos admin backup FILE` can still save what it held."
            )
        return None
