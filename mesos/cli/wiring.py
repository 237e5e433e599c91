"""Puts a client together, and runs it under a reactor."""

import signal
import sys
from collections.abc import Callable, Coroutine
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

import click
from twisted.internet.defer import Deferred, succeed
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.client.interfaces import IAdvisor
from mesos.client.tokens import Tokens
from mesos.protocol.errors import Refusal
from mesos.rules import Position, Record
from mesos.transports.dialing import make_dialer

if TYPE_CHECKING:
    from mesos.bots.coach import Hint, Mistake
    from mesos.bots.pool import ThinkerPool
    from mesos.client.client import Client


@implementer(IAdvisor)
class Advisor:
    """Loads the bots only when advice is first asked for."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._pool: ThinkerPool | None = None

    def hint(self, position: Position) -> Deferred["Hint"]:
        return self._started().hint(position)

    def review(self, record: Record, seat: int) -> Deferred[list["Mistake"]]:
        return self._started().review(record, seat)

    def stop(self) -> Deferred[None]:
        pool, self._pool = self._pool, None
        return pool.stopService() if pool else succeed(None)

    def _started(self) -> "ThinkerPool":
        from mesos.bots.pool import ThinkerPool

        if self._pool is None:
            self._pool = ThinkerPool(self._reactor, Random(), workers=1)
            self._pool.startService()
        return self._pool


def make_client(reactor: Any, *, plaintext: bool = False) -> "Client":
    """With the user's own tokens and preferences. Await its `close` before the reactor stops."""
    # Imported here, since commands that only `run` need none of it.
    from mesos.cli.hosting import Hosting
    from mesos.client.client import Client
    from mesos.client.preferences import PreferenceFile

    return Client(
        reactor,
        make_dialer=partial(make_dialer, reactor, plaintext=plaintext),
        tokens=Tokens(),
        preferences=PreferenceFile(),
        hosting=Hosting(reactor),
        advisor=Advisor(reactor),
    )


def run(main: Callable[[Any], Coroutine[Any, Any, object]]) -> None:
    """Run `main(reactor)` to its end. A `Refusal` becomes a one-line error.

    A signal to end cancels it, and the reactor goes on until its `finally` clauses are done.
    """
    from twisted.internet import reactor as installed

    reactor: Any = installed
    failures: list[Failure] = []
    interrupted = False

    def begin() -> None:
        running = Deferred.fromCoroutine(main(reactor)).addErrback(failures.append)
        ended: Deferred[None] = Deferred()

        def interrupt() -> Deferred[None]:
            nonlocal interrupted
            interrupted = not ended.called
            running.cancel()
            return ended

        def end(_: object) -> None:
            ended.callback(None)
            if not interrupted:
                reactor.stop()

        reactor.addSystemEventTrigger("before", "shutdown", interrupt)
        running.addCallback(end)

    if sys.platform != "win32":
        for number in signal.SIGHUP, signal.SIGQUIT:
            if signal.getsignal(number) is not signal.SIG_IGN:  # As it is under nohup.
                signal.signal(number, lambda *_: signal.raise_signal(signal.SIGTERM))
    reactor.callLater(0, begin)
    reactor.run()
    if interrupted:
        raise SystemExit(130)
    for failure in failures:
        if isinstance(failure.value, Refusal):
            raise click.ClickException(failure.value.message)
        failure.raiseException()
