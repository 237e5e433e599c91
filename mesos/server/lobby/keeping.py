"""How a lobby keeps its members' seats: for a short while in memory, or for days in the store."""

from collections.abc import Callable

from twisted.internet.defer import Deferred, succeed
from zope.interface import Interface, implementer

from mesos.protocol.updates import Chat
from mesos.server.context import ServerContext
from mesos.server.stored import StoredLobby, unawaited
from mesos.server.timer import Timer


class IKeeping(Interface):
    def save(lobby: StoredLobby) -> Deferred[None]:
        """Fires once a change will last for as long as the lobby does."""

    def delete() -> Deferred[None]:
        """Fires once nothing would bring the lobby back."""

    def add_chat(line: Chat) -> None:
        """Keep a line of chat."""

    def arrived(key: str) -> None:
        """A member is in the lobby."""

    def went_away(key: str, signed_out: bool) -> None:
        """A member's session has ended, or has gone elsewhere."""

    def forget(key: str) -> None:
        """A player is no longer a member."""

    def stop() -> None:
        """Stop all timers."""


@implementer(IKeeping)
class LiveKeeping:
    """Keeps a dropped member's seat and nickname for the grace, and then calls `unseat`."""

    def __init__(self, context: ServerContext, code: str, unseat: Callable[[str], None]) -> None:
        self._context = context
        self._code = code
        self._unseat = unseat
        self._grace: dict[str, Timer] = {}

    def save(self, lobby: StoredLobby) -> Deferred[None]:
        return succeed(None)

    def delete(self) -> Deferred[None]:
        return succeed(None)

    def add_chat(self, line: Chat) -> None:
        """The lobby's own memory is enough."""

    def arrived(self, key: str) -> None:
        self.forget(key)

    def went_away(self, key: str, signed_out: bool) -> None:
        self._context.sessions.hold(key, self._code)
        self._grace[key] = self._context.countdown(lambda: self._unseat(key))
        self._grace[key].start(0 if signed_out else self._context.config.grace)

    def forget(self, key: str) -> None:
        if timer := self._grace.pop(key, None):
            timer.stop()
            self._context.sessions.let_go(key, self._code)

    def stop(self) -> None:
        for key in list(self._grace):
            self.forget(key)


@implementer(IKeeping)
class PatientKeeping:
    """Keeps the lobby in the store, where its seats keep their nicknames too."""

    def __init__(self, context: ServerContext, code: str) -> None:
        self._context = context
        self._store = context.store
        self._code = code

    def save(self, lobby: StoredLobby) -> Deferred[None]:
        return self._store.save_lobby(lobby)

    def delete(self) -> Deferred[None]:
        return self._store.delete_lobby(self._code)

    def add_chat(self, line: Chat) -> None:
        unawaited(self._store.add_chat(self._code, line))

    def arrived(self, key: str) -> None:
        """Whoever brings a member here has stored that this is their last table."""

    def went_away(self, key: str, signed_out: bool) -> None:
        """The seat waits."""

    def forget(self, key: str) -> None:
        self._context.sessions.release(key)

    def stop(self) -> None:
        """It has no timers."""
