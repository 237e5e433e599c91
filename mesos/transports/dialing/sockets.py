"""What every dialer does to get a socket."""

from typing import Any

from twisted.internet import error
from twisted.internet.endpoints import (
    HostnameEndpoint,
    TCP4ClientEndpoint,
    TCP6ClientEndpoint,
    wrapClientTLS,
)
from twisted.internet.interfaces import IStreamClientEndpoint
from twisted.python.failure import Failure

from mesos.protocol.link_faults import DialError, LinkFault
from mesos.transports.dialing.address import Address
from mesos.transports.dialing.trust import CertificateChecker
from mesos.transports.hosts import ip_version

DIAL_TIME = 10.0


def endpoint_for(
    reactor: Any, address: Address, checker: CertificateChecker | None
) -> IStreamClientEndpoint:
    """With TLS if there is a checker."""
    kinds: dict[int | None, Any] = {4: TCP4ClientEndpoint, 6: TCP6ClientEndpoint}
    kind = kinds.get(ip_version(address.host), HostnameEndpoint)
    endpoint: IStreamClientEndpoint = kind(reactor, address.host, address.port)
    return endpoint if checker is None else wrapClientTLS(checker, endpoint, reactor)


def why_unconnected(failure: Failure, address: Address, if_refused: DialError) -> DialError:
    if failure.check(error.DNSLookupError, ValueError):
        return DialError(LinkFault.UNKNOWN_HOST, host=address.host)
    if failure.check(error.ConnectionRefusedError):
        return if_refused
    return DialError(LinkFault.NO_ANSWER, address=str(address))
