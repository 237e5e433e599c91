"""The limits of the web port. Times are in seconds."""

from typing import Protocol

from attrs import frozen

from mesos.protocol.rates import Rate, TokenBucket


@frozen(kw_only=True)
class WebLimits:
    """All are well above real play. Loopback is exempt from those that go by address."""

    body_bytes: int = 16384
    request_time: float = 60
    """From a connection's start, or its last request, until its next is complete."""
    prompt: Rate = Rate(burst=20, every=0.1)
    """Of one connection's requests. Past this they wait for spare time."""
    connections: int = 10_000
    connections_per_address: int = 1024
    """A browser opens up to six, and a club's phones share one address."""
    cores: int = 4_000
    polls_per_core: int = 4
    """Fewer than the six connections that a browser opens to a host, so that actions get by."""
    actions_per_core: int = 8
    """Under way at one time."""
    action_time: float = 0.4
    """After this an action is answered with the page as it stands, and a poll brings the rest."""
    poll_time: float = 20
    """Proxies and phone networks cut a request that is silent for much longer."""
    looking_time: float = 8
    """From a page's last request until the table is told that its player is not looking."""
    core_time: float = 10 * 60
    """From a browser's last request until its core signs out."""


class AddressUse(Protocol):
    """What one address has used."""

    connections: int
    requests: TokenBucket


class AddressCounter(Protocol):
    """The server's way of counting by address, which the web port shares."""

    def of(self, address: str) -> AddressUse | None:
        """None for an address that is exempt."""

    def forget_idle(self) -> None:
        """Drop the addresses that have nothing counted against them."""
