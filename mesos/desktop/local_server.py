"""A server on the player's own machine: a private one for practice, or one for friends."""

from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred
from zope.interface import implementer

from mesos.client.faults import ClientError
from mesos.desktop.files import data_folder
from mesos.desktop.hosted_server import HostedServer
from mesos.desktop.interfaces import IHosting, LocalServer
from mesos.desktop.practice_slots import PracticeSlots, Unfinished
from mesos.desktop.preferences import Transport
from mesos.desktop.tokens import Tokens
from mesos.hosting.reach import Reach
from mesos.presentation.words.basics import listed
from mesos.protocol.link_faults import DialError, LinkFault
from mesos.server.stored import StoreError
from mesos.transports.dialing.dialer import make_dialer

HOSTING_OPTIONS = ["--public"]


@implementer(IHosting)
class Hosting:
    """Runs one server at a time."""

    def __init__(self, reactor: Any) -> None:
        self.on_reach: Callable[[Reach], object] = lambda reach: None
        """Hears when the way to the friends' server changes."""
        self._reactor = reactor
        self._slots = PracticeSlots(data_folder() / "practice")
        self._hosted: HostedServer | None = None
        self._stop_server: Callable[[], Deferred[None]] | None = None

    @property
    def reach(self) -> Reach | None:
        """What to tell friends, while hosting for them."""
        return self._hosted.reach if self._hosted else None

    def practice(self, transport: Transport, nickname: str, resume: bool) -> Deferred[LocalServer]:
        return Deferred.fromCoroutine(self._practice(transport, nickname, resume))

    def host(self, transport: Transport) -> Deferred[LocalServer]:
        return Deferred.fromCoroutine(self._host(transport))

    def open_tunnel(self) -> None:
        """Let in friends from other networks. `on_reach` hears how it goes."""
        if self._hosted:
            self._hosted.open_tunnel()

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

        folder = self._slots.folder
        try:
            slot = self._slots.take()
        except OSError as error:
            fault = LinkFault.CANNOT_KEEP_GAMES
            raise ClientError.of(
                DialError(fault, path=str(folder), cause=str(error.strerror))
            ) from None
        ports: dict[str, Any] = {"tcp": None, "pb": None, transport: "0"}
        service = MesosService(self._reactor, HostSettings(database=slot.database, **ports))
        self._stop_server = service.stopService
        try:
            service.startService()
            if not resume and (game := slot.unfinished()):
                await service.server.close_match(game.match)
            # The database is this user's own, so a lost token must not lock them out of it.
            await service.server.free_nickname(nickname)
        except (HostingError, StoreError) as error:
            await self._stop()
            raise ClientError.of(DialError(LinkFault.CANNOT_HOST, cause=str(error))) from None
        dialer = make_dialer(self._reactor, service.local_address(transport), transport)
        return LocalServer(dialer, tokens=Tokens(folder / "tokens"))

    async def _host(self, transport: Transport) -> LocalServer:
        hosted = HostedServer(self._reactor, HOSTING_OPTIONS, lambda reach: self.on_reach(reach))
        self._stop_server = hosted.stop
        try:
            await hosted.start()
        except DialError as error:
            raise ClientError.of(error) from None
        self._hosted = hosted
        addresses = listed(hosted.reach.addresses, "or")
        return LocalServer(
            make_dialer(self._reactor, f"127.0.0.1:{hosted.ports[transport]}", transport),
            (
                f"Friends join at {addresses}." if addresses else "This machine is on no network.",
                "The server stops when you leave. Unfinished matches are kept.",
            ),
        )
