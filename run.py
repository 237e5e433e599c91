"""Run Mesos from this folder, with nothing installed but Python.

    python3 run.py play     (or any other `mesos` command)
    python3 run.py test     (further arguments go to pytest)

The first run makes .venv here and installs what is needed into it.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Only when the requirements have changed since the last time."""
    requirements = (ROOT / "setup.cfg").read_bytes()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_bytes() == requirements:
        return
    print(f"Installing Mesos into {VENV} ...", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdin=subprocess.DEVNULL):
        sys.exit("The installation failed. See pip's message above.")
    stamp.write_bytes(requirements)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks that)
        sys.exit("Mesos needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-m", "mesos", *arguments]
    if os.name == "nt":  # There, exec would hand the console back to the shell.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
