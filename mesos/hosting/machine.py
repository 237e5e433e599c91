"""What this machine allows a server, and how others reach it."""

import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import ifaddr
from twisted.internet.selectreactor import SelectReactor

from mesos.hosting.collector import Collector
from mesos.runtime import stop_on_signals, use_serving_clock, write_any_text
from mesos.server.server import Server

# For the database, the log, the listeners, the bots' pipes and those being turned away.
SPARE_DESCRIPTORS = 100
_SELECT_SOCKETS = 512 if sys.platform == "win32" else 1024


def raise_file_limit(reactor: Any, connections: int) -> int:
    """Raise this process's limit on open files. Returns how many of `connections` then fit."""
    descriptors = connections + SPARE_DESCRIPTORS
    if isinstance(reactor, SelectReactor):
        descriptors = min(descriptors, _SELECT_SOCKETS)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            descriptors = min(descriptors, hard)
        if soft != resource.RLIM_INFINITY and soft < descriptors:
            with suppress(OSError, ValueError):  # The kernel may have a lower limit of its own.
                resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, hard))
            descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return min(connections, max(descriptors - SPARE_DESCRIPTORS, descriptors // 4))


def has_room(reactor: Any) -> bool:
    """Whether the reactor can watch one more socket. Past its limit, `select` fails for all."""
    return not isinstance(reactor, SelectReactor) or len(reactor.getReaders()) < _SELECT_SOCKETS - 8


def dedicate_process(reactor: Any, server: Server) -> None:
    """Set up a process that is only a server."""
    use_serving_clock(reactor)
    stop_on_signals(reactor)
    write_any_text()
    Collector(reactor, server).install()


def network_addresses() -> list[str]:
    """This machine's addresses that others may reach, the likeliest first."""
    found = {
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    }
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home networks are mostly 192.168, while containers' bridges are mostly 172.
    usable.sort(key=lambda ip: (ip.version, not ip.is_global, str(ip).startswith("172."), -int(ip)))
    return [str(ip) for ip in usable]
