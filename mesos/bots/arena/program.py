"""A player in any language: a program that reads the server's messages and writes its moves."""

import os
import shlex
import shutil
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from time import monotonic
from typing import IO

from mesos.protocol.codec import TOO_LARGE, TYPE_NAMES, BadMessage, decode_command, encode
from mesos.protocol.commands import Move, move_of
from mesos.protocol.message import MAX_COMMAND_BYTES, Update
from mesos.protocol.text import printable
from mesos.protocol.updates import GameUpdate
from mesos.rules import SKIP, IllegalMove
from mesos.rules.legality import check_move, tidy_move

PREFIX = "exec:"
MOVE_TIMEOUT = 5.0
_TIME_TO_EXIT = 1.0
_EXIT_CHECK = 0.25


class Fault(Exception):
    """What a program did to lose its game, worded to follow its name."""


def parse_command(command: str) -> list[str]:
    """Split as a shell would, though none is run. Raises `ValueError`, for the user."""
    words = shlex.split(command, posix=sys.platform != "win32")
    if not words:
        raise ValueError(f"{PREFIX} needs a command, as in {PREFIX}'python3 bot.py'")
    words = [str(Path(word).expanduser()) if word.startswith("~/") else word for word in words]
    if shutil.which(words[0]) is None:
        if Path(words[0]).is_file():
            example = f'"{PREFIX}python3 bot.py" or {PREFIX}./bot'
            raise ValueError(f"{words[0]!r} cannot be run as it is. Write it like {example}")
        raise ValueError(f"{words[0]!r} was not found")
    return words


def read_move(line: bytes, update: GameUpdate) -> str:
    """From a move as in a record, or as a client's message. Raises `Fault`."""
    if len(line) > MAX_COMMAND_BYTES:
        raise Fault(f"wrote too long a line. {TOO_LARGE}")
    text = line.decode("utf-8-sig", "replace").strip()
    try:
        if text.startswith("{"):
            command, _ = decode_command(line)
            if not isinstance(command, Move):
                raise ValueError(f"{TYPE_NAMES[type(command)]} is not a move.")
            if command.version != update.version:
                raise ValueError(f"The version is {update.version}, not {command.version}.")
            move = move_of(update.state, command)
        elif (move := tidy_move(text)) == SKIP:
            raise ValueError("Only the server skips a turn.")
        check_move(update.state, move)
    except (BadMessage, IllegalMove, ValueError) as refusal:
        raise Fault(printable(f"made an illegal move, {text[:100]!r}: {refusal}")) from None
    return move


class Program:
    """Starts when it is first told something, and again after a `stop`."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: Popen[bytes] | None = None
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._failure = "was stopped"
        self._warm = False

    def tell(self, update: Update) -> None:
        """Never blocks, even if the program does not read."""
        if self._process is None:
            self._start()
        self._outbox.put(encode(update) + b"\n")

    def choose(self, update: GameUpdate) -> str:
        """Wait for its answer to an update that it has been told. Raises `Fault`."""
        process = self._process
        if process is None:
            raise Fault(self._failure)
        timeout = self._timeout if self._warm else 2 * self._timeout  # It needs time to start.
        deadline = monotonic() + timeout
        lines: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_read_line, args=(process.stdout, lines, deadline), daemon=True).start()
        line = _await_line(process, lines, deadline)
        if line is None:
            advice = "Does it end each line and flush its output?"
            raise Fault(_ending(process, 0) or f"made no move in {timeout:g} s. {advice}")
        if not line:
            raise Fault(_ending(process, _TIME_TO_EXIT) or "closed its output")
        self._warm = True
        return read_move(line, update)

    def stop(self, *, gently: bool = False) -> None:
        """End it and its process group. Gently, it first gets the end of input and a moment."""
        process, self._process = self._process, None
        if process is None:
            return
        self._outbox.put(None)
        try:
            _ending(process, _TIME_TO_EXIT if gently else 0)
        finally:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()

    def _start(self) -> None:
        self._outbox, self._warm = SimpleQueue(), False
        try:
            self._process = Popen(self._command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        except OSError as error:
            self._failure = f"could not be started: {error.strerror}"
            return
        Thread(target=_write_lines, args=(self._process.stdin, self._outbox), daemon=True).start()


def _ending(process: "Popen[bytes]", timeout: float) -> str | None:
    try:
        status = process.wait(timeout)
    except TimeoutExpired:
        return None
    return f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"


def _await_line(
    process: "Popen[bytes]", lines: "SimpleQueue[bytes]", deadline: float
) -> bytes | None:
    """Also watches for its exit, since a child of its own may be holding its output open."""
    while (left := deadline - monotonic()) > 0:
        exited = process.poll() is not None
        with suppress(Empty):
            return lines.get(timeout=min(left, _EXIT_CHECK))
        if exited:
            break
    return None


def _read_line(output: IO[bytes], lines: "SimpleQueue[bytes]", deadline: float) -> None:
    while monotonic() < deadline:
        line = output.readline(MAX_COMMAND_BYTES + 1)
        if not line.isspace():
            lines.put(line)
            return


def _write_lines(input_: IO[bytes], outbox: "SimpleQueue[bytes | None]") -> None:
    with suppress(OSError), input_:  # A program that has gone is found out at its next turn.
        while line := outbox.get():
            input_.write(line)
            input_.flush()
