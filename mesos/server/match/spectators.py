"""The phase of a match's spectators. They hear the players, who do not hear them."""

from collections.abc import Callable

from attrs import evolve
from zope.interface import implementer

from mesos.protocol import commands
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command
from mesos.protocol.values import OnlinePlayer
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.sessions.session import IController, Request, Session, broadcast


@implementer(IController)
class Spectators:
    def __init__(
        self, context: ServerContext, match: IController, emptied: Callable[[], None]
    ) -> None:
        self._context = context
        self._match = match
        self._emptied = emptied
        self.spectators: set[Session] = set()

    def admit(self, session: Session) -> None:
        if len(self.spectators) >= self._context.config.limits.spectators:
            raise Refusal(Code.SERVER_FULL, "That match has no room for another spectator.")
        self.spectators.add(session)
        session.controller = self

    def clear(self) -> None:
        for session in self.spectators:
            session.controller = self._context.prelobby
        self.spectators.clear()

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        match command:
            case commands.Unwatch():
                self.leave(session)
            case commands.Say():
                broadcast(session.chat(command, spectator=True), self.spectators)
            case _:
                raise Refusal(Code.WRONG_PHASE, "You are watching a match.")
        return None

    def resume(self, session: Session) -> None:
        self.leave(session)

    def leave(self, session: Session) -> None:
        self.spectators.remove(session)
        session.controller = self._context.prelobby
        if not self.spectators:
            self._emptied()

    def describe(self, session: Session) -> OnlinePlayer:
        return evolve(self._match.describe(session), doing="watching")
