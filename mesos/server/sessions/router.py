"""Hands each command to the controller of its session's phase."""

from mesos.protocol import commands
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command, Ping, Pong
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.sessions.queries import Query, answer_query
from mesos.server.sessions.session import Request
from mesos.server.sessions.sign_in import SignIn

_OPENS_A_TABLE = (commands.CreateLobby, commands.QuickMatch, commands.Rematch)


class Router:
    def __init__(self, context: ServerContext) -> None:
        self._context = context
        self._sign_in = SignIn(context)

    def route(self, command: Command, request: Request) -> Done:
        session, address_limits = request.connection.session, request.connection.address_limits
        if session is not None and isinstance(command, commands.Move):
            return session.controller.handle(session, command, request)
        if isinstance(command, Ping | Pong):
            if isinstance(command, Ping):
                request.answer(Pong())
            return None
        if address_limits is not None:
            address_limits.requests.spend("requests")
            if isinstance(command, _OPENS_A_TABLE):
                address_limits.new_tables.spend("new tables")
        if isinstance(command, commands.Authenticate):
            if session is not None:
                raise Refusal(Code.WRONG_PHASE, f"You are signed in as {session.nickname}.")
            return self._sign_in.handle(command, request)
        if session is None:
            raise Refusal(Code.WRONG_PHASE, "Sign in first, with AUTHENTICATE.")
        if isinstance(command, commands.Logout):
            self._context.sessions.end(session)
            return None
        if isinstance(command, Query):
            return answer_query(self._context, session, command, request)
        return session.controller.handle(session, command, request)
