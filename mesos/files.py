"""Private files that survive a power cut, and locks that do not survive their process."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp

_REPLACE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()
"""Windows cannot replace a file while another program, such as a virus scanner, is reading it."""


def write_private(path: Path, content: bytes) -> None:
    """Replace `path`, whole or not at all, with a file that only this user can read.

    On Windows the file is as private as its folder, which in the user's profile it is.
    """
    descriptor, name = mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            _sync(descriptor)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some file systems cannot sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Network drives refuse it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _replace(draft: Path, path: Path) -> None:
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


class Locked(Exception):
    """Someone else holds the lock."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the empty file `path` against all others. Raises `Locked` or `OSError`.

    It is SQLite's own lock, which works on every system and dies with the process.
    """
    import sqlite3  # Most clients never lock anything.

    # Closing any other handle on the file would drop a lock that this process holds.
    if not path.exists():
        path.touch(0o600)
    holder = None
    try:
        holder = sqlite3.connect(path, timeout=0, check_same_thread=False)
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if holder is not None:
            holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Locked from None
        raise OSError(None, str(error)) from None
    with closing(holder):
        yield
