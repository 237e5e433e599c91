"""A whole server: the store, the bots' workers, the core and the listeners."""

# mypy: allow-untyped-calls

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom
from typing import Any

from attrs import evolve
from twisted.application.service import Service
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred, succeed
from twisted.logger import Logger

from mesos import __version__
from mesos.bots.workers.bot_pool import BotPool
from mesos.hosting.admin_server import AdminServer
from mesos.hosting.certificate import Credentials, credentials_for
from mesos.hosting.listeners import Listeners
from mesos.hosting.machine import network_addresses, raise_file_limit
from mesos.hosting.settings import HostingError, HostSettings
from mesos.server.server import Server
from mesos.server.stored import StoreError
from mesos.storage import files
from mesos.storage.store import SqliteStore
from mesos.transports.base import ServerEndFactory
from mesos.transports.dialing.address import TLS_PORTS, Address, is_loopback
from mesos.transports.lines import LineFactory
from mesos.transports.pb.ends import PBFactory
from mesos.transports.tls import TLSFactory

_TITLES = {
    "tcp": "JSON lines",
    "pb": "Perspective Broker",
    "websocket": "WebSocket",
    "public-tcp": "JSON lines over TLS",
    "public-pb": "Perspective Broker over TLS",
}

log = Logger()


class MesosService(Service):
    """Starts once. A start that fails raises `HostingError` and leaves nothing open."""

    def __init__(self, reactor: Any, settings: HostSettings) -> None:
        self.settings = settings
        self._credentials: Credentials | None = None
        self._reactor = reactor
        limits = settings.config.limits
        self._capacity = raise_file_limit(reactor, limits.connections)
        self._store = SqliteStore(reactor, settings.database, date=time.time)
        self._chooser = BotPool(reactor, SystemRandom())
        self.server = Server(
            clock=reactor,
            store=self._store,
            chooser=self._chooser,
            random=SystemRandom(),
            config=evolve(settings.config, limits=evolve(limits, connections=self._capacity)),
        )
        self._listeners = Listeners(reactor)
        self._admin = AdminServer(reactor, self.server, self._store, self.status)

    @property
    def ports(self) -> dict[str, int]:
        """Those really bound, of "tcp", "pb", "websocket", "public-tcp" and "public-pb"."""
        return self._listeners.port_numbers()

    @property
    def fingerprint(self) -> str | None:
        """Of the public listeners' certificate."""
        return self._credentials.fingerprint if self._credentials else None

    def local_address(self, transport: str = "tcp") -> str:
        """What a client on this machine gives to `make_dialer`."""
        return f"127.0.0.1:{self.ports[transport]}"

    def addresses_to_share(self) -> list[str]:
        """What friends type, the likeliest first. Empty unless public and on a network."""
        port = self.ports.get("public-tcp")
        if port is None:
            return []
        unusual = None if port == TLS_PORTS["tcp"] else port
        return [str(Address(host, unusual)) for host in network_addresses()]

    def status(self) -> dict[str, Any]:
        latency = self._store.commit_latency()
        return {
            "version": __version__,
            "database": str(self._store.path),
            "uptime_seconds": round(self._reactor.seconds() - self._started_at),
            **self.server.status(),
            **self._chooser.status(),
            "connection_limit": self._capacity,
            "commit_ms_p50": round(latency.p50, 2),
            "commit_ms_p99": round(latency.p99, 2),
            "ports": self.ports,
            "share": self.addresses_to_share(),
            "fingerprint": self.fingerprint,
        }

    def prepare(self, *, user_will_change: bool) -> None:
        """Do what can be done before twistd forks, while it has a terminal to report faults on."""
        with self._undone_on_failure():
            self._listen_at_endpoints(before_fork=True)
            # Files are made only by the user who will keep them.
            if not user_will_change:
                with files.open_to_write(self._store.path, files.connect_durably):
                    pass  # Closed again, since a connection must not cross a fork.
            if not user_will_change or self.settings.certificate:
                self._listen_in_public()

    @contextmanager
    def _undone_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._listeners.close()
            self._store.close()
            if isinstance(error, StoreError):
                raise HostingError(str(error)) from None
            raise

    def _listen_at_endpoints(self, *, before_fork: bool) -> None:
        for name, description in self.settings.endpoints().items():
            # A UNIX socket's lock belongs to the process that takes it.
            must_wait = before_fork and description.startswith("unix:")
            if not (must_wait or name in self._listeners.addresses()):
                self._listeners.listen(name, description, self._factory(name))

    def _listen_in_public(self) -> None:
        if not self.settings.public or self._credentials is not None:
            return
        credentials, first_port = credentials_for(self.settings), self.settings.public_port
        for offset, name in enumerate(TLS_PORTS):
            secured = TLSFactory(self._factory(name), credentials.context)
            port = first_port and first_port + offset
            self._listeners.listen_everywhere(f"public-{name}", port, secured, "public-port")
        self._credentials = credentials

    def _factory(self, transport: str) -> ServerEndFactory:
        if transport == "websocket":
            from mesos.transports.websocket import WebSocketFactory  # Slow to import.

            return WebSocketFactory(self._reactor, self.server, self.settings.origins)
        return {"tcp": LineFactory, "pb": PBFactory}[transport](self._reactor, self.server)

    def startService(self) -> None:
        with self._undone_on_failure():
            self._listen_at_endpoints(before_fork=False)
            self._store.open()
            self._listen_in_public()
            self._admin.open()
        super().startService()
        self._started_at = self._reactor.seconds()
        self._chooser.startService()
        self.server.start()
        self._announce()

    def stopService(self) -> Deferred[None]:
        """Fires once the clients have been told, and every port and file is closed."""
        if not self.running:
            return succeed(None)
        super().stopService()
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        closing = [self._listeners.close(), self._admin.close(), self.server.stop()]
        try:
            for closed in closing:
                await closed
            await self._chooser.stopService()
        finally:
            await self._store.close()
        log.info("Stopped. Unfinished matches are kept.")

    def _announce(self) -> None:
        log.info("Mesos {version}, on {database}", version=__version__, database=self._store.path)
        for name, address in self._listeners.addresses().items():
            self._announce_listener(name, address)
        if self._capacity < self.settings.config.limits.connections:
            log.info("This system has room for {count} connections.", count=self._capacity)
        if not self.settings.public:
            log.info("To let other machines in, start the server with --public.")
            return
        log.info("The certificate's SHA-256 fingerprint is {value}", value=self.fingerprint)
        addresses = self.addresses_to_share()
        if not addresses:
            log.warn("This machine is on no network, so it has no address to share.")
            return
        log.info("Address to share: {addresses}", addresses=" or ".join(addresses))
        log.info("Friends join with `mesos gui {to}` or `mesos text {to}`.", to=addresses[0])
        log.info(
            "From outside your network they use your router's address, "
            "and it must forward TCP ports {lines} and {pb} to this machine.",
            lines=self.ports["public-tcp"],
            pb=self.ports["public-pb"],
        )

    def _announce_listener(self, name: str, address: Any) -> None:
        if not isinstance(address, IPv4Address | IPv6Address):
            where = address.name.decode(errors="replace")
        elif name.startswith("public"):
            where = f"port {address.port} of every interface"
        else:
            where = str(Address(address.host, address.port))
        log.info("Listening for {title} on {where}", title=_TITLES[name], where=where)
        description = self.settings.endpoints().get(name, "")
        if description.startswith("tcp") and not is_loopback(address.host):
            log.warn(
                "--{name} is open to other machines without TLS: tokens cross the network in "
                "clear. --public is the safe way.",
                name=name,
            )
