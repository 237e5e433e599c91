"""A server on the player's own machine: a private one for practice, or one for friends."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool
from zope.interface import implementer

from mesos.client.faults import ClientError
from mesos.client.tokens import MemoryTokens
from mesos.desktop.files import data_folder
from mesos.desktop.hosted_server import HostedServer
from mesos.desktop.interfaces import IHosting, LocalServer
from mesos.desktop.practice_slots import PracticeSlots, Unfinished
from mesos.hosting import admin_client
from mesos.hosting.reach import Reach, hosted_log
from mesos.presentation.preferences import Transport
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.server.stored import StoreError
from mesos.storage import default_database
from mesos.transports.dialing.address import link_url
from mesos.transports.dialing.dialer import make_dialer

HOSTING_OPTIONS = ["--public"]


@implementer(IHosting)
class Hosting:
    """Runs one server at a time: see `IHosting`.

    Given `mesos.tap.make_server`, it serves practice games to this machine's browser too.
    """

    def __init__(self, reactor: Any, make_web_server: Callable[..., Any] | None = None) -> None:
        self._make_web_server = make_web_server
        self.on_reach: Callable[[Reach], object] = lambda reach: None
        self.on_lost: Callable[[Path], object] = lambda log: None
        self._reactor = reactor
        self._slots = PracticeSlots(data_folder() / "practice")
        self._hosted: HostedServer | None = None
        self._stop_server: Callable[[], Deferred[None]] | None = None

    @property
    def reach(self) -> Reach | None:
        return self._hosted.reach if self._hosted else None

    def practice(self, transport: Transport, nickname: str, resume: bool) -> Deferred[LocalServer]:
        return Deferred.fromCoroutine(self._practice(transport, nickname, resume))

    def host(self, transport: Transport) -> Deferred[LocalServer]:
        return Deferred.fromCoroutine(self._host(transport))

    def open_tunnel(self) -> None:
        if self._hosted:
            self._hosted.open_tunnel()

    def new_link(self, nickname: str) -> Deferred[str | None]:
        return Deferred.fromCoroutine(self._new_link(nickname))

    async def _new_link(self, nickname: str) -> str | None:
        if self._hosted is None:
            return None
        base = self._hosted.reach.url or f"http://127.0.0.1:{self._hosted.ports['web']}"
        pool = self._reactor.getThreadPool()
        try:
            freed = await deferToThreadPool(
                self._reactor, pool, admin_client.ask, default_database(), "free-nickname", nickname
            )
        except admin_client.AdminError:
            return None
        return link_url(base, freed["code"], freed["nickname"])

    def unfinished_practice(self) -> str | None:
        games = filter(None, (slot.unfinished() for slot in self._slots.resumable()))
        return next((game.nickname for game in games), None)

    def mark_practice(self, unfinished: tuple[str, int] | None) -> None:
        if self._slots.current:
            self._slots.current.mark(Unfinished(*unfinished) if unfinished else None)

    def stop(self) -> Deferred[None]:
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        stop_server, self._stop_server, self._hosted = self._stop_server, None, None
        slots, self._slots = self._slots, PracticeSlots(self._slots.folder)
        try:
            if stop_server:
                await stop_server()
        finally:
            slots.release()

    async def _practice(self, transport: Transport, nickname: str, resume: bool) -> LocalServer:
        # Imported here: joining another's server needs none of it.
        from mesos.hosting.service import MesosService
        from mesos.hosting.settings import HostingError, HostSettings
        from mesos.storage.names import rename

        folder = self._slots.folder
        try:
            slot = self._slots.take()
        except OSError as error:
            problem = DialError(
                LinkFault.CANNOT_KEEP_GAMES, path=str(folder), cause=str(error.strerror)
            )
            raise ClientError.of(problem) from None
        ports: dict[str, Any] = {"tcp": None, "pb": None, transport: "0"}
        if self._make_web_server is None:
            service = MesosService(self._reactor, HostSettings(database=slot.database, **ports))
        else:
            settings = HostSettings(database=slot.database, web="0", **ports)
            service = self._make_web_server(self._reactor, settings)
        self._stop_server = service.stopService
        try:
            service.startService()
            if not resume and (game := slot.unfinished()):
                await service.server.close_match(game.match)
            earlier = slot.player() or ""
            nickname = nickname or earlier
            if earlier not in ("", nickname):
                # The history is the player's whatever they are called, unless the new name has one.
                with suppress(StoreError):
                    await rename(service.store, earlier, nickname)
            if earlier != nickname:
                slot.set_player(nickname)
            # The database is this user's own, so each run signs in afresh and keeps no token.
            code = await service.server.recover_nickname(nickname) if nickname else None
        except (HostingError, StoreError) as error:
            await self._stop()
            raise ClientError.of(DialError(LinkFault.CANNOT_HOST, cause=str(error))) from None
        dialer = make_dialer(self._reactor, service.local_address(transport), transport)
        return LocalServer(dialer, MemoryTokens(code), service.local_url, nickname)

    async def _host(self, transport: Transport) -> LocalServer:
        hosted = HostedServer(
            self._reactor,
            HOSTING_OPTIONS,
            changed=lambda reach: self.on_reach(reach),
            lost=lambda: self.on_lost(hosted_log(default_database())),
        )
        self._stop_server = hosted.stop
        try:
            await hosted.start()
        except DialError as error:
            raise ClientError.of(error) from None
        self._hosted = hosted
        return LocalServer(
            make_dialer(self._reactor, f"127.0.0.1:{hosted.ports[transport]}", transport),
        )
