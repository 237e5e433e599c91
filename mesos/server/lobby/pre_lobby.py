"""The phase of those who are signed in and at no table."""

from attrs import asdict
from zope.interface import implementer

from mesos.protocol import commands
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command
from mesos.protocol.updates import RematchOffered
from mesos.protocol.values import OnlinePlayer, TableSettings
from mesos.server.context import ServerContext
from mesos.server.lobby.controller import Lobby
from mesos.server.lobby.quick_lobby import QuickLobby
from mesos.server.mailbox import Done
from mesos.server.sessions.session import IController, Request, Session


@implementer(IController)
class PreLobby:
    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._quick: dict[int, list[Lobby]] = {}

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        context = self._context
        match command:
            case commands.ListLobbies():
                request.answer(context.table_list.subscribe(session))
                return None
            case commands.CreateLobby():
                Lobby(context, session, TableSettings(**asdict(command))).join(session, request)
            case commands.JoinLobby(lobby=code):
                self._find_lobby(code).join(session, request)
            case commands.QuickMatch(players=players):
                self._quick_lobby(session, players).join(session, request)
            case commands.Rematch():
                self._rematch(session, request)
            case commands.Watch(match=match_id):
                match = context.matches.get(match_id)
                if match is None or match.settings.private:
                    raise Refusal(Code.NOT_FOUND, f"No public match {match_id} is being played.")
                match.watch(session, request)
            case _:
                raise Refusal(Code.WRONG_PHASE, "You are not at a table.")
        context.table_list.unsubscribe(session)
        return None

    def resume(self, session: Session) -> None:
        self._context.table_list.unsubscribe(session)

    def leave(self, session: Session) -> None:
        self._context.table_list.unsubscribe(session)

    def describe(self, session: Session) -> OnlinePlayer:
        return OnlinePlayer(nickname=session.nickname, doing="idle", bot=session.program)

    def _find_lobby(self, typed: str) -> Lobby:
        code = "".join(typed.split()).upper()
        if lobby := self._context.lobbies.get(code):
            return lobby
        if code in self._context.codes:
            raise Refusal(Code.LOBBY_FULL, "That table has started playing.")
        raise Refusal(Code.NOT_FOUND, f"There is no table with the code {code[:20]!r}.")

    def _quick_lobby(self, session: Session, players: int) -> Lobby:
        lobbies = [lobby for lobby in self._quick.get(players, ()) if not lobby.closed]
        self._quick[players] = lobbies
        for lobby in lobbies:
            if lobby.has_room:
                return lobby
        lobbies.append(QuickLobby(self._context, session, players))
        return lobbies[-1]

    def _rematch(self, session: Session, request: Request) -> None:
        rematch = session.rematch
        if rematch is None:
            problem = "No match of yours has ended since you signed in. Ask for the table's code."
            raise Refusal(Code.NOT_FOUND, problem)
        if rematch.lobby is not None and not rematch.lobby.closed:
            rematch.lobby.join(session, request)
            return
        # Unlisted, so that no stranger takes a seat that is meant for the others.
        rematch.lobby = Lobby(self._context, session, rematch.settings, rematch.bots, listed=False)
        rematch.lobby.join(session, request)
        for other in filter(None, map(self._context.sessions.get, rematch.keys)):
            if other.rematch is rematch and other.controller is self:
                other.send(RematchOffered(nickname=session.nickname, lobby=rematch.lobby.code))
