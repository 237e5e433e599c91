"""The phase of a match's spectators. They hear the players, who do not hear them."""

from collections.abc import Callable
from itertools import islice

from attrs import evolve
from zope.interface import implementer

from mesos.protocol import commands
from mesos.protocol.message import Command, Update
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import Watchers
from mesos.protocol.values import OnlinePlayer
from mesos.server.chat import line_of
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.session import IController, Request, Session, broadcast
from mesos.server.timer import Throttle

NAMED_WATCHERS = 20


@implementer(IController)
class Spectators:
    table = None

    def __init__(
        self,
        context: ServerContext,
        match: IController,
        tell_table: Callable[[Update], None],
        emptied: Callable[[], None],
    ) -> None:
        self._context = context
        self._match = match
        self._emptied = emptied
        self._publication = Throttle(
            context.clock, context.config.list_interval, lambda: tell_table(self.watchers())
        )
        self.sessions: dict[Session, None] = {}
        """In order of arrival."""

    def admit(self, session: Session) -> None:
        if len(self.sessions) >= self._context.config.limits.spectators:
            raise Reason.NO_ROOM_FOR_SPECTATOR.refusal()
        session.move_to(self)
        self.sessions[session] = None
        self._publication.request()

    def watchers(self) -> Watchers:
        named = islice(self.sessions, NAMED_WATCHERS)
        return Watchers(nicknames=tuple(s.nickname for s in named), total=len(self.sessions))

    def close(self) -> None:
        sessions, self.sessions = self.sessions, {}
        self._publication.stop()
        for session in sessions:
            session.move_to_pre_lobby()

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        match command:
            case commands.Unwatch():
                session.move_to_pre_lobby()
            case commands.Say():
                line = line_of(session, command, self._context.date(), spectator=True)
                broadcast(line, self.sessions)
            case _:
                raise Reason.WATCHING.refusal()
        return None

    def resume(self, session: Session) -> None:
        session.move_to_pre_lobby()

    def looked(self, session: Session) -> None:
        """Nobody waits for a spectator."""

    def require_free_to_go(self) -> None:
        """A spectator has no seat to lose."""

    def left(self, session: Session) -> None:
        if session in self.sessions:
            del self.sessions[session]
            self._publication.request()
            if not self.sessions:
                self._emptied()

    def describe(self, session: Session) -> OnlinePlayer:
        return evolve(self._match.describe(session), doing="watching")
