"""Bots as they are named on the command line."""

import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from random import Random

from attrs import frozen

from mesos.bots import levels
from mesos.bots.engine.network import WEIGHTS, BadWeights, read_networks
from mesos.protocol.values import LEVELS
from mesos.rules import Position

MAX_SECONDS = 60
FORMS = (
    "easy, normal, hard, hard:SECONDS, random, LEVEL@WEIGHTS, py:MODULE:FUNCTION or exec:COMMAND"
)

_TIME_TO_LOAD = 120
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+)|(")""")


@frozen
class BotSpec:
    name: str
    """As it was typed."""
    kind: str
    """A level, "random", "py" or "exec"."""
    seconds: float = levels.HARD_SECONDS
    weights: Path = WEIGHTS
    command: tuple[str, ...] = ()
    """For a bot that plays in a process of its own."""

    def choose(self, position: Position, random: Random, clock: Callable[[], float]) -> str:
        """For a bot that has no command."""
        return levels.choose(self.kind, position, random, self.seconds, clock, self.weights)


def parse_bot_spec(typed: str) -> BotSpec:
    """Raises `ValueError`, whose text is for the user."""
    name = typed.strip()
    prefix, colon, rest = name.partition(":")
    if colon and prefix.lower() == "exec":
        return BotSpec(name, "exec", command=_program_command(rest))
    if colon and prefix.lower() == "py":
        return BotSpec(name, "py", command=_function_command(rest))
    level, at, path = name.partition("@")
    kind, colon, time = level.lower().partition(":")
    if kind not in (*LEVELS, "random"):
        raise ValueError(f"{name[:40]!r} is not a bot. Choose {FORMS}")
    if colon and kind != "hard":
        raise ValueError(f"only hard takes a thinking time, not {kind}")
    if at and (kind == "random" or not path):
        raise ValueError("a weights file goes after a level: hard@weights.json")
    seconds = _seconds(time) if colon else levels.HARD_SECONDS
    return BotSpec(name, kind, seconds, _weights(path) if at else WEIGHTS)


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MAX_SECONDS:
        raise ValueError(
            f"a thinking time is in seconds, above 0 and up to {MAX_SECONDS}: hard:0.2"
        )
    return seconds


def _at_home(word: str) -> str:
    return str(Path(word).expanduser()) if word.startswith("~/") else word


def _weights(typed: str) -> Path:
    path = Path(_at_home(typed))
    try:
        read_networks(path)
    except BadWeights as fault:
        raise ValueError(str(fault)) from None
    return path


def split_for_windows(command: str) -> list[str]:
    """There a backslash is plain text, and so is an apostrophe unless a pair holds a whole word."""
    words = _WINDOWS_WORD.findall(command)
    if any(unclosed for _, _, unclosed in words):
        raise ValueError("No closing quotation")
    return [quoted or word.replace('"', "") for quoted, word, _ in words]


def _program_command(command: str) -> tuple[str, ...]:
    """Split as a shell would, though none is run."""
    words = split_for_windows(command) if sys.platform == "win32" else shlex.split(command)
    if not words:
        raise ValueError('exec: needs a command, as in "exec:python3 bot.py"')
    program, *arguments = map(_at_home, words)
    found = shutil.which(program)
    if found is None and Path(program).is_file():
        example = '"exec:python3 bot.py" or exec:./bot'
        raise ValueError(f"{program!r} cannot be run as it is. Write it like {example}")
    if found is None:
        raise ValueError(f"{program!r} was not found")
    # Windows would not find `npx.cmd` by the name `npx`.
    return (found, *arguments)


def _function_command(typed: str) -> tuple[str, ...]:
    """The module is a name, looked for first in the current folder, or the path of a file."""
    module, _, function = (part.strip() for part in typed.rpartition(":"))
    if not module or not function.isidentifier():
        raise ValueError("py: needs a module and a function, as in py:my_bot:choose")
    folder = Path.cwd()
    if module.lower().endswith(".py"):
        path = Path(_at_home(module))
        folder, module = path.absolute().parent, path.stem
        if not path.is_file():
            raise ValueError(f"{str(path)!r} was not found")
    else:
        package = module.partition(".")[0]
        if not package or not (PathFinder.find_spec(package, [str(folder)]) or find_spec(package)):
            raise ValueError(f"there is no module {module!r}, in this folder or installed")
    command = sys.executable, "-P", "-m", "mesos.bots.arena.function", str(folder), module, function
    _try_loading(command, typed.strip())
    return command


def _try_loading(command: tuple[str, ...], name: str) -> None:
    """With no input, the program only loads the function."""
    try:
        tried = subprocess.run(command, input=b"", capture_output=True, timeout=_TIME_TO_LOAD)
    except subprocess.TimeoutExpired:
        raise ValueError(f"{name} was still being imported after {_TIME_TO_LOAD} s") from None
    if tried.returncode:
        said = tried.stderr.decode(errors="replace").strip().splitlines()[-5:]
        raise ValueError("\n".join([f"{name} cannot be loaded:", *said]))
