"""Who decides in a lobby: its host, or in a quick match nobody."""

from collections.abc import Callable
from math import ceil

from zope.interface import Attribute, Interface, implementer

from mesos.protocol.reasons import Reason
from mesos.server.context import ServerContext
from mesos.server.lobby import roster
from mesos.server.session import Session
from mesos.server.stored import StoredLobby
from mesos.server.timer import Timer


class ILobbyRules(Interface):
    """Each `require` raises `Refusal` if a session may not do that."""

    quick: bool = Attribute("Whether the match starts by itself once all its seats are taken.")
    bots_offered: bool = Attribute("Whether a quick match has waited long enough for people.")

    def require_may_sit(lobby: StoredLobby, session: Session) -> None:
        """Take a seat."""

    def require_may_arrange(lobby: StoredLobby, session: Session) -> None:
        """Change the settings, add a bot, or remove a member."""

    def require_may_stop_waiting(lobby: StoredLobby, session: Session) -> None:
        """Fill the free seats with bots, or start with them empty."""

    def stop() -> None:
        """Stop all timers."""


MakeRules = Callable[[ServerContext, Callable[[], None]], ILobbyRules]
"""Given a function to call when `bots_offered` changes."""


@implementer(ILobbyRules)
class HostRules:
    quick = bots_offered = False

    def __init__(self, context: ServerContext, changed: Callable[[], None]) -> None:
        pass

    def require_may_sit(self, lobby: StoredLobby, session: Session) -> None:
        """Anyone may."""

    def require_may_arrange(self, lobby: StoredLobby, session: Session) -> None:
        host = roster.host(lobby)
        if host is not None and host.seat.key != session.key:
            raise Reason.NOT_HOST.refusal(player=host.nickname)

    def require_may_stop_waiting(self, lobby: StoredLobby, session: Session) -> None:
        self.require_may_arrange(lobby, session)

    def stop(self) -> None:
        """It has no timers."""


@implementer(ILobbyRules)
class QuickRules:
    quick = True

    def __init__(self, context: ServerContext, changed: Callable[[], None]) -> None:
        self._wait = Timer(context.clock, changed)
        self._wait.start(context.config.quick_wait)

    @property
    def bots_offered(self) -> bool:
        return not self._wait.running

    def require_may_sit(self, lobby: StoredLobby, session: Session) -> None:
        if session.program != lobby.for_programs:
            raise Reason.QUICK_TABLE_MIXED.refusal()

    def require_may_arrange(self, lobby: StoredLobby, session: Session) -> None:
        raise Reason.QUICK_TABLE_FIXED.refusal()

    def require_may_stop_waiting(self, lobby: StoredLobby, session: Session) -> None:
        if left := self._wait.left:
            raise Reason.QUICK_TABLE_WAITS.refusal(seconds=ceil(left))

    def stop(self) -> None:
        self._wait.stop()
