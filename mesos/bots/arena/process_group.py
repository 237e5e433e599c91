"""A program that is started so that its children can be ended with it."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE, Popen

if sys.platform == "win32":
    from subprocess import CREATE_NEW_PROCESS_GROUP

    import pywintypes
    import win32api
    import win32con
    import win32job

    class ProcessGroup:
        """A job object. Windows also ends it if this process dies."""

        def __init__(self, command: Sequence[str]) -> None:
            self._job = win32job.CreateJobObject(None, "")
            kind = win32job.JobObjectExtendedLimitInformation
            limits = win32job.QueryInformationJobObject(self._job, kind)
            flags = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            limits["BasicLimitInformation"]["LimitFlags"] = flags
            win32job.SetInformationJobObject(self._job, kind, limits)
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
