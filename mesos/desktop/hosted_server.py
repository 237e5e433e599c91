"""A server for friends, in a process of its own so that a held window never stops a table.

`mesos.hosting.supervision` is the other side, and describes the exchange.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import orjson
from twisted.internet.defer import Deferred, succeed
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from mesos.hosting.reach import Reach
from mesos.protocol.converter import LENIENT
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.runtime import spawn_module

STOPPING_TIME = 10


class HostedServer(ProcessProtocol):
    """Runs `mesos serve` with these options. `changed` hears each `Reach` after the first."""

    transport: Any

    def __init__(
        self, reactor: Any, options: Sequence[str], changed: Callable[[Reach], object]
    ) -> None:
        self.ports: dict[str, int] = {}
        self.reach = Reach()
        self._reactor = reactor
        self._options = options
        self._changed = changed
        self._ready: Deferred[None] = Deferred()
        self._ended: list[Deferred[None]] = []
        self._running = False
        self._unfinished = b""
        self._last_words = ""
        self._failure: DialError | None = None

    def start(self) -> Deferred[None]:
        """Fires when it takes connections. Fails with `DialError`."""
        try:
            spawn_module(self._reactor, self, "mesos", "serve", "--supervised", *self._options)
        except OSError as error:
            self._ready.errback(DialError(LinkFault.CANNOT_HOST, cause=str(error)))
        else:
            self._running = True
        return self._ready

    def open_tunnel(self) -> None:
        if self._running:
            self.transport.write(b"tunnel\n")

    def stop(self) -> Deferred[None]:
        """Fires when the process is gone. It gets time to say goodbye to its players."""
        if not self._running:
            return succeed(None)
        self.transport.closeStdin()
        deadline = self._reactor.callLater(STOPPING_TIME, self._kill)
        self._ended.append(Deferred())
        return self._ended[-1].addCallback(lambda _: deadline.active() and deadline.cancel())

    def outReceived(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in lines:
            self._read(orjson.loads(line))

    def errReceived(self, data: bytes) -> None:
        if text := data.decode(errors="replace").strip():
            self._last_words = text.splitlines()[-1]

    def processEnded(self, reason: Failure) -> None:
        self._running = False
        if not self._ready.called:
            cause = self._last_words or reason.getErrorMessage()
            self._ready.errback(self._failure or DialError(LinkFault.CANNOT_HOST, cause=cause))
        while self._ended:
            self._ended.pop().callback(None)

    def _read(self, report: dict[str, Any]) -> None:
        if port := report.get("port_in_use"):
            self._failure = DialError(LinkFault.PORT_IN_USE, port=str(port))
        elif "error" in report:
            self._failure = DialError(LinkFault.CANNOT_HOST, cause=report["error"])
        else:
            self.ports, self.reach = report["ports"], LENIENT.structure(report["reach"], Reach)
            if self._ready.called:
                self._changed(self.reach)
            else:
                self._ready.callback(None)

    def _kill(self) -> None:
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
