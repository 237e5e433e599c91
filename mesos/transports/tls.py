"""TLS at the server's end, for the public ports.

Twisted's TLS queues each write for the reactor, and goes through pyOpenSSL. The standard library's
`ssl`, over a direct write, costs much less CPU and memory: docs/performance.md has the figures.
"""

import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from twisted.internet.error import ConnectionLost
from twisted.internet.interfaces import IAddress, ITransport
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.python.failure import Failure

from mesos.transports.base import ServerEndFactory
from mesos.transports.paced import PacedTransport

_RECORD_BYTES = 16 * 1024
_HELLO_BYTES = 4096


class TLSFactory(Factory[Any]):
    """Puts TLS beneath a transport. It asks for the context anew for each connection."""

    noisy = False

    def __init__(self, inner: ServerEndFactory, context: Callable[[], ssl.SSLContext]) -> None:
        self._inner = inner
        self._context = context

    def buildProtocol(self, addr: IAddress | None) -> "_Decrypter":
        return _Decrypter(self._inner, self._context(), self._inner.buildProtocol(addr))


class _Decrypter(Protocol):
    def __init__(self, factory: ServerEndFactory, context: ssl.SSLContext, inner: Any) -> None:
        self._factory = factory
        self._context = context
        self._inner = inner
        self._heard = False

    def makeConnection(self, transport: ITransport) -> None:
        self._tls = _EncryptedTransport(self._factory, transport, self._context)
        self._inner.makeConnection(self._tls)

    def dataReceived(self, data: bytes) -> None:
        is_first, self._heard = not self._heard, True
        if is_first and len(data) <= _HELLO_BYTES and not self._tls.disconnecting:
            self._decrypt(data)  # A ClientHello is several pieces long, but it is no flood.
        else:
            self._tls.receive(data, self._decrypt)

    def _decrypt(self, piece: bytes) -> None:
        self._tls.decrypt(piece, self._inner.dataReceived)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        # Without TLS's own closing message, anyone on the way may have cut the link.
        self._inner.connectionLost(
            reason if self._tls.closed_cleanly else Failure(ConnectionLost())
        )


class _EncryptedTransport(PacedTransport):
    def __init__(self, factory: ServerEndFactory, transport: Any, context: ssl.SSLContext) -> None:
        super().__init__(factory.clock, factory.spare_time, transport)
        self.closed_cleanly = False
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._session = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._early: list[bytes] | None = []
        """What was written before the handshake was done. None after it."""
        self._close_wanted = False

    def write(self, data: bytes) -> None:
        if self._early is not None:
            self._early.append(data)
        elif not self.disconnecting:
            self._session.write(data)
            super().write(self._outgoing.read())

    def decrypt(self, data: bytes, deliver: Callable[[bytes], object]) -> None:
        self._incoming.write(data)
        try:
            if self._early is not None:
                self._finish_handshake()
            while self._incoming.pending and not self.disconnecting:
                if plain := self._session.read(_RECORD_BYTES):
                    deliver(plain)
                else:  # The peer's closing message, which must not overtake the others.
                    self.receive(b"", lambda _: self._close(linger=False))
                    break
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            self._flush()  # The alert that says why.
            super().loseConnection()
        if self._outgoing.pending:
            self._flush()

    def loseConnection(self) -> None:
        if self._early is None:
            self._close(linger=True)
        else:
            # A client that is turned away gets a moment to finish its handshake and hear why.
            self._close_wanted = True
            self.set_deadline()

    def _finish_handshake(self) -> None:
        self._session.do_handshake()
        early, self._early = self._early, None
        if early:
            self.write(b"".join(early))
        if self._close_wanted:
            self.loseConnection()

    def _close(self, *, linger: bool) -> None:
        if not self.disconnecting:
            with suppress(ssl.SSLError):  # It would go on to wait for the peer's closing message.
                self._session.unwrap()
            self._flush()
            self.closed_cleanly, self.linger = True, linger
            super().loseConnection()

    def _flush(self) -> None:
        super().write(self._outgoing.read())
