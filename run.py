"""Run Mesos from this folder, with nothing installed but Python.

    python3 run.py play     (or any other `mesos` command; on Windows, `py run.py play`)
    python3 run.py test     (further arguments go to pytest)

The first run makes .venv here and installs what is needed into it.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For the whole suite only: a few tests are done before the workers would have started.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]


def holds(stamp: Path, content: bytes) -> bool:
    return stamp.exists() and stamp.read_bytes() == content


def make_environment() -> None:
    """Start afresh unless .venv was finished, in this folder and by this Python."""
    stamp = VENV / "made-for"
    made_for = ascii([str(ROOT), sys.base_prefix, sys.version]).encode()
    if PYTHON.exists() and holds(stamp, made_for):
        return
    if Path(sys.prefix).resolve() == VENV.resolve():
        return  # It is what runs this file, so it works, and cannot be deleted.
    print(f"Making {VENV} ...", file=sys.stderr)
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {VENV}: {error}")
    stamp.write_bytes(made_for)


def install(extras: str) -> None:
    """Install Mesos and its requirements, if they have changed since the last time."""
    requirements = (ROOT / "setup.cfg").read_bytes()
    stamp = VENV / f"installed{extras}"
    if holds(stamp, requirements):
        return
    print("Installing Mesos, which takes a minute or so ", end="", file=sys.stderr, flush=True)
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    command.append("--prefer-binary")  # An older wheel is better than needing a compiler.
    with subprocess.Popen(
        [*command, "--editable", f".{extras}"],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    ) as pip:
        for line in pip.stdout:
            if line.startswith((b"Collecting", b"Installing")):
                print(".", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    if pip.returncode:
        sys.exit("The installation failed. See pip's message above.")
    stamp.write_bytes(requirements)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks that)
        sys.exit("Mesos needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    try:
        make_environment()
        install("[test]" if testing else "")
    except KeyboardInterrupt:
        sys.exit(130)
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *(arguments[1:] or IN_PARALLEL)]
    else:
        command = [str(PYTHON), "-m", "mesos", *arguments]
    if os.name == "nt":  # There, exec would hand the console back to the shell.
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which acts.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
