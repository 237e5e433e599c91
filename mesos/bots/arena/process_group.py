"""A program that is started so that its children can be ended with it."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE, Popen

if sys.platform == "win32":
    from functools import cache
    from subprocess import CREATE_NEW_PROCESS_GROUP
    from typing import Any

    import pywintypes
    import win32api
    import win32con
    import win32job

    def _new_job() -> Any:
        """Windows ends the processes in it when its handle is closed, as by our own death."""
        job = win32job.CreateJobObject(None, "")
        kind = win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, kind, limits)
        return job

    @cache
    def _take_children_with_us() -> None:
        """Join a job, which children then inherit from their first instant.

        A program gets its own job only after it has started, and we may be killed before that.
        """
        job = _new_job()
        win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())
        job.Detach()  # Otherwise Python would close it on its way out, and so end us too soon.

    class ProcessGroup:
        """A job object."""

        def __init__(self, command: Sequence[str]) -> None:
            _take_children_with_us()
            self._job = _new_job()
            # In a group of its own, so that Ctrl-C is for us to act on.
            self.leader = Popen(
                command, stdin=PIPE, stdout=PIPE, creationflags=CREATE_NEW_PROCESS_GROUP
            )
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            with suppress(pywintypes.error):  # It has exited already.
                process = win32api.OpenProcess(rights, False, self.leader.pid)
                win32job.AssignProcessToJobObject(self._job, process)

        def kill(self) -> None:
            self._job.Close()
            self.leader.kill()
            self.leader.wait()

else:

    class ProcessGroup:
        """The process group of a new session."""

        def __init__(self, command: Sequence[str]) -> None:
            self.leader = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.leader.pid, signal.SIGKILL)
            self.leader.kill()
            self.leader.wait()
