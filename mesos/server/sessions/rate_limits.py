"""Counting what each client and each address has used of its limits."""

from ipaddress import IPv6Address, ip_address, ip_network

from attrs import define
from twisted.internet.interfaces import IReactorTime

from mesos.protocol.errors import Code, Refusal
from mesos.server.config import Limits, Rate


@define
class TokenBucket:
    """A token bucket, kept as the time at which it will be full again."""

    _clock: IReactorTime
    _rate: Rate
    _full_at: float = 0

    def take(self) -> bool:
        now, rate = self._clock.seconds(), self._rate
        # Half a token's slack absorbs rounding.
        if self._full_at - now > (rate.burst - 0.5) * rate.every:
            return False
        self._full_at = max(self._full_at, now) + rate.every
        return True

    def spend(self, what: str) -> None:
        if not self.take():
            raise Refusal(Code.RATE_LIMITED, f"Too many {what}. Wait a moment.")

    @property
    def full(self) -> bool:
        return self._full_at <= self._clock.seconds()


@define
class AddressLimits:
    """What one address has used. It outlives its connections, so reconnecting resets nothing."""

    requests: TokenBucket
    new_tables: TokenBucket
    failed_sign_ins: TokenBucket
    connections: int = 0

    @property
    def idle(self) -> bool:
        buckets = self.requests, self.new_tables, self.failed_sign_ins
        return not self.connections and all(bucket.full for bucket in buckets)


class AddressLimiter:
    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        self._clock = clock
        self._limits = limits
        self._by_network: dict[str, AddressLimits] = {}

    def __len__(self) -> int:
        return len(self._by_network)

    def of(self, address: str) -> AddressLimits | None:
        """None for this machine, which no limit by address applies to."""
        network = _network(address)
        if network is None:
            return None
        if network not in self._by_network:
            self._by_network[network] = AddressLimits(
                requests=TokenBucket(self._clock, self._limits.requests),
                new_tables=TokenBucket(self._clock, self._limits.new_tables),
                failed_sign_ins=TokenBucket(self._clock, self._limits.failed_sign_ins),
            )
        return self._by_network[network]

    def forget_idle(self) -> None:
        self._by_network = {
            n: address_limits
            for n, address_limits in self._by_network.items()
            if not address_limits.idle
        }


def _network(address: str) -> str | None:
    if not address:
        return None
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
        ip = ip.ipv4_mapped
    if ip.is_loopback:
        return None
    # One IPv6 household has a whole /64 to pick addresses from.
    return str(ip_network((int(ip) >> 64 << 64, 64)) if ip.version == 6 and int(ip) >> 64 else ip)
