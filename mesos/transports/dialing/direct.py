"""Reaching a server's own ports: which one, whether TLS, and what went wrong."""

from collections.abc import Callable
from typing import Any

from attrs import frozen
from OpenSSL import SSL
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import connectProtocol
from twisted.internet.interfaces import IDelayedCall, IProtocol
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.interfaces import IDialer, IServerProxy, IVirtualServer
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.transports.bounded import BoundedTransport
from mesos.transports.dialing.address import CLEAR_PORTS, TLS_PORTS, Address
from mesos.transports.dialing.sockets import DIAL_TIME, endpoint_for, why_unconnected
from mesos.transports.dialing.trust import CertificateChecker, Pins
from mesos.transports.hosts import is_loopback
from mesos.transports.lines import LineProxy
from mesos.transports.pb.ends import ClientBroker

TLS_SUSPECTED_AFTER = 2.0
"""Long enough that a clear server which is only busy seldom gets a second call."""


@frozen
class _Transport:
    title: str
    first_byte: bytes
    """Of the server's greeting: HELLO, or Banana's list of two dialects."""
    protocol: Callable[
        [BoundedTransport, IVirtualServer, Callable[[IServerProxy], None]], IProtocol
    ]


TRANSPORTS = {
    "tcp": _Transport("JSON lines", b"{", LineProxy),
    "pb": _Transport("Perspective Broker", b"\x02", ClientBroker),
}


def direct_dialer(
    reactor: Any, typed: Address, transport: str, plaintext: bool, pins: Pins
) -> "Dialer":
    tls = not (plaintext or is_loopback(typed.host))
    port = typed.port or (TLS_PORTS if tls else CLEAR_PORTS)[transport]
    return Dialer(reactor, Address(typed.host, port), transport, tls, pins)


@implementer(IDialer)
class Dialer:
    def __init__(
        self, reactor: Any, address: Address, transport: str, tls: bool, pins: Pins
    ) -> None:
        self.host = address.host
        self.reactor = reactor
        self.address = address
        self.transport = transport
        self.tls = tls
        self.pins = pins

    @property
    def identity(self) -> Address:
        """What the pin is kept under: the port for JSON lines, which is one below that for PB."""
        assert self.address.port is not None
        port = self.address.port - 1 if self.transport == "pb" else self.address.port
        return Address(self.address.host, port)

    def dial(self, receiver: IVirtualServer) -> Deferred[IServerProxy]:
        return _Call(self, receiver).result

    def explain(self, failure: Failure) -> DialError:
        """Why no socket was connected."""
        if is_loopback(self.address.host):
            fault = LinkFault.NO_LOCAL_SERVER
        elif not self.tls or self.address.port in CLEAR_PORTS.values():
            fault = LinkFault.NO_CLEAR_SERVER
        else:
            fault = LinkFault.NO_PUBLIC_SERVER
        return why_unconnected(failure, self.address, self.error(fault))

    def error(self, fault: LinkFault, **details: str | int) -> DialError:
        return DialError(fault, address=str(self.address), **details)


class _Call:
    """One `dial`. A clear port that stays silent may be waiting for TLS, so that is tried too."""

    def __init__(self, dialer: Dialer, receiver: IVirtualServer) -> None:
        self.dialer = dialer
        self.receiver = receiver
        self.result: Deferred[IServerProxy] = Deferred(lambda _: self._end_all_but(None))
        self._attempts: list[_Attempt] = []
        self._timers: list[IDelayedCall] = []
        self._ended = False
        self._later(DIAL_TIME, lambda: self.fail(dialer.error(LinkFault.NO_ANSWER)))
        self._attempt(tls=dialer.tls, is_guess=False)

    def _later(self, delay: float, action: Callable[[], None]) -> None:
        self._timers.append(self.dialer.reactor.callLater(delay, action))

    def _attempt(self, *, tls: bool, is_guess: bool) -> None:
        attempt = _Attempt(self, tls=tls, is_guess=is_guess)
        self._attempts.append(attempt)
        attempt.start()

    def guess_tls_soon(self, silent: Callable[[], bool]) -> None:
        def guess() -> None:
            if silent():
                self._attempt(tls=True, is_guess=True)

        usually_tls = self.dialer.address.port in TLS_PORTS.values()
        self._later(0 if usually_tls else TLS_SUSPECTED_AFTER, guess)

    def succeed(self, winner: "_Attempt", proxy: IServerProxy) -> None:
        if not self._ended:
            self._end_all_but(winner)
            self.result.callback(proxy)

    def fail(self, problem: DialError) -> None:
        if not self._ended:
            self._end_all_but(None)
            self.result.errback(problem)

    def _end_all_but(self, winner: "_Attempt | None") -> None:
        self._ended = True
        for timer in self._timers:
            if timer.active():
                timer.cancel()
        for attempt in self._attempts:
            if attempt is not winner:
                attempt.abandon()


class _Attempt(Protocol):
    """One socket. It sends nothing until the server has greeted it in the expected way."""

    def __init__(self, call: _Call, *, tls: bool, is_guess: bool) -> None:
        self._call = call
        self._dialer = call.dialer
        self._checker = CertificateChecker(call.dialer.address.host) if tls else None
        self._is_guess = is_guess
        self._inner: IProtocol | None = None
        self._problem: DialError | None = None
        self._abandoned = False

    def start(self) -> None:
        endpoint = endpoint_for(self._dialer.reactor, self._dialer.address, self._checker)
        self._connecting = connectProtocol(endpoint, self)
        self._connecting.addErrback(lambda failure: self._fail(self._dialer.explain(failure)))

    def abandon(self) -> None:
        self._abandoned = True
        if self.connected:
            self._wire.abortConnection()
        else:
            self._connecting.cancel()

    def _fail(self, problem: DialError) -> None:
        if not self._is_guess:
            self._call.fail(problem)

    def connectionMade(self) -> None:
        self._wire: Any = self.transport
        if self._checker is None:
            self._call.guess_tls_soon(lambda: self._inner is None)

    def dataReceived(self, data: bytes) -> None:
        if self._inner is None and self._problem is None:
            self._is_guess = False
            try:
                self._begin(data)
            except DialError as problem:
                self._problem = problem
                self._wire.abortConnection()
        if self._inner is not None and not self._abandoned:
            self._inner.dataReceived(data)

    def _begin(self, greeting: bytes) -> None:
        self._check_transport(greeting)
        if self._checker is not None:
            seen, vouched_for = self._checker.judge()
            dialer = self._dialer
            dialer.host = dialer.pins.check(dialer.identity, seen, vouched_for=vouched_for)
        bounded = BoundedTransport(self._dialer.reactor, self._wire)
        self._inner = TRANSPORTS[self._dialer.transport].protocol(
            bounded, self._call.receiver, lambda proxy: self._call.succeed(self, proxy)
        )
        self._inner.makeConnection(bounded)

    def _check_transport(self, greeting: bytes) -> None:
        wanted = self._dialer.transport
        for name, transport in TRANSPORTS.items():
            if greeting.startswith(transport.first_byte):
                if name == wanted:
                    return
                usual = (CLEAR_PORTS if self._checker is None else TLS_PORTS)[wanted]
                raise self._dialer.error(
                    LinkFault.WRONG_TRANSPORT,
                    spoken=transport.title,
                    transport=name,
                    wanted=TRANSPORTS[wanted].title,
                    port=usual,
                )
        raise self._dialer.error(LinkFault.NOT_MESOS)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connected = False
        if self._inner is not None:
            self._inner.connectionLost(reason)
        self._fail(self._problem or self._explain_loss(reason))

    def _explain_loss(self, reason: Failure) -> DialError:
        if isinstance(reason.value, SSL.Error):
            return self._dialer.error(LinkFault.NO_TLS, port=TLS_PORTS[self._dialer.transport])
        return self._dialer.error(LinkFault.NO_GREETING)
