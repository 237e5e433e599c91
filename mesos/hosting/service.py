"""A whole server: the store, the bots' workers, the core and the listeners."""

# mypy: allow-untyped-calls

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import SystemRandom
from typing import Any

from attrs import evolve
from twisted.application.service import Service
from twisted.internet.defer import Deferred, DeferredLock, succeed
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from mesos import __version__
from mesos.bots.workers.bot_pool import BotPool
from mesos.hosting import tunnel
from mesos.hosting.admin_server import AdminServer
from mesos.hosting.announcement import announce_invitation, announce_listener, announce_public_ports
from mesos.hosting.certificate import Credentials, credentials_for
from mesos.hosting.invitations import invitation_key
from mesos.hosting.listeners import Listeners
from mesos.hosting.machine import has_room, network_addresses, raise_file_limit
from mesos.hosting.notices import Notifier, Wording
from mesos.hosting.reach import Reach
from mesos.hosting.settings import HostingError, HostSettings
from mesos.hosting.web_port import Pages, WebPort
from mesos.server.rate_limits import network_of
from mesos.server.server import Server
from mesos.server.stored import StoreError, unawaited
from mesos.storage import files
from mesos.storage.store import SqliteStore
from mesos.transports.base import ServerEndFactory
from mesos.transports.dialing.address import TLS_PORTS, Address
from mesos.transports.lines import LineFactory
from mesos.transports.pb.ends import PBFactory
from mesos.transports.tls import TLSFactory

_ADDRESS_CHECK_EVERY = 60

log = Logger()


class MesosService(Service):
    """The server as a Twisted service.

    It starts once. A start that fails raises `HostingError` and leaves nothing open.
    """

    def __init__(
        self,
        reactor: Any,
        settings: HostSettings,
        *,
        make_pages: Callable[..., Pages] | None = None,
        word_notice: Wording = lambda language, player, table, others: table,
    ) -> None:
        self.settings = settings
        self._credentials: Credentials | None = None
        self._reactor = reactor
        limits = settings.config.limits
        self._capacity = raise_file_limit(reactor, limits.connections)
        self.store = SqliteStore(reactor, settings.database, date=time.time)
        self._chooser = BotPool(reactor, SystemRandom())
        self._notifier = Notifier(reactor, settings.notify_hosts, word_notice)
        self.server = Server(
            clock=reactor,
            store=self.store,
            chooser=self._chooser,
            random=SystemRandom(),
            date=time.time,
            notifier=self._notifier,
            config=evolve(settings.config, limits=evolve(limits, connections=self._capacity)),
        )
        self._listeners = Listeners(reactor)
        self._admin = AdminServer(reactor, self.server, self.store, self.status)
        self._web: WebPort | None = None
        if settings.web is not None:
            assert make_pages is not None
            pages = self._make_pages(make_pages)
            self._web = WebPort(reactor, settings, self._listeners, pages, self._review_reach)
        self._reach: Reach | None = None
        self._reach_watchers: list[Callable[[Reach], object]] = [self._announce_invitation]
        self._reach_lock = DeferredLock()
        # A laptop's address changes with its network.
        self._address_check = LoopingCall(self._review_reach)
        self._address_check.clock = reactor

    @property
    def ports(self) -> dict[str, int]:
        """Those really bound, of "tcp", "pb", "web", "websocket", "public-tcp" and so on."""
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

    @property
    def local_url(self) -> str | None:
        """Where a browser on this machine finds the web port."""
        return self._web.local_url if self._web else None

    def watch_reach(self, watcher: Callable[[Reach], object]) -> None:
        """It is told once the server has started, and then of each change."""
        self._reach_watchers.append(watcher)
        if self._reach is not None:
            watcher(self._reach)

    def open_tunnel(self) -> None:
        """From then on the server is invite-only, unless there is no program to open one."""
        if self._web is not None:
            if tunnel.find_cloudflared():
                self.server.invite_only = True
            self._web.open_tunnel()

    async def reach(self) -> Reach:
        """Who can get in now, and how. Raises `StoreError`."""
        key = await invitation_key(self.store) if self.server.invite_only else None
        return Reach(
            url=self._web.url if self._web else None,
            addresses=tuple(self.addresses_to_share()),
            key=key,
            tunnel=self._web.tunnel.state if self._web else "off",
        )

    def health(self) -> dict[str, Any]:
        """What anyone may know. Our clients read the TLS ports from it."""
        public = {name: port for name, port in self.ports.items() if name.startswith("public")}
        well = bool(self.running) and not self.store.failing
        return {"ok": well, "version": __version__, "ports": public}

    def status(self) -> dict[str, Any]:
        latency = self.store.commit_latency()
        return {
            "version": __version__,
            "database": str(self.store.path),
            "uptime_seconds": round(self._reactor.seconds() - self._started_at),
            **self.server.status(),
            **self._chooser.status(),
            "connection_limit": self._capacity,
            "commit_ms_p50": round(latency.p50, 2),
            "commit_ms_p99": round(latency.p99, 2),
            "ports": self.ports,
            "share": self.addresses_to_share(),
            "fingerprint": self.fingerprint,
            "url": self._web.url if self._web else None,
            "local_url": self.local_url,
            "tunnel": self._web.tunnel.state if self._web else "off",
            "invite_only": self.server.invite_only,
            **(self._web.pages.status() if self._web else {}),
        }

    def prepare(self, *, user_will_change: bool) -> None:
        """Do what can be done before twistd forks, while it has a terminal to report faults on."""
        with self._undone_on_failure():
            self._listen_at_endpoints(before_fork=True)
            # Files are made only by the user who will keep them.
            # Apple's SQLite is not safe to use on both sides of a fork.
            if not user_will_change and sys.platform != "darwin":
                with files.open_to_write(self.store.path, files.connect_durably):
                    pass  # Closed again, since a connection must not cross a fork.
            if not user_will_change or self.settings.certificate:
                self._listen_in_public()

    @contextmanager
    def _undone_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._listeners.close()
            self.store.close()
            if isinstance(error, StoreError):
                raise HostingError(str(error)) from None
            raise

    def _listen_at_endpoints(self, *, before_fork: bool) -> None:
        def is_due(name: str, endpoint: str) -> bool:
            # A UNIX socket's lock belongs to the process that takes it.
            must_wait = before_fork and endpoint.startswith("unix:")
            return not must_wait and name not in self._listeners.addresses()

        for name, endpoint in self.settings.endpoints().items():
            if is_due(name, endpoint):
                self._listeners.listen(name, endpoint, self._factory(name))
        if self._web and self.settings.web and is_due("web", self.settings.web):
            self._web.listen(self.settings.web)

    def _make_pages(self, make_pages: Callable[..., Pages]) -> Pages:
        return make_pages(
            self._reactor,
            server=self.server,
            server_id=lambda: self.store.server_id,
            websockets=self._factory("websocket"),
            advisor_for=lambda address: self._chooser.advisor(network_of(address) or ""),
            match_access=self.server.match_access,
            share_url=lambda: self._reach.url if self._reach else None,
            health=self.health,
            url=self.settings.url,
            trusted_proxies=self.settings.trusted_proxies,
            has_room=lambda: has_room(self._reactor),
        )

    def _listen_in_public(self) -> None:
        if not self.settings.public or self._credentials is not None:
            return
        credentials, first_port = credentials_for(self.settings), self.settings.public_port
        for offset, name in enumerate(TLS_PORTS):
            secured = TLSFactory(self._factory(name), credentials.context)
            port = 0 if first_port == 0 else first_port + offset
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
            self.store.open()
            self._listen_in_public()
            self._admin.open()
        super().startService()
        self._started_at = self._reactor.seconds()
        self._chooser.startService()
        self.server.start()
        self._announce()
        if self.settings.tunnel:
            self.open_tunnel()
        self._address_check.start(_ADDRESS_CHECK_EVERY)

    def stopService(self) -> Deferred[None]:
        """Fires once the clients have been told, and every port and file is closed."""
        if not self.running:
            return succeed(None)
        super().stopService()
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        self._address_check.stop()
        closing = [self._listeners.close(), self._admin.close()]
        try:
            # First, or it would take the browsers' departures for absences.
            closing.append(self.server.stop())
            self._notifier.stop()
            if self._web is not None:
                await self._web.stop()
            for closed in closing:
                await closed
            await self._chooser.stopService()
        finally:
            await self.store.close()
        log.info("Stopped. Unfinished matches are kept.")

    def _review_reach(self) -> None:
        unawaited(self._reach_lock.run(self._publish_reach))

    async def _publish_reach(self) -> None:
        reach = await self.reach()
        if reach != self._reach and self.running:
            self._reach, self.server.url = reach, reach.url
            for watcher in self._reach_watchers:
                watcher(reach)

    def _announce_invitation(self, reach: Reach) -> None:
        if reach.tunnel != "starting":
            announce_invitation(reach, self.local_url)

    def _announce(self) -> None:
        log.info("Mesos {version}, on {database}", version=__version__, database=self.store.path)
        endpoints = self.settings.endpoints()
        for name, address in self._listeners.addresses().items():
            announce_listener(name, address, endpoints.get(name, ""))
        if self._capacity < self.settings.config.limits.connections:
            log.info("This system has room for {count} connections.", count=self._capacity)
        if self.fingerprint is not None:
            announce_public_ports(self.fingerprint, self.addresses_to_share())
