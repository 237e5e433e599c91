"""Private files and locks."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from mesos import files
from tests.support.systems import is_private, not_on_windows


@not_on_windows("a folder cannot be synced")
def test_a_private_file_is_synced_and_then_its_folder(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append(stat.S_ISDIR(os.fstat(fd).st_mode)))
    files.write_private(tmp_path / "token", b"secret")
    assert synced == [False, True]
    assert is_private(tmp_path / "token")


def test_a_file_that_another_program_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def busy(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(files, "_REPLACE_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", busy)
    files.write_private(tmp_path / "token", b"secret")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"secret"]


def test_a_lock_holds_against_others_and_dies_with_its_process(tmp_path):
    hold = (
        "import os, pathlib, mesos.files\n"
        "with mesos.files.locked(pathlib.Path('lock')): input('held\\n'); os._exit(1)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], cwd=tmp_path, **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(files.Locked), files.locked(tmp_path / "lock"):
            pass
        holder.communicate(b"\n")
    with files.locked(tmp_path / "lock"):
        assert holder.returncode == 1
