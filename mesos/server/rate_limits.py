"""Counting what each client and each address has used of its limits."""

from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from attrs import define
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger, LogLevel

from mesos.protocol.rates import Rate, TokenBucket
from mesos.server.config import Limits

log = Logger()


class BoundedLog:
    """Log lines that a stranger can cause. Past a rate they are only counted."""

    def __init__(self, clock: IReactorTime, rate: Rate) -> None:
        self._lines = TokenBucket(clock, rate)
        self._left_out = 0

    def note(self, format: str, level: Any = LogLevel.info, **fields: object) -> None:
        if self._lines.take():
            log.emit(level, format, **fields)
        else:
            self._left_out += 1

    def summarise(self) -> None:
        if self._left_out:
            log.warn("{count} more such lines were left out", count=self._left_out)
            self._left_out = 0


@define
class AddressLimits:
    """What one address has used. It outlives its connections, so reconnecting resets nothing."""

    network: str
    requests: TokenBucket
    new_tables: TokenBucket
    failed_sign_ins: TokenBucket
    wrong_codes: TokenBucket
    floods: TokenBucket
    connections: int = 0
    lobbies: int = 0
    """Those that it has opened, and that still wait."""

    @property
    def idle(self) -> bool:
        buckets = (
            self.requests,
            self.new_tables,
            self.failed_sign_ins,
            self.wrong_codes,
            self.floods,
        )
        return not (self.connections or self.lobbies) and all(bucket.full for bucket in buckets)


class ConnectionLimits:
    """What one connection has used."""

    __slots__ = ("address", "chat", "costly", "heartbeats", "prompt", "refusals")

    def __init__(self, clock: IReactorTime, limits: Limits, address: AddressLimits | None) -> None:
        self.address = address
        self.prompt = TokenBucket(clock, limits.prompt)
        self.chat = TokenBucket(clock, limits.chat)
        self.refusals = TokenBucket(clock, limits.refusals)
        self.heartbeats = TokenBucket(clock, limits.heartbeats)
        self.costly = TokenBucket(clock, limits.costly)

    @property
    def network(self) -> str | None:
        return self.address.network if self.address else None


class AddressLimiter:
    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        self._clock = clock
        self._limits = limits
        self._by_network: dict[str, AddressLimits] = {}

    def __len__(self) -> int:
        return len(self._by_network)

    def of(self, address: str) -> AddressLimits | None:
        """None for this machine, which no limit by address applies to."""
        network = network_of(address)
        if network is None:
            return None
        if network not in self._by_network:
            self._by_network[network] = AddressLimits(
                network=network,
                floods=TokenBucket(self._clock, self._limits.floods),
                wrong_codes=TokenBucket(self._clock, self._limits.wrong_codes),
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


def network_of(address: str) -> str | None:
    if not address:
        return None
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
        ip = ip.ipv4_mapped
    if ip.is_loopback:
        return None
    # One IPv6 household has a whole /64 to pick addresses from.
    return str(ip_network((int(ip) >> 64 << 64, 64)) if ip.version == 6 and int(ip) >> 64 else ip)
