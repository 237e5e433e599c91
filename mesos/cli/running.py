"""Runs a command's coroutine under the reactor."""

from collections.abc import Callable, Coroutine
from typing import Any

import click
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from mesos.cli.usage import translate
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Refusal
from mesos.runtime import stop_on_signals, stop_once, use_steady_clock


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
                stop_once(reactor)

        reactor.addSystemEventTrigger("before", "shutdown", interrupt)
        running.addCallback(end)

    use_steady_clock(reactor)
    stop_on_signals(reactor)
    reactor.callLater(0, begin)
    reactor.run()
    if interrupted:
        raise SystemExit(130)
    for failure in failures:
        if isinstance(failure.value, Refusal):
            raise click.ClickException(translate(explain(failure.value)))
        failure.raiseException()
