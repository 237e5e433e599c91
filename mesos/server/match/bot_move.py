"""Asking a bot for a move that may turn out not to be needed."""

from collections.abc import Callable

from twisted.internet.defer import CancelledError, Deferred

from mesos.protocol.values import Level
from mesos.rules import Position
from mesos.server.interfaces import IMoveChooser


class PendingBotMove:
    """Thinks about one position at a time, and calls `wake` when it has chosen."""

    def __init__(self, chooser: IMoveChooser, wake: Callable[[], None]) -> None:
        self._chooser = chooser
        self._wake = wake
        self._position: Position | None = None
        self._pending: Deferred[str] | None = None
        self._choice: str | None = None

    def choice(self, position: Position, level: Level) -> str | None:
        """The move, if it is ready. Otherwise thinking begins or goes on."""
        if position is not self._position:
            self.dismiss()
            self._position = position
            pending = self._chooser.choose(position, level)
            pending.addCallbacks(self._chosen, lambda failure: failure.trap(CancelledError))
            if self._choice is None:
                self._pending = pending
        return self._choice

    def dismiss(self) -> None:
        pending, self._pending = self._pending, None
        self._position = self._choice = None
        if pending is not None:
            pending.cancel()

    def _chosen(self, move: str) -> None:
        self._choice = move
        if self._pending is not None:  # Otherwise `choice` is still running, and returns it.
            self._pending = None
            self._wake()
