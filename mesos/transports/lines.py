"""JSON lines: one message a line."""

# mypy: allow-untyped-calls

import re

from twisted.internet.interfaces import IAddress, IHalfCloseableProtocol, ITransport
from twisted.internet.protocol import connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.message import MAX_COMMAND_BYTES, MAX_UPDATE_BYTES
from mesos.protocol.reasons import Reason
from mesos.transports.base import ClientEnd, ServerEnd, ServerEndFactory

_HTTP_REQUEST = re.compile(rb"[A-Z]+ \S+ HTTP/\d")


class LineFactory(ServerEndFactory):
    def buildProtocol(self, addr: IAddress | None) -> "LineView":
        return LineView(self)


@implementer(IHalfCloseableProtocol)
class LineView(ServerEnd, LineReceiver):
    delimiter = b"\n"
    MAX_LENGTH = MAX_COMMAND_BYTES + len(b"\r")

    def __init__(self, factory: ServerEndFactory) -> None:
        self._factory = factory

    def makeConnection(self, transport: ITransport) -> None:
        self.admit(self._factory, transport)
        super().makeConnection(self._bounded)
        self.open()

    def dataReceived(self, data: bytes) -> None:
        self._bounded.receive(data, super().dataReceived)

    def notify(self, data: bytes) -> None:
        """There is no handshake to wait for, and this runs for each listener of each move."""
        if not self._closing:
            self._bounded.write(data + b"\n")

    def lineReceived(self, line: bytes) -> None:
        if not line or line.isspace():
            self.ignored()
        elif _HTTP_REQUEST.match(line):
            # Any web page could otherwise post commands to a server on its visitor's machine.
            self.hang_up(
                Reason.WRONG_TRANSPORT.refusal(
                    problem="This port speaks Mesos in JSON lines, not HTTP."
                )
            )
        else:
            self.handle_message(line.removesuffix(b"\r"))

    def lineLengthExceeded(self, line: bytes) -> None:
        self.too_large()

    def readConnectionLost(self) -> None:
        """As from `printf ... | nc -N`, whose last line may have no end."""
        self.dataReceived(self.delimiter)
        self._bounded.stop_lingering()
        self._connection.input_ended()

    def writeConnectionLost(self) -> None:
        pass

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.lost(reason)


class LineProxy(ClientEnd, LineReceiver):
    delimiter = b"\n"
    MAX_LENGTH = MAX_UPDATE_BYTES + len(b"\r")

    def connectionMade(self) -> None:
        self.open()

    def send(self, data: bytes) -> None:
        self._bounded.write(data + b"\n")

    def lineReceived(self, line: bytes) -> None:
        if line and not line.isspace():
            self.deliver(line.removesuffix(b"\r"))

    def lineLengthExceeded(self, line: bytes) -> None:
        self.too_large()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.lost(reason)
