"""How long each command takes to show its first result, on a terminal of 80×24.

    python -m tests.benchmarks.start_up [PYTHON]

PYTHON is that of another installation, which is then timed in turn with this one. It needs Unix.
"""

import os
import pty
import subprocess
import sys
import termios
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from mesos.protocol.records import encode_record
from tests.support.games import random_record

RUNS = 5
COMMANDS = {
    "--help": "Commands",
    "play --help": "Options",
    "replay match.json --json": "standings",
    "replay match.json": "Total",
    "replay match.json --step": "Upper row",
    "play --text --new --players 2 --level easy --nickname Ada": "Upper row",
    "text": "localhost",
    "ranking --database 1.db": "No results",
    "arena easy easy --games 2": "easy",
}
"""Each with a word by which its first result is known."""


def seconds_to(python, command, word, home):
    environment = os.environ | {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home, "TERM": "xterm"}
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    began, shown = perf_counter(), b""
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    process = subprocess.Popen(
        [python, "-m", "mesos", *command.split()], cwd=home, env=environment, **streams
    )
    os.close(terminal)
    try:
        while word.encode() not in shown:
            shown += os.read(screen, 65536)
        return perf_counter() - began
    except OSError:
        sys.exit(f"mesos {command} ended with: {shown.decode()}")
    finally:
        process.kill()
        process.wait()
        os.close(screen)


def main(pythons):
    with TemporaryDirectory() as folder:
        homes = [Path(folder, str(number)) for number in range(len(pythons))]
        for home in homes:
            home.mkdir()
            (home / "match.json").write_bytes(encode_record(random_record(5, seed=2)))
            (home / "1.db").symlink_to("mesos/practice/1.db")  # Which `play` makes.
        for command, word in COMMANDS.items():
            runs = [
                [
                    seconds_to(python, command, word, str(home))
                    for python, home in zip(pythons, homes, strict=True)
                ]
                for _ in range(RUNS)
            ]
            ours, *others = map(median, zip(*runs, strict=True))
            against = "".join(f"  against {other:.2f} s: {ours / other:.2f}×" for other in others)
            print(f"{command[:28]:30}{ours:.2f} s{against}", flush=True)


if __name__ == "__main__":
    main([sys.executable, *sys.argv[1:]])
