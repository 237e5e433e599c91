"""A server for friends, in a process of its own so that a held window never stops a table.

`mesos.hosting.supervision` is the other side, and describes the exchange.
"""

from collections.abc import Callable, Sequence
from typing import Any

import orjson
from twisted.internet.defer import Deferred, succeed
from twisted.internet.error import ProcessDone
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from mesos.hosting.reach import Reach
from mesos.protocol.converter import LENIENT
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.runtime import kill_child, spawn_module

STOPPING_TIME = 10
MOST_RESTARTS = 3

_PORT_OPTIONS = {"tcp": "--tcp", "pb": "--pb", "web": "--web", "public-tcp": "--public-port"}


class HostedServer:
    """Runs `mesos serve` with these options, and runs it again if it crashes.

    `changed` hears each `Reach` after the first. `lost` hears that the server is gone for good,
    though nobody asked it to stop.
    """

    def __init__(
        self,
        reactor: Any,
        options: Sequence[str],
        changed: Callable[[Reach], object],
        lost: Callable[[], object],
    ) -> None:
        self.ports: dict[str, int] = {}
        self.reach = Reach()
        self.process: ServerProcess | None = None
        self._reactor = reactor
        self._options = options
        self._changed = changed
        self._lost = lost
        self._ready: Deferred[None] = Deferred()
        self._restarts = 0
        self._stopping = False

    def start(self) -> Deferred[None]:
        """Fires when it takes connections. Fails with `DialError`."""
        self._spawn(self._options)
        return self._ready

    def open_tunnel(self) -> None:
        if self.process:
            self.process.transport.write(b"tunnel\n")

    def stop(self) -> Deferred[None]:
        """Fires when the process is gone."""
        self._stopping = True
        return self.process.stop() if self.process else succeed(None)

    def _spawn(self, options: Sequence[str]) -> None:
        self.process = ServerProcess(self._reactor, self._reported, self._ended)
        try:
            spawn_module(self._reactor, self.process, "mesos", "serve", "--supervised", *options)
        except OSError as error:
            self._ended(DialError(LinkFault.CANNOT_HOST, cause=str(error)), crashed=True)

    def _reported(self, ports: dict[str, int], reach: Reach) -> None:
        self.ports, self.reach = ports, reach
        if self._ready.called:
            self._changed(reach)
        else:
            self._ready.callback(None)

    def _ended(self, why: DialError, crashed: bool) -> None:
        self.process = None
        if not self._ready.called:
            self._ready.errback(why)
        elif self._stopping:
            pass
        elif crashed and self._restarts < MOST_RESTARTS:
            self._restarts += 1
            self._spawn([*self._options, "--restarted", *self._as_it_was()])
        else:
            self._lost()

    def _as_it_was(self) -> list[str]:
        """Options under which the players find the server again, and strangers still do not."""
        options = [
            f"{option}={self.ports[name]}"
            for name, option in _PORT_OPTIONS.items()
            if name in self.ports
        ]
        if self.reach.key is not None:
            options.append("--invite-only")
        if self.reach.tunnel in ("starting", "open"):
            options.append("--tunnel")
        return options


class ServerProcess(ProcessProtocol):
    """One run of the server. `ended` hears why it could not run, and whether it failed at all."""

    transport: Any

    def __init__(
        self,
        reactor: Any,
        reported: Callable[[dict[str, int], Reach], None],
        ended: Callable[[DialError, bool], None],
    ) -> None:
        self._reactor = reactor
        self._reported = reported
        self._ended = ended
        self._waiting: list[Deferred[None]] = []
        self._unfinished = b""
        self._last_words = ""
        self._failure: DialError | None = None

    def stop(self) -> Deferred[None]:
        """Fires when the process is gone. It gets time to say goodbye to its players."""
        self.transport.closeStdin()
        deadline = self._reactor.callLater(STOPPING_TIME, kill_child, self.transport)

        def gone(_: None) -> None:
            if deadline.active():
                deadline.cancel()

        self._waiting.append(Deferred())
        return self._waiting[-1].addCallback(gone)

    def outReceived(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in lines:
            self._read(orjson.loads(line))

    def errReceived(self, data: bytes) -> None:
        if text := data.decode(errors="replace").strip():
            self._last_words = text.splitlines()[-1]

    def processEnded(self, reason: Failure) -> None:
        cause = self._last_words or reason.getErrorMessage()
        why = self._failure or DialError(LinkFault.CANNOT_HOST, cause=cause)
        self._ended(why, not isinstance(reason.value, ProcessDone))
        while self._waiting:
            self._waiting.pop().callback(None)

    def _read(self, report: dict[str, Any]) -> None:
        if port := report.get("port_in_use"):
            self._failure = DialError(LinkFault.PORT_IN_USE, port=str(port))
        elif "error" in report:
            self._failure = DialError(LinkFault.CANNOT_HOST, cause=report["error"])
        else:
            self._reported(report["ports"], LENIENT.structure(report["reach"], Reach))
