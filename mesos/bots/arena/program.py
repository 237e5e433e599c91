"""A player in any language: a program that reads the server's messages and writes its moves."""

from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import Popen, TimeoutExpired
from threading import Thread
from time import monotonic
from typing import IO

from mesos.bots.arena.process_group import ProcessGroup
from mesos.protocol.codec import TOO_LARGE, TYPE_NAMES, BadMessage, decode_command, encode
from mesos.protocol.commands import Move, move_of
from mesos.protocol.message import MAX_COMMAND_BYTES, Update
from mesos.protocol.text import printable
from mesos.protocol.updates import GameUpdate
from mesos.rules import SKIP, IllegalMove
from mesos.rules.legality import check_move, tidy_move

MOVE_TIMEOUT = 5.0
_TIME_TO_EXIT = 1.0
_EXIT_CHECK = 0.25


class Fault(Exception):
    """What a program did to lose its game, worded to follow its name."""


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
        self._group: ProcessGroup | None = None
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._failure = "was stopped"
        self._warm = False

    def tell(self, update: Update) -> None:
        """Never blocks, even if the program does not read."""
        if self._group is None:
            self._start()
        self._outbox.put(encode(update) + b"\n")

    def choose(self, update: GameUpdate) -> str:
        """Wait for its answer to an update that it has been told. Raises `Fault`."""
        if self._group is None:
            raise Fault(self._failure)
        process = self._group.leader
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
        """End it and its children. Gently, it first gets the end of input and a moment."""
        group, self._group = self._group, None
        if group is None:
            return
        self._outbox.put(None)
        try:
            _ending(group.leader, _TIME_TO_EXIT if gently else 0)
        finally:
            group.kill()

    def _start(self) -> None:
        self._outbox, self._warm = SimpleQueue(), False
        try:
            self._group = ProcessGroup(self._command)
        except OSError as error:
            self._failure = f"could not be started: {error.strerror}"
            return
        input_ = self._group.leader.stdin
        Thread(target=_write_lines, args=(input_, self._outbox), daemon=True).start()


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
