"""The server's listening sockets."""

import errno
import socket
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import (
    IAddress,
    IListeningPort,
    ILoggingContext,
    IProtocol,
    IProtocolFactory,
    IStreamServerEndpoint,
)
from twisted.logger import Logger
from twisted.python.components import proxyForInterface
from zope.interface import implementer

from mesos.hosting.machine import has_room
from mesos.hosting.settings import HostingError, spelt_out

BACKLOG = 1024

_TAKE_A_BACKLOG = ("tcp:", "tcp6:", "ssl:", "unix:")

log = Logger()


class Listeners:
    """The open ports, each under the name of the option that asks for it."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._ports: list[tuple[str, IListeningPort]] = []

    def addresses(self) -> dict[str, Any]:
        return {name: port.getHost() for name, port in self._ports}

    def port_numbers(self) -> dict[str, int]:
        return {
            name: address.port
            for name, address in self.addresses().items()
            if isinstance(address, IPv4Address | IPv6Address)
        }

    def listen(self, name: str, endpoint: str, factory: IProtocolFactory) -> None:
        """Raises `HostingError`."""
        description, factory = spelt_out(endpoint), _WhileThereIsRoom(self._reactor, factory)
        problems: list[HostingError] = []
        listening = maybeDeferred(self._open, description, factory)
        listening.addCallbacks(
            lambda port: self._ports.append((name, port)),
            lambda failure: problems.append(_explain(name, description, failure.value)),
        )
        if problems:
            raise problems[0]
        # Twisted's own endpoints have answered by now, but a plugin's may take longer.
        listening.addCallback(_log_late, problems)

    def _open(self, description: str, factory: IProtocolFactory) -> Deferred[IListeningPort]:
        inner = description.removeprefix("haproxy:")
        endpoint: IStreamServerEndpoint = serverFromString(self._reactor, _with_backlog(inner))
        if inner == description:
            return endpoint.listen(factory)
        from mesos.hosting.proxy_protocol import listen_behind_proxy  # Seldom needed.

        return listen_behind_proxy(self._reactor, endpoint, factory)

    def listen_everywhere(
        self, name: str, port: int, factory: IProtocolFactory, option: str
    ) -> None:
        """On every interface, in both IP families where the machine has both."""
        factory = _WhileThereIsRoom(self._reactor, factory)
        opened: list[Any] = []
        for interface in "::", "0.0.0.0":
            try:
                opened.append(self._reactor.listenTCP(port, factory, BACKLOG, interface))
            except OverflowError as error:
                raise _explain(option, str(port), error) from None
            except CannotListenError as error:
                if interface == "::" and not _is_in_use(error):
                    continue  # This machine has no IPv6.
                for listening in opened:
                    listening.stopListening()
                raise _explain(option, str(port), error) from None
            if _takes_both_families(opened[-1]):
                break
            port = opened[-1].getHost().port
        self._ports += [(name, listening) for listening in opened]

    def close(self) -> Deferred[Any]:
        ports, self._ports = self._ports, []
        return gatherResults([maybeDeferred(port.stopListening) for _, port in ports])


@implementer(ILoggingContext)
class _WhileThereIsRoom(proxyForInterface(IProtocolFactory)):  # type: ignore[misc]
    """Closes a new socket at once if the reactor could not watch it."""

    def __init__(self, reactor: Any, factory: IProtocolFactory) -> None:
        self.original = factory
        self._reactor = reactor

    def logPrefix(self) -> str:
        return "Mesos"

    def buildProtocol(self, addr: IAddress) -> IProtocol | None:
        return self.original.buildProtocol(addr) if has_room(self._reactor) else None


def _takes_both_families(port: Any) -> bool:
    """An IPv6 socket takes IPv4 too on Linux and macOS, but not on Windows."""
    return isinstance(port.getHost(), IPv6Address) and not port.socket.getsockopt(
        socket.IPPROTO_IPV6, socket.IPV6_V6ONLY
    )


def _is_in_use(error: CannotListenError) -> bool:
    return getattr(error.socketError, "errno", None) == errno.EADDRINUSE


def _log_late(_: object, problems: list[HostingError]) -> None:
    for problem in problems:
        log.error("{problem}", problem=problem)


def _with_backlog(description: str) -> str:
    if description.startswith(_TAKE_A_BACKLOG) and ":backlog=" not in description:
        return f"{description}:backlog={BACKLOG}"
    return description


def _explain(option: str, description: str, error: BaseException | None) -> HostingError:
    if isinstance(error, CannotListenError):
        where = f"port {error.port}" if isinstance(error.port, int) else str(error.port)
        cause = error.socketError
        if _is_in_use(error):
            return HostingError(
                f"Cannot listen on {where}: it is already in use. "
                f"Stop the server that has it, or choose another with --{option}.",
                error.port if isinstance(error.port, int) else None,
            )
        return HostingError(f"Cannot listen on {where}: {getattr(cause, 'strerror', cause)}.")
    if isinstance(error, OSError):
        return HostingError(f"Cannot use --{option} {description}: {error}.")
    return HostingError(
        f"--{option} {description!r} is no endpoint that can be used. Give a port from 0 to 65535, "
        "or a Twisted endpoint such as tcp:7460:interface=127.0.0.1."
    )
