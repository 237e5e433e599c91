"""Which practice database a run takes."""

import os
import subprocess
import sys

from mesos.desktop.practice_slots import PracticeSlots, Unfinished
from tests.support.systems import WINDOWS


def test_a_game_whose_process_died_can_be_resumed(tmp_path):
    play = (
        "import os, pathlib; from mesos.desktop.practice_slots import *\n"
        "slots = PracticeSlots(pathlib.Path()); slots.take().mark(Unfinished('Ada', 7))\n"
        "input('playing\\n'); os._exit(1)"
    )
    slots, pipes = PracticeSlots(tmp_path), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", play], cwd=tmp_path, **pipes) as other:
        other.stdout.readline()
        assert (slots.resumable(), slots.take().database.name) == ([], "2.db")
        other.communicate(b"\n")
    slots.release()
    if not WINDOWS:  # The lock of version 1.0 named a process, whose number may be in use again.
        (tmp_path / "1.playing").symlink_to(str(os.getpid()))
    assert slots.take().unfinished() == Unfinished("Ada", 7)
    slots.release()
