"""Hands each command to the controller of its session's phase, unless it is good in any phase."""

from twisted.internet.defer import Deferred

from mesos.protocol import commands
from mesos.protocol.message import Command, Ping, Pong
from mesos.protocol.reasons import Reason
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.rate_limits import ConnectionLimits
from mesos.server.session import Request, Session
from mesos.server.sessions.accounts import AccountCommand, Accounts
from mesos.server.sessions.queries import Query, answer_query
from mesos.server.sessions.sign_in import SignIn
from mesos.server.tables.seats import Seats

_OpensATable = commands.CreateLobby | commands.QuickMatch | commands.Rematch
_ReplaysAMatch = commands.Watch | commands.OpenMatch | commands.GetRecap | commands.Retry
Costly = _ReplaysAMatch | commands.ListLobbies | commands.ListPlayers | commands.Looking
"""Each of these can take the server as long as several moves."""


class Router:
    def __init__(
        self, context: ServerContext, sign_in: SignIn, accounts: Accounts, seats: Seats
    ) -> None:
        self._context = context
        self._sign_in = sign_in
        self._accounts = accounts
        self._seats = seats

    def route(self, command: Command, request: Request) -> Done:
        connection = request.connection
        session = connection.session
        if session is not None and isinstance(command, commands.Move):
            return session.controller.handle(session, command, request)
        if isinstance(command, Ping | Pong):
            if not connection.limits.heartbeats.take():
                connection.hang_up(Reason.TOO_MANY_HEARTBEATS.refusal())
            elif isinstance(command, Ping):
                request.answer(Pong())
            return None
        _spend(connection.limits, command)
        if isinstance(command, commands.Authenticate):
            if session is not None:
                raise Reason.ALREADY_SIGNED_IN.refusal(player=session.nickname)
            return self._sign_in.handle(command, request)
        if session is None:
            raise Reason.NOT_SIGNED_IN.refusal()
        return self._route_signed_in(session, command, request)

    def _route_signed_in(self, session: Session, command: Command, request: Request) -> Done:
        if isinstance(command, Query):
            return answer_query(self._context, session, command, request)
        if isinstance(command, AccountCommand):
            return Deferred.fromCoroutine(self._accounts.handle(session, command, request))
        match command:
            case commands.Logout():
                session.signed_out = True
                self._context.sessions.end(session)
            case commands.Looking(looking=looking):
                if looking or session.looking:  # "Looking" again may end a stand-in or idleness.
                    session.looking = looking
                    session.controller.looked(session)
            case commands.ListSeats():
                return Deferred.fromCoroutine(self._seats.list_seats(session, request))
            case commands.OpenMatch(match=match_id):
                return Deferred.fromCoroutine(self._seats.open_match(session, match_id))
            case commands.Retry():
                return Deferred.fromCoroutine(self._seats.retry(session, command))
            case _:
                return session.controller.handle(session, command, request)
        return None


def _spend(limits: ConnectionLimits, command: Command) -> None:
    if limits.address is not None:
        limits.address.requests.spend(Reason.TOO_MANY_REQUESTS)
        if isinstance(command, _OpensATable | commands.Retry):
            limits.address.new_tables.spend(Reason.TOO_MANY_TABLES)
    if isinstance(command, Costly):
        limits.costly.spend(Reason.TOO_MANY_REQUESTS)
