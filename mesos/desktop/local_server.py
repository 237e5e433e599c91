"""A server inside a client's process: a private one for practice, or one for friends."""

from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.python.lockfile import FilesystemLock, isLocked
from zope.interface import implementer

from mesos.client.interfaces import IHosting, LocalServer
from mesos.client.link.connection import ClientErrorCode
from mesos.desktop.files import data_folder, read_json, write_json
from mesos.desktop.preferences import Transport
from mesos.desktop.tokens import Tokens
from mesos.presentation.words.basics import listed
from mesos.protocol.errors import Code, Refusal
from mesos.server.stored import StoreError
from mesos.transports.dialing.dialer import make_dialer

if TYPE_CHECKING:
    from mesos.hosting.service import MesosService


@frozen
class _Unfinished:
    nickname: str
    match: int


@frozen
class _Slot:
    """One practice database. Each `mesos play` that runs at the same time takes another."""

    database: Path

    @property
    def note(self) -> Path:
        return self.database.with_suffix(".unfinished")

    @property
    def lock_name(self) -> str:
        return str(self.database.with_suffix(".playing"))

    def unfinished(self) -> _Unfinished | None:
        return read_json(self.note, _Unfinished)


@implementer(IHosting)
class Hosting:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._folder = data_folder() / "practice"
        self._service: MesosService | None = None
        self._slot: _Slot | None = None
        self._lock: FilesystemLock | None = None

    def practice(self, transport: Transport, nickname: str, resume: bool) -> Deferred[LocalServer]:
        return Deferred.fromCoroutine(self._practice(transport, nickname, resume))

    def host(self, transport: Transport) -> Deferred[LocalServer]:
        return Deferred.fromCoroutine(self._host(transport))

    def unfinished_practice(self) -> str | None:
        games = filter(None, (slot.unfinished() for slot in self._resumable()))
        return next((game.nickname for game in games), None)

    def mark_practice(self, unfinished: tuple[str, int] | None) -> None:
        with suppress(OSError):  # The game itself is in the database, and loses nothing.
            if self._slot and unfinished:
                write_json(self._slot.note, _Unfinished(*unfinished))
            elif self._slot:
                self._slot.note.unlink()

    def stop(self) -> Deferred[None]:
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        service, lock = self._service, self._lock
        self._service = self._lock = self._slot = None
        if service:
            await service.stopService()
        if lock:
            with suppress(OSError):
                lock.unlock()

    async def _practice(self, transport: Transport, nickname: str, resume: bool) -> LocalServer:
        slot = self._take_slot()
        ports = {"tcp": None, "pb": None, transport: "0"}
        service = await self._start(database=slot.database, **ports)
        try:
            if not resume and (game := slot.unfinished()):
                await service.server.close_match(game.match)
            # The database is this user's own, so a lost token must not lock them out of it.
            await service.server.free_nickname(nickname)
        except StoreError as error:
            raise Refusal(Code.STORAGE_FAILED, str(error)) from None
        dialer = make_dialer(self._reactor, service.local_address(transport), transport)
        return LocalServer(dialer, tokens=Tokens(self._folder / "tokens"))

    async def _host(self, transport: Transport) -> LocalServer:
        service = await self._start(public=True)
        addresses = listed(service.addresses_to_share(), "or")
        return LocalServer(
            make_dialer(self._reactor, service.local_address(transport), transport),
            (
                f"Friends join at {addresses}." if addresses else "This machine is on no network.",
                "The server stops when you leave. Unfinished matches are kept.",
            ),
        )

    async def _start(self, **settings: Any) -> "MesosService":
        # Imported here: joining another's server needs none of it.
        from mesos.hosting.service import MesosService
        from mesos.hosting.settings import HostingError, HostSettings

        service = MesosService(self._reactor, HostSettings(**settings))
        try:
            service.startService()
        except HostingError as error:
            await self._stop()
            raise Refusal(ClientErrorCode.UNREACHABLE, str(error)) from None
        self._service = service
        return service

    def _resumable(self) -> list[_Slot]:
        """Those with an unfinished game that no other process is playing."""
        slots = (
            _Slot(note.with_suffix(".db")) for note in sorted(self._folder.glob("*.unfinished"))
        )
        with suppress(OSError):
            return [slot for slot in slots if slot == self._slot or not isLocked(slot.lock_name)]
        return []

    def _take_slot(self) -> _Slot:
        numbered = (_Slot(self._folder / f"{number}.db") for number in count(1))
        slots = chain(self._resumable(), numbered)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            while True:
                slot = next(slots)
                lock = FilesystemLock(slot.lock_name)
                if lock.lock():
                    self._slot, self._lock = slot, lock
                    return slot
        except OSError as error:
            problem = f"Cannot keep games in {self._folder}: {error.strerror}."
            raise Refusal(ClientErrorCode.FILE, problem) from None
