"""The phase of those who are signed in and at no table, or at that of a finished match."""

from collections.abc import Sequence

from attrs import asdict
from twisted.internet.defer import Deferred
from zope.interface import implementer

from mesos.protocol import commands
from mesos.protocol.message import Command
from mesos.protocol.reasons import Reason
from mesos.protocol.text import printable
from mesos.protocol.updates import RematchOffered
from mesos.protocol.values import Level, OnlinePlayer, TableSettings
from mesos.server.chat import line_of
from mesos.server.context import ServerContext
from mesos.server.lobby.controller import Lobby
from mesos.server.mailbox import Done, until
from mesos.server.match.controller import Match
from mesos.server.session import IController, Request, Session
from mesos.server.stored import HeldSeat, unawaited
from mesos.server.tables.finished import FinishedTable
from mesos.server.tables.registry import Tables, can_be_watched_unattended

TakesASeat = commands.CreateLobby | commands.JoinLobby | commands.QuickMatch | commands.Rematch


@implementer(IController)
class PreLobby:
    table = None

    def __init__(self, context: ServerContext, tables: Tables) -> None:
        self._context = context
        self._tables = tables

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        if isinstance(command, TakesASeat):
            return Deferred.fromCoroutine(self._take_a_seat(session, command, request))
        finished = self._tables.finished(session.key)
        match command:
            case commands.ListLobbies():
                request.answer(self._tables.list.subscribe(session))
            case commands.Watch(match=match_id):
                return Deferred.fromCoroutine(self._watch(session, match_id, request))
            case commands.DeclineRematch(lobby=code):
                return Deferred.fromCoroutine(self._decline(session, code))
            case commands.Say() if finished:
                finished.say(line_of(session, command, self._context.date()))
            case commands.LeaveMatch() if finished:
                finished.leave(session.key)
            case _:
                raise Reason.NOT_AT_A_TABLE.refusal()
        return None

    def resume(self, session: Session) -> None:
        self._tables.list.unsubscribe(session)
        if finished := self._tables.finished(session.key):
            finished.show(session)
        else:
            unawaited(Deferred.fromCoroutine(self._show_offer(session)))

    def looked(self, session: Session) -> None:
        if finished := self._tables.finished(session.key):
            finished.announce()

    def require_free_to_go(self) -> None:
        """There is no seat here."""

    def left(self, session: Session) -> None:
        self._tables.list.unsubscribe(session)
        if finished := self._tables.finished(session.key):
            dropped = session.ended and not session.signed_out
            if dropped or session.controller is finished.rematch:
                finished.announce()
            else:
                finished.leave(session.key)

    def describe(self, session: Session) -> OnlinePlayer:
        return OnlinePlayer(nickname=session.nickname, doing="idle", bot=session.program)

    async def _watch(self, session: Session, match_id: int, request: Request) -> None:
        match = await self._tables.load_match(match_id, only_if=can_be_watched_unattended)
        if not isinstance(match, Match):
            raise Reason.NO_PUBLIC_MATCH.refusal(match=match_id)
        try:
            if match.settings.private:
                raise Reason.NO_PUBLIC_MATCH.refusal(match=match_id)
            if not request.connection.closed:  # It may have closed while the match was loaded.
                match.watch(session, request)
        finally:
            match.wake()

    async def _take_a_seat(self, session: Session, command: TakesASeat, request: Request) -> None:
        asks_for_rematch = isinstance(command, commands.Rematch)
        seats = await self._context.store.seats(session.key)
        offers = await self._tables.offers.open_to(session.key) if asks_for_rematch else []
        if not session.in_pre_lobby or self._tables.stopped:
            raise Reason.IN_A_LOBBY.refusal()
        bots: Sequence[Level] = ()
        lobby = None
        if isinstance(command, commands.JoinLobby):
            lobby = self._find_lobby(session, command.lobby, seats)
        elif offers and not self._tables.finished(session.key):
            lobby = offers[0]
        elif asks_for_rematch:
            lobby = self._finished(session).rematch
        limit = self._context.config.limits.seats
        if len(seats) >= limit and not (lobby and lobby.has_member(session.key)):
            raise Reason.TOO_MANY_SEATS.refusal(limit=limit)
        if isinstance(command, commands.CreateLobby):
            lobby = self._tables.new_lobby(session, TableSettings(**asdict(command)))
        elif isinstance(command, commands.QuickMatch):
            lobby = self._tables.quick_lobby(session, command.players)
        elif lobby is None:
            finished = self._finished(session)
            lobby = self._tables.new_lobby(session, finished.settings, rematch_of=finished)
            bots = finished.bots
        try:
            await until(lobby.join(session, request, bots))
        finally:
            if not lobby.state.members:
                lobby.close()

    async def _decline(self, session: Session, code: str) -> None:
        offers = await self._tables.offers.open_to(session.key)
        if (finished := self._tables.finished(session.key)) and finished.rematch:
            offers.append(finished.rematch)
        lobby = next((lobby for lobby in offers if lobby.code == code.strip().upper()), None)
        if lobby is None:
            raise Reason.NO_SUCH_OFFER.refusal()
        await until(lobby.decline(session))

    async def _show_offer(self, session: Session) -> None:
        offers = await self._tables.offers.open_to(session.key)
        if offers and session.in_pre_lobby:
            offers[0].chat.show(session)
            session.send(RematchOffered(nickname=offers[0].host, lobby=offers[0].code))

    def _finished(self, session: Session) -> FinishedTable:
        finished = self._tables.finished(session.key)
        if finished is None:
            raise Reason.NO_REMATCH.refusal()
        return finished

    def _find_lobby(self, session: Session, typed: str, seats: Sequence[HeldSeat]) -> Lobby:
        code = "".join(typed.split()).upper()
        lobby, address = self._tables.lobby(code), session.connection.limits.address
        if lobby and lobby.has_member(session.key):
            return lobby
        # A stored match's code may since have been given to a stranger's lobby.
        for seat in seats:
            if seat.code == code and seat.match is not None:
                raise Reason.ALREADY_PLAYING.refusal(match=seat.match)
        if lobby and lobby.public:
            return lobby
        # Past the limit a right guess is refused too, or guessing would be no slower.
        if address and address.wrong_codes.empty:
            raise Reason.TOO_MANY_WRONG_CODES.refusal()
        if lobby:
            return lobby
        if self._tables.match_access(code):
            raise Reason.TABLE_STARTED.refusal()
        if address:
            address.wrong_codes.take()
        raise Reason.NO_SUCH_TABLE.refusal(code=printable(code[:20]))
