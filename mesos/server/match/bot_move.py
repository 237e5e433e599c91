"""Asking a bot for a move that may turn out not to be needed."""

from collections.abc import Callable

from twisted.internet.defer import CancelledError, Deferred, maybeDeferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from mesos.protocol.values import Level
from mesos.rules import Position, legal_moves
from mesos.server.interfaces import IMoveChooser

log = Logger()


class PendingBotMove:
    """Thinks about one position at a time, and calls `wake` when it has chosen."""

    def __init__(self, chooser: IMoveChooser, wake: Callable[[], None]) -> None:
        self._chooser = chooser
        self._wake = wake
        self._position: Position | None = None
        self._pending: Deferred[str] | None = None
        self._choice: str | None = None

    def choice(self, position: Position, level: Level, sponsor: str) -> str | None:
        """The move, if it is ready. Otherwise thinking begins or goes on."""
        if position is not self._position:
            self.dismiss()
            self._position = position
            pending = maybeDeferred(self._chooser.choose, position, level, sponsor)
            pending.addCallback(_require_legal, position).addBoth(self._chosen, position)
            if self._choice is None:
                self._pending = pending
        return self._choice

    def dismiss(self) -> None:
        pending, self._pending = self._pending, None
        self._position = self._choice = None
        if pending is not None:
            pending.cancel()

    def _chosen(self, outcome: str | Failure, position: Position) -> None:
        if isinstance(outcome, Failure):
            if not outcome.check(CancelledError):
                log.failure("A bot failed, so the first legal move is made", outcome)
            outcome = legal_moves(position)[0]
        if position is not self._position:
            return
        self._choice = outcome
        if self._pending is not None:  # Otherwise `choice` is still running, and returns it.
            self._pending = None
            self._wake()


def _require_legal(move: str, position: Position) -> str:
    if move not in legal_moves(position):
        raise ValueError(f"the bot chose {move!r}, which is not legal")
    return move
