"""What `mesos admin` changes. Each action is the same on a running and on a stopped server."""

from collections.abc import Awaitable
from pathlib import Path
from random import SystemRandom
from typing import Any

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.task import Clock
from zope.interface import implementer

from mesos.hosting.admin_client import AdminError
from mesos.hosting.invitations import invitation_key
from mesos.protocol.errors import Refusal
from mesos.protocol.reasons import Reason
from mesos.protocol.text import MAX_CHAT, check_new_nickname, clean_nickname, nickname_key
from mesos.protocol.updates import Error, Replaced, Shutdown
from mesos.protocol.values import Level
from mesos.rules import Position
from mesos.server.config import Config
from mesos.server.interfaces import IMoveChooser
from mesos.server.server import Server
from mesos.server.stored import StoreError
from mesos.storage import names, voiding
from mesos.storage.stopped import with_store
from mesos.storage.store import SqliteStore


class AdminActions:
    """Carries out the commands, one at a time."""

    def __init__(self, server: Server, store: SqliteStore) -> None:
        self._server = server
        self._store = store
        self._one_at_a_time = DeferredLock()

    async def carry_out(self, command: object, arguments: object) -> Any:
        """Gives a result for JSON, or raises `AdminError`."""
        try:
            async with self._one_at_a_time:
                return await self._action(command, arguments)
        except Refusal as refusal:
            raise AdminError(refusal.message) from None
        except StoreError as error:
            raise AdminError(str(error)) from None

    def _action(self, command: object, arguments: object) -> Awaitable[Any]:
        match command, arguments:
            case "backup", [str(path)]:
                return self._store.backup(Path(path))
            case "announce", [str(text)]:
                return self._announce(text)
            case "invite", [bool(revoke)]:
                return invitation_key(self._store, revoke)
            case "free-nickname", [str(nickname)]:
                return self._free_nickname(nickname)
            case "ban", [str(nickname)]:
                return self._ban(clean_nickname(nickname))
            case "unban", [str(nickname)]:
                return self._store.call(names.unban, nickname)
            case "rename", [str(old), str(new)]:
                return self._rename(old, clean_nickname(new))
            case "delete-player", [str(nickname)]:
                return self._delete_player(nickname)
            case "close-match", [int(match)]:
                return self._close_match(match)
            case "void-match", [int(match)]:
                return voiding.void_match(self._store, match)
        raise AdminError("The server does not know that request. Is it another version?")

    async def _announce(self, text: str) -> int:
        try:
            return self._server.announce(text)
        except Refusal:
            raise AdminError(f"An announcement has 1 to {MAX_CHAT} characters.") from None

    async def _free_nickname(self, nickname: str) -> dict[str, str]:
        account = await self._store.find_account(nickname_key(nickname))
        code = await self._server.recover_nickname(nickname)
        if account is None or code is None:
            raise AdminError(f"Nobody holds the nickname {nickname!r}.")
        return {"nickname": account.nickname, "code": code}

    async def _ban(self, nickname: str) -> None:
        await self._store.call(names.ban, nickname)
        self._server.disconnect(nickname, Error.of(Reason.BANNED.refusal()))
        await self._server.evict(nickname)

    async def _rename(self, old: str, new: str) -> None:
        def renamed(old: str, new: str) -> None:
            # SHUTDOWN, so that their client signs in again and learns its new name.
            self._server.forget_nickname(old, new, Shutdown(renamed=True))

        check_new_nickname(new)
        await names.rename(self._store, old, new, renamed)

    async def _delete_player(self, nickname: str) -> None:
        def deleted(old: str, new: str) -> None:
            # REPLACED, so that their client does not come straight back and take the name again.
            self._server.forget_nickname(old, new, Replaced(by_host="deleted"))

        # Through the server first, so that those at the player's tables are told.
        for seat in await self._store.seats(nickname_key(nickname)):
            if seat.match is not None:
                await self._server.close_match(seat.match)
        if not await names.delete(self._store, nickname, deleted):
            raise AdminError(f"The nickname {nickname!r} is nowhere in the database.")

    async def _close_match(self, match: int) -> None:
        if not await self._server.close_match(match):
            raise AdminError(f"There is no unfinished match {match}.")


def carry_out_offline(database: Path, command: str, arguments: list[Any]) -> Any:
    """With a server that is never started, so that nobody can connect and no time passes."""
    if not database.exists():
        raise AdminError(
            f"There is no database at {database}. If it is elsewhere, give --database."
        )

    async def carry_out(store: SqliteStore) -> Any:
        server = Server(
            clock=Clock(), store=store, chooser=_NoBots(), random=SystemRandom(), config=Config()
        )
        return await AdminActions(server, store).carry_out(command, arguments)

    try:
        return with_store(database, carry_out)
    except StoreError as error:
        raise AdminError(str(error)) from None


@implementer(IMoveChooser)
class _NoBots:
    def choose(self, position: Position, level: Level, sponsor: str = "") -> Deferred[str]:
        """Never fires. The move is made when the server next runs."""
        return Deferred()
