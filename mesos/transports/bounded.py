"""The sending half of a connection, for every transport and both ends."""

from socket import socket
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import (
    IAddress,
    IDelayedCall,
    IPushProducer,
    IReactorTime,
    ISystemHandle,
    ITCPTransport,
    ITransport,
)
from twisted.logger import Logger
from zope.interface import implementer

MAX_QUEUED_BYTES = 1024 * 1024
CLOSE_TIME = 2.0

log = Logger()


@implementer(ITransport, IPushProducer)
class BoundedTransport:
    """Stands in for a transport, whose queue has no bound and whose close may never finish.

    It also writes straight to the socket while nothing is queued for it, which saves adding
    the socket to the reactor's writers and removing it again for each message.
    """

    def __init__(self, clock: IReactorTime, transport: Any) -> None:
        self.disconnecting = False
        # Whether to go on reading after our own close, until the peer closes too. Closing on a
        # peer that is still sending resets the link, which can cost it our last words.
        self.linger = False
        self._clock = clock
        self._transport = transport
        self._deadline: IDelayedCall | None = None
        # The bytes written since the peer fell behind, or None while it keeps up.
        self._queued: int | None = None
        handle = transport.getHandle() if ISystemHandle.providedBy(transport) else None
        self._socket = handle if isinstance(handle, socket) else None
        over_ip = isinstance(transport.getPeer(), IPv4Address | IPv6Address)
        if over_ip and ITCPTransport.providedBy(transport):
            transport.setTcpNoDelay(True)
        # A pull producer hears whenever the queue is empty, which a direct write must know.
        # Twisted's TLS would poll one without rest, so there this waits to be paused instead.
        transport.registerProducer(self, self._socket is None)

    def write(self, data: bytes) -> None:
        if self.disconnecting:
            return
        if self._queued is None and self._socket is not None:
            try:
                sent = self._socket.send(data)
            except OSError:
                sent = 0  # Full or broken: the transport knows what to do about either.
            if sent == len(data):
                return
            data, self._queued = data[sent:], 0
        if self._queued is not None:
            self._queued += len(data)
            if self._queued > MAX_QUEUED_BYTES:
                log.info("Dropped {peer}, which has stopped reading.", peer=self.getPeer())
                self.abortConnection()
                return
        self._transport.write(data)

    def writeSequence(self, data: Any) -> None:
        self.write(b"".join(data))

    def getPeer(self) -> IAddress:
        address: IAddress = self._transport.getPeer()
        return address

    def getHost(self) -> IAddress:
        address: IAddress = self._transport.getHost()
        return address

    def loseConnection(self) -> None:
        if self.disconnecting:
            return
        self.set_deadline()
        self.disconnecting = True
        self._transport.unregisterProducer()
        if self.linger and self._socket is not None:  # Twisted's TLS always lingers.
            self._transport.loseWriteConnection()
        else:
            self._transport.loseConnection()

    def stop_lingering(self) -> None:
        """The peer has sent its last byte."""
        self.linger = False
        if self.disconnecting:
            self._transport.loseConnection()

    def set_deadline(self) -> None:
        """Close by force soon, unless the connection has closed by then."""
        if self._deadline is None and not self.disconnecting:
            self._deadline = self._clock.callLater(CLOSE_TIME, self.abortConnection)

    def abortConnection(self) -> None:
        self.stopProducing()
        self._transport.abortConnection()

    def pauseProducing(self) -> None:
        if self._queued is None:
            self._queued = 0

    def resumeProducing(self) -> None:
        self._queued = None

    def stopProducing(self) -> None:
        """The connection is gone. Protocols call this from `connectionLost`."""
        self.disconnecting = True
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
