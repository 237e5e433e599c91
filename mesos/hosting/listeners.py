"""The server's listening sockets."""

import errno
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort, IProtocolFactory
from twisted.logger import Logger

from mesos.hosting.settings import HostingError

BACKLOG = 1024

_TAKE_A_BACKLOG = ("tcp:", "tcp6:", "ssl:", "unix:")

log = Logger()


class Listeners:
    """Each has a name, which is that of its option."""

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

    def listen(self, name: str, description: str, factory: IProtocolFactory) -> None:
        """Raises `HostingError`."""
        problems: list[HostingError] = []
        listening = maybeDeferred(
            lambda: serverFromString(self._reactor, _with_backlog(description)).listen(factory)
        )
        listening.addCallbacks(
            lambda port: self._ports.append((name, port)),
            lambda failure: problems.append(_explain(name, description, failure.value)),
        )
        if problems:
            raise problems[0]
        # Twisted's own endpoints have answered by now, but a plugin's may take longer.
        listening.addCallback(_log_late, problems)

    def listen_everywhere(self, name: str, port: int, factory: IProtocolFactory) -> None:
        """On every interface, in both IP families where the machine has both."""
        try:
            six = self._reactor.listenTCP(port, factory, BACKLOG, "::")
        except CannotListenError:
            six = None
        else:
            self._ports.append((name, six))
            port = six.getHost().port
        try:
            self._ports.append((name, self._reactor.listenTCP(port, factory, BACKLOG)))
        except CannotListenError as error:
            if six is None:  # Otherwise the IPv6 socket has taken IPv4 too, as it does on Linux.
                raise _explain("public-port", str(port), error) from None

    def close(self) -> Deferred[Any]:
        ports, self._ports = self._ports, []
        return gatherResults([maybeDeferred(port.stopListening) for _, port in ports])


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
        if getattr(cause, "errno", None) == errno.EADDRINUSE:
            return HostingError(
                f"Cannot listen on {where}: it is already in use. "
                f"Stop the server that has it, or choose another with --{option}."
            )
        return HostingError(f"Cannot listen on {where}: {getattr(cause, 'strerror', cause)}.")
    if isinstance(error, OSError):
        return HostingError(f"Cannot use --{option} {description}: {error}.")
    return HostingError(
        f"--{option} {description!r} is no endpoint that can be used. Give a port from 0 to 65535, "
        "or a Twisted endpoint such as tcp:7460:interface=127.0.0.1."
    )
