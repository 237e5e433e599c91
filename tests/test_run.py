"""When `run.py` makes its environment afresh."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "run.py"


@pytest.fixture
def launcher(monkeypatch):
    """Loads a copy of run.py from a folder. Its environments hold only an empty interpreter."""

    def load(folder):
        folder.mkdir(exist_ok=True)
        (folder / "run.py").write_bytes(SOURCE.read_bytes())
        spec = importlib.util.spec_from_file_location("run", folder / "run.py")
        run = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(run)
        run.made = 0

        def create(path, *, clear, **_):
            assert clear
            run.made += 1
            run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            run.PYTHON.touch()

        monkeypatch.setattr(run.venv, "create", create)
        return run

    return load


@pytest.fixture
def run(launcher, tmp_path):
    run = launcher(tmp_path / "mesos")
    run.make_environment()
    return run


def test_a_sound_environment_is_kept(run):
    run.make_environment()
    assert run.made == 1


def test_another_python_makes_it_afresh(run, monkeypatch):
    monkeypatch.setattr(sys, "version", "3.99.0")
    run.make_environment()
    assert run.made == 2


def test_so_does_the_loss_of_its_interpreter(run):
    run.PYTHON.unlink()
    run.make_environment()
    assert run.made == 2


def test_so_does_a_moved_folder(run, launcher, tmp_path):
    moved = launcher(run.ROOT.rename(tmp_path / "games"))
    moved.make_environment()
    assert moved.made == 1


def test_it_is_not_deleted_from_under_the_python_that_runs(run, monkeypatch):
    monkeypatch.setattr(sys, "version", "3.99.0")
    monkeypatch.setattr(sys, "prefix", str(run.VENV))
    run.make_environment()
    assert run.made == 1


@pytest.mark.parametrize(
    ("accident", "outcome"),
    [(KeyboardInterrupt(), "130"), (subprocess.CalledProcessError(1, "ensurepip"), "Cannot make")],
)
def test_a_first_run_that_is_cut_short_ends_quietly_and_is_repeated(
    launcher, tmp_path, monkeypatch, accident, outcome
):
    run = launcher(tmp_path / "mesos")
    create = run.venv.create

    def cut_short(*arguments, **options):
        create(*arguments, **options)
        raise accident

    monkeypatch.setattr(run.venv, "create", cut_short)
    with pytest.raises(SystemExit, match=outcome):
        run.main(["play"])
    monkeypatch.setattr(run.venv, "create", create)
    run.make_environment()
    assert run.made == 2
