"""What the log tells a host about the ways into their server."""

from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.logger import Logger

from mesos.hosting.reach import Reach
from mesos.transports.dialing.address import Address, invitation_url
from mesos.transports.hosts import is_loopback

_TITLES = {
    "tcp": "JSON lines",
    "pb": "Perspective Broker",
    "websocket": "WebSocket",
    "web": "browsers",
    "public-tcp": "JSON lines over TLS",
    "public-pb": "Perspective Broker over TLS",
}

log = Logger()


def announce_listener(name: str, address: Any, description: str) -> None:
    """`description` is the endpoint that the host gave, if they did."""
    if not isinstance(address, IPv4Address | IPv6Address):
        where = address.name.decode(errors="replace")
    elif address.host in ("::", "0.0.0.0") and not description:
        where = f"port {address.port} of every interface"
    else:
        where = str(Address(address.host, address.port))
    log.info("Listening for {title} on {where}", title=_TITLES[name], where=where)
    if description.startswith("tcp") and not is_loopback(address.host):
        log.warn(
            "--{name} is open to other machines without TLS: tokens cross the network in "
            "clear. --public is the safe way.",
            name=name,
        )


def announce_public_ports(fingerprint: str, addresses: list[str]) -> None:
    log.info("The certificate's SHA-256 fingerprint is {value}", value=fingerprint)
    if not addresses:
        log.warn("This machine is on no network, so it has no address to share.")
        return
    log.info("Address to share: {addresses}", addresses=" or ".join(addresses))


def announce_invitation(reach: Reach, local_url: str | None) -> None:
    if reach.url is not None:
        log.info("Invitation: {url}", url=invitation_url(reach.url, key=reach.key))
        if reach.url.startswith("http:") and reach.tunnel == "off":
            log.info("In a browser it works only on this network. For others, add --tunnel.")
        return
    if local_url is not None:
        log.info("On this machine, open {url}", url=invitation_url(local_url, key=reach.key))
    if reach.addresses:
        log.info("Friends join with `mesos gui {to}` or `mesos text {to}`.", to=reach.addresses[0])
    elif reach.tunnel == "off":
        log.info("To let other machines in, start the server with --public or --tunnel.")
