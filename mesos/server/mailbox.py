"""Taking commands one at a time, when some have to wait for the disk."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, maybeDeferred
from twisted.logger import Logger

Done = Deferred[None] | None
"""What an action returns: nothing if it is done, or a Deferred that fires when it is."""

_T = TypeVar("_T")
log = Logger()


async def until(done: Done) -> None:
    if done is not None:
        await done


class Mailbox:
    """Like `DeferredLock.run`, but an action that need not wait costs no Deferred.

    Whenever it runs empty it calls `when_idle`, which may run more actions.
    """

    __slots__ = ("_busy", "_draining", "_waiting", "_when_idle")

    def __init__(self, when_idle: Callable[[], object]) -> None:
        self._when_idle = when_idle
        self._waiting: list[tuple[Deferred[None], Callable[..., Done], tuple[Any, ...]]] = []
        self._busy = self._draining = False

    @property
    def busy(self) -> bool:
        return self._busy

    def run(self, action: Callable[..., Done], *args: Any) -> Done:
        """Run an action in its turn. Its exception or failure is the caller's."""
        if self._busy:
            done: Deferred[None] = Deferred()
            self._waiting.append((done, action, args))
            return done
        self._busy = True
        try:
            pending = action(*args)
        except Exception:
            self._go_on(None)
            raise
        return self._go_on(None) if pending is None else pending.addBoth(self._go_on)

    def run_async(self, action: Callable[..., Coroutine[Any, Any, None]], *args: Any) -> Done:
        return self.run(lambda: Deferred.fromCoroutine(action(*args)))

    def post(self, action: Callable[..., Done], *args: Any) -> None:
        """Run an action that nobody waits for, such as a timer's."""
        maybeDeferred(self.run, action, *args).addErrback(
            lambda failure: log.failure("A table's own action failed", failure)
        )

    def _go_on(self, result: _T) -> _T:
        self._busy = False
        if self._draining:
            return result
        # A loop, since a chain of callbacks would overflow the stack on a long queue.
        while self._waiting and not self._busy:
            done, action, args = self._waiting.pop(0)
            self._busy = self._draining = True
            pending: Deferred[Any] = maybeDeferred(action, *args)
            pending.chainDeferred(done).addBoth(self._go_on)
            self._draining = False
        if not self._busy:
            self._when_idle()
        return result
