"""Choosing how to reach a server from what the player typed."""

from typing import Any

from mesos.protocol.interfaces import IDialer
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.transports.dialing.address import Site, parse_invitation
from mesos.transports.dialing.direct import TRANSPORTS, direct_dialer
from mesos.transports.dialing.trust import Pins


def make_dialer(
    reactor: Any,
    address: str,
    transport: str,
    *,
    plaintext: bool = False,
    pins: Pins | None = None,
) -> IDialer:
    """A way to reach HOST[:PORT] or an invitation, with TLS unless it is loopback or `plaintext`.

    Raises `DialError` for an address or a transport that makes no sense.
    """
    name = transport.strip().lower()
    if name not in TRANSPORTS:
        raise DialError(LinkFault.BAD_TRANSPORT, typed=transport[:20])
    server, pins = parse_invitation(address).server, pins or Pins()
    if not isinstance(server, Site):
        return direct_dialer(reactor, server, name, plaintext, pins)
    from mesos.transports.dialing.sites import ClearSiteDialer, WebSocketDialer  # Slow to import.

    if server.tls:
        return WebSocketDialer(reactor, server)
    return ClearSiteDialer(reactor, server, name, plaintext, pins)
