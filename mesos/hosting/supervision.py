"""The server's side of "Host for friends", where a client runs `mesos serve --supervised`.

The server reports on its output, one JSON object a line: `{"ports", "reach"}` when it is ready and
after each change, or `{"error", "port_in_use"}`. It opens a tunnel when it reads the line `tunnel`.
It stops when its input ends, as it does however the client ends.
"""

# mypy: allow-untyped-calls

from typing import Any

import orjson
from attrs import asdict
from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.internet.stdio import StandardIO
from twisted.protocols.basic import LineOnlyReceiver
from zope.interface import implementer

from mesos.hosting.reach import Reach
from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostingError
from mesos.runtime import stop_once


def report_failure(error: HostingError) -> None:
    print(orjson.dumps({"error": str(error), "port_in_use": error.port_in_use}).decode())


def supervise(reactor: Any, service: MesosService) -> None:
    """For a service that has just started."""
    parent = _Parent(reactor, service)
    StandardIO(parent, reactor=reactor)
    service.watch_reach(parent.report)


@implementer(IHalfCloseableProtocol)
class _Parent(LineOnlyReceiver):
    """The client that runs this server, at the other end of standard input and output."""

    delimiter = b"\n"

    def __init__(self, reactor: Any, service: MesosService) -> None:
        self._reactor = reactor
        self._service = service

    def report(self, reach: Reach) -> None:
        self.sendLine(orjson.dumps({"ports": self._service.ports, "reach": asdict(reach)}))

    def lineReceived(self, line: bytes) -> None:
        if line.strip() == b"tunnel":
            self._service.open_tunnel()

    def readConnectionLost(self) -> None:
        """On Windows, `connectionLost` would wait for the output to close too."""
        stop_once(self._reactor)

    def writeConnectionLost(self) -> None:
        stop_once(self._reactor)
