"""The real store with no thread: its calls wait until a test lets them through."""

import sqlite3

from zope.interface import implementer

from mesos.storage.runner import IRunner
from mesos.storage.store import SqliteStore


@implementer(IRunner)
class ManualRunner:
    def __init__(self):
        self.waiting = []

    def soon(self, delay, call):
        self.waiting.append(call)

    def run(self, work, done):
        done(work())

    run_aside = run

    def stop(self):
        pass


class ManualStore(SqliteStore):
    """While `fail_writes` is set, every write fails and reads go on, as on a full disk."""

    def __init__(self, path, clock):
        self.runner = ManualRunner()
        self.fail_writes = self._read_only = False
        self.crashed = False
        super().__init__(clock, path, self.runner, self._connect_without_syncing)

    def _connect_without_syncing(self, path):
        self.db = sqlite3.connect(path, timeout=0, isolation_level=None)
        self.db.execute("PRAGMA synchronous = OFF")
        return self.db

    def flush(self):
        """Run the batch that waits and fire its Deferreds. Returns whether there was one."""
        waiting, self.runner.waiting = self.runner.waiting, []
        if self.crashed or not waiting:
            return False
        if self.fail_writes != self._read_only:
            self._read_only = self.fail_writes
            self.db.execute(f"PRAGMA query_only = {self.fail_writes}")
        for call in waiting:
            call()
        return True

    def crash(self):
        """Let go of the file. Calls that wait, and any made later, never run or fire."""
        self.crashed = True
        self._files.close()


def manual_store(path, clock):
    """An open `ManualStore`."""
    store = ManualStore(path, clock)
    store.open()
    return store
