"""Hands each command to the controller of its session's phase."""

from mesos.protocol import commands
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command, Ping, Pong
from mesos.server.mailbox import Done
from mesos.server.queries import Query, answer_query
from mesos.server.session import Request
from mesos.server.sign_in import SignIn
from mesos.server.venue import Venue

_OPENS_A_TABLE = (commands.CreateLobby, commands.QuickMatch, commands.Rematch)


class Router:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._sign_in = SignIn(venue)

    def route(self, command: Command, request: Request) -> Done:
        session, origin = request.connection.session, request.connection.origin
        if session is not None and isinstance(command, commands.Move):
            return session.controller.handle(session, command, request)
        if isinstance(command, Ping | Pong):
            if isinstance(command, Ping):
                request.answer(Pong())
            return None
        if origin is not None:
            origin.requests.spend("requests")
            if isinstance(command, _OPENS_A_TABLE):
                origin.new_tables.spend("new tables")
        if isinstance(command, commands.Authenticate):
            if session is not None:
                raise Refusal(Code.WRONG_PHASE, f"You are signed in as {session.nickname}.")
            return self._sign_in.handle(command, request)
        if session is None:
            raise Refusal(Code.WRONG_PHASE, "Sign in first, with AUTHENTICATE.")
        if isinstance(command, commands.Logout):
            self._venue.sessions.end(session)
            return None
        if isinstance(command, Query):
            return answer_query(self._venue, session, command, request)
        return session.controller.handle(session, command, request)
