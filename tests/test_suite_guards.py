"""What `conftest.py` promises of every test run."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from tests.support.systems import linux_only


@pytest.mark.parametrize("kind", ["data", "config", "cache", "state", "documents", "downloads"])
def test_the_users_own_folders_are_out_of_reach(private_home, kind):
    assert getattr(platformdirs, f"user_{kind}_path")().is_relative_to(private_home)
    assert Path.home() == private_home


@linux_only("other systems may skip")
def test_a_skip_fails_the_run_when_none_is_allowed(tmp_path):
    (tmp_path / "test_it.py").write_text("import pytest\ndef test_it(): pytest.skip('no nginx')")
    settings = {"MESOS_NO_SKIPS": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    (tmp_path / "conftest.py").write_text("from tests.support.no_skips import *")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", tmp_path],
        env=os.environ | settings | {"PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert "test_it: Skipped: no nginx" in run.stdout
