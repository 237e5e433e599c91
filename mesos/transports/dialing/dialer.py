"""Reaching a server: which port, whether TLS, and what to tell the player when it fails."""

from collections.abc import Callable
from typing import Any

from attrs import frozen
from OpenSSL import SSL
from twisted.internet import error
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import (
    HostnameEndpoint,
    TCP4ClientEndpoint,
    TCP6ClientEndpoint,
    connectProtocol,
    wrapClientTLS,
)
from twisted.internet.interfaces import IDelayedCall, IProtocol, IStreamClientEndpoint
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol.interfaces import DialError, IDialer, IServerProxy, IVirtualServer
from mesos.transports.bounded import BoundedTransport
from mesos.transports.dialing.address import (
    CLEAR_PORTS,
    TLS_PORTS,
    Address,
    ip_version,
    is_loopback,
    parse_address,
)
from mesos.transports.dialing.trust import CertificateChecker, Pins
from mesos.transports.lines import LineProxy
from mesos.transports.pb.ends import ClientBroker

DIAL_TIME = 10.0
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


def make_dialer(
    reactor: Any,
    address: str,
    transport: str,
    *,
    plaintext: bool = False,
    pins: Pins | None = None,
) -> IDialer:
    """A way to reach HOST[:PORT], with TLS unless it is loopback or `plaintext` is set.

    Raises `DialError` for an address or a transport that makes no sense.
    """
    name = transport.strip().lower()
    if name not in TRANSPORTS:
        raise DialError(f"The transport is tcp or pb, not {transport[:20]!r}.")
    typed = parse_address(address)
    tls = not (plaintext or is_loopback(typed.host))
    port = typed.port or (TLS_PORTS if tls else CLEAR_PORTS)[name]
    return Dialer(reactor, Address(typed.host, port), name, tls, pins or Pins())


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
        """What the pin is kept under, so that a change of transport is no fresh start.

        A public server's port for Perspective Broker follows its port for JSON lines.
        """
        assert self.address.port is not None
        return Address(self.host, self.address.port - (self.transport == "pb"))

    def dial(self, receiver: IVirtualServer) -> Deferred[IServerProxy]:
        return _Call(self, receiver).result

    def endpoint(self) -> IStreamClientEndpoint:
        kinds: dict[int | None, Any] = {4: TCP4ClientEndpoint, 6: TCP6ClientEndpoint}
        kind = kinds.get(ip_version(self.host), HostnameEndpoint)
        endpoint: IStreamClientEndpoint = kind(self.reactor, self.host, self.address.port)
        return endpoint

    def explain(self, failure: Failure) -> DialError:
        """Why no socket was connected."""
        if failure.check(error.DNSLookupError, ValueError):
            return DialError(f"No host is called {self.host}. Check the spelling and the network.")
        if not failure.check(error.ConnectionRefusedError):
            return self.no_answer()
        if is_loopback(self.host):
            advice = "Start one with `mesos serve`, or play against bots with `mesos play`."
        elif not self.tls or self.address.port in CLEAR_PORTS.values():
            advice = "A public server takes only TLS: try its host alone, with no port or flag."
        else:
            advice = (
                "Its host lets others in with `mesos serve --public`. "
                "If it runs on this machine, type localhost."
            )
        return DialError(f"No server is listening at {self.address}. {advice}")

    def no_answer(self) -> DialError:
        return DialError(
            f"No Mesos server answers at {self.address}. Check the address and the network. "
            "A firewall or a router on the host's side may have to let that port through."
        )


class _Call:
    """One `dial`. A clear port that stays silent may be waiting for TLS, so that is tried too."""

    def __init__(self, dialer: Dialer, receiver: IVirtualServer) -> None:
        self.dialer = dialer
        self.receiver = receiver
        self.result: Deferred[IServerProxy] = Deferred(lambda _: self._end_all_but(None))
        self._attempts: list[_Attempt] = []
        self._timers: list[IDelayedCall] = []
        self._ended = False
        self._later(DIAL_TIME, lambda: self.fail(dialer.no_answer()))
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
        self._checker = CertificateChecker(call.dialer.identity, call.dialer.pins) if tls else None
        self._is_guess = is_guess
        self._inner: IProtocol | None = None
        self._problem: DialError | None = None
        self._abandoned = False

    def start(self) -> None:
        endpoint = self._dialer.endpoint()
        if self._checker is not None:
            endpoint = wrapClientTLS(self._checker, endpoint, self._dialer.reactor)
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
            self._checker.check()
        bounded = BoundedTransport(self._dialer.reactor, self._wire)
        self._inner = TRANSPORTS[self._dialer.transport].protocol(
            bounded, self._call.receiver, lambda proxy: self._call.succeed(self, proxy)
        )
        self._inner.makeConnection(bounded)

    def _check_transport(self, greeting: bytes) -> None:
        address, wanted = self._dialer.address, self._dialer.transport
        for name, transport in TRANSPORTS.items():
            if greeting.startswith(transport.first_byte):
                if name == wanted:
                    return
                usual = (CLEAR_PORTS if self._checker is None else TLS_PORTS)[wanted]
                raise DialError(
                    f"{address} speaks {transport.title}. Choose the transport {name}, or the "
                    f"server's port for {TRANSPORTS[wanted].title}, which is usually {usual}."
                )
        raise DialError(f"What answers at {address} is not a Mesos server. Check the port.")

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connected = False
        if self._inner is not None:
            self._inner.connectionLost(reason)
        self._fail(self._problem or self._explain_loss(reason))

    def _explain_loss(self, reason: Failure) -> DialError:
        address = self._dialer.address
        if isinstance(reason.value, SSL.Error):
            return DialError(
                f"{address} does not speak TLS. Use the port that `mesos serve --public` opens, "
                f"usually {TLS_PORTS[self._dialer.transport]}, or on a network that you trust, "
                "add --plaintext."
            )
        return DialError(f"{address} closed the connection without a greeting. Check the port.")
