"""The phase in which a table gathers.

Changes pass through one mailbox. Its `Seating` makes each, and its rules say who may ask for it.
"""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from attrs import asdict, evolve
from zope.interface import Interface, implementer

from mesos.protocol import commands, updates
from mesos.protocol.message import Command
from mesos.protocol.reasons import Reason
from mesos.protocol.values import Level, OnlinePlayer, Table, TableSettings
from mesos.server.chat import line_of
from mesos.server.context import ServerContext
from mesos.server.lobby import roster
from mesos.server.lobby.dealing import deal_match
from mesos.server.lobby.rules import MakeRules
from mesos.server.lobby.seating import Seating
from mesos.server.mailbox import Done, Mailbox, until
from mesos.server.practice import allows_hints, is_practice
from mesos.server.session import IController, Request, Session, broadcast
from mesos.server.stored import StoredLobby, StoredMatch, StoredMember, TableId, unawaited
from mesos.server.timer import Timer


class ILobbyOwner(Interface):
    """Whoever keeps track of the lobbies."""

    def require_room(settings: TableSettings) -> None:
        """Raise `Refusal` if there can be no more lobbies of that pace."""

    def require_bots(count: int) -> None:
        """Raise `Refusal` if the server cannot spare that many more bots."""

    def lobby_changed(lobby: "Lobby") -> None:
        """Its members have just been told of a change."""

    def lobby_chatted(lobby: "Lobby", line: updates.Chat) -> None:
        """Its members have just heard a line."""

    def lobby_closed(lobby: "Lobby") -> None:
        """It has left memory."""

    def begin_match(match: StoredMatch, sessions: Sequence[Session]) -> None:
        """A new match is stored, and these sessions go to it."""


@implementer(IController)
class Lobby:
    def __init__(
        self, context: ServerContext, owner: ILobbyOwner, state: StoredLobby, rules: MakeRules
    ) -> None:
        self._context = context
        self._owner = owner
        self.code = state.code
        self.table: TableId | None = state.code
        self._seating = Seating(context, state, lambda key: self._post(self._grace_ended, key))
        self.chat = self._seating.chat
        self._rules = rules(context, self._announce)
        self._mailbox = Mailbox(self._start_if_due)
        self._retry = Timer(context.clock, self._start_if_due)

    # For its owner

    @property
    def state(self) -> StoredLobby:
        return self._seating.state

    @property
    def closed(self) -> bool:
        return self._seating.closed

    @property
    def has_room(self) -> bool:
        room = roster.free_seats(self.state) > 0 or self._gives_way is not None
        return room and not self._mailbox.busy

    @property
    def public(self) -> bool:
        return self.state.listed and not self.state.settings.private

    @property
    def bots(self) -> int:
        """Those that count against the server's limit: none while the lobby stands empty."""
        return len(roster.bots(self.state)) if self._seating.here else 0

    @property
    def host(self) -> str:
        host = roster.host(self.state)
        return host.nickname if host else ""

    @property
    def sessions(self) -> list[Session]:
        return list(self._seating.here.values())

    def has_member(self, key: str) -> bool:
        return key in roster.players(self.state)

    def was_declined_by(self, key: str) -> bool:
        return any(member.seat.key == key for member in self.state.declined)

    def decline(self, session: Session) -> Done:
        """Note that a player does not want this rematch. They may still change their mind."""
        return self._mailbox.run_async(self._decline, session)

    def listing(self) -> Table:
        return Table(
            lobby=self.code,
            players=self.state.settings.players,
            members=tuple(member.nickname for member in self.state.members),
            quick=self._rules.quick,
            clock=self.state.settings.clock,
            patience=self.state.settings.patience,
        )

    def join(self, session: Session, request: Request, bots: Sequence[Level] = ()) -> Done:
        """Seat a newcomer with any bots that they bring, or take a member back to their seat."""
        return self._mailbox.run_async(self._join, session, request, bots)

    def keeps_seat_for(self, session: Session) -> bool:
        """Whether signing in leads back here. In a quick match no program takes a person's seat."""
        suits = not self._rules.quick or session.program == self.state.for_programs
        return suits and self.has_member(session.key)

    def welcome(self, session: Session, request: Request | None = None) -> None:
        """Bring a member into the lobby."""
        session.move_to(self)
        session.looking = True
        self._seating.arrive(session)
        self._announce(request)
        self.chat.show(session)
        self._start_if_due()

    def say(self, line: updates.Chat) -> None:
        self._seating.say(line)
        self._owner.lobby_chatted(self, line)

    def evict(self, key: str) -> Done:
        """Take a player's seat away, if they have one."""
        return self._mailbox.run_async(self._unseat_player, key)

    def tidy(self) -> None:
        """Call this every hour or so."""
        self._post(self._tidy)

    def close(self) -> None:
        """Leave memory, with no timer running. What was committed stays in the store."""
        for session in self._shut():
            session.move_to_pre_lobby()

    # For its sessions

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        return self._mailbox.run_async(self._carry_out, session, command, request)

    def resume(self, session: Session) -> None:
        self.welcome(session)

    def looked(self, session: Session) -> None:
        self._announce()

    def require_free_to_go(self) -> None:
        if not self._seating.patient:
            raise Reason.IN_A_LOBBY.refusal()

    def left(self, session: Session) -> None:
        if session.key in self._seating.here:
            self._seating.go_away(session)
            self._announce()

    def describe(self, session: Session) -> OnlinePlayer:
        code = self.code if self.public else None
        return OnlinePlayer(
            nickname=session.nickname, doing="waiting", lobby=code, bot=session.program
        )

    # Commands

    async def _join(self, session: Session, request: Request, bots: Sequence[Level]) -> None:
        if self.closed:
            raise Reason.TABLE_STARTED.refusal()
        if not session.in_pre_lobby:
            raise Reason.IN_A_LOBBY.refusal()
        self._rules.require_may_sit(self.state, session)
        if not self.has_member(session.key):
            if dropped := self._gives_way:
                await self._unseat_player(dropped)
            self._owner.require_bots(len(bots))
            await self._seating.adopt(
                roster.with_bots(roster.with_player(self.state, session), bots)
            )
        if self.closed:
            return
        if self._seating.patient:
            unawaited(self._context.store.set_last_table(session.key, self.code))
        if session.in_pre_lobby:
            self.welcome(session, request)
        else:  # They went while their seat was being stored.
            self._announce()

    async def _decline(self, session: Session) -> None:
        if not (self.closed or self.has_member(session.key) or self.was_declined_by(session.key)):
            await self._seating.adopt(roster.declined_by(self.state, session))
            self._announce()

    async def _carry_out(self, session: Session, command: Command, request: Request) -> None:
        if session.ended:
            return
        if session.controller is not self:  # The match began while this waited its turn.
            await until(session.controller.handle(session, command, request))
            return
        state = self.state
        match command:
            case commands.Say():
                self.say(line_of(session, command, self._context.date()))
            case commands.LeaveLobby():
                await self._unseat_player(session.key)
            case commands.LeaveMatch():
                if not self._seating.patient:
                    raise Reason.LOBBY_NOT_PATIENT.refusal()
                session.move_to_pre_lobby()
                unawaited(self._context.store.set_last_table(session.key, None))
            case commands.StartLobby():
                if roster.free_seats(state):
                    self._rules.require_may_stop_waiting(state, session)
                await self._deal()
            case commands.FillWithBots(level=level):
                self._rules.require_may_stop_waiting(state, session)
                await self._add_bots([level] * roster.free_seats(state))
            case commands.AddBot(level=level):
                self._rules.require_may_arrange(state, session)
                await self._add_bots([level])
            case commands.RemoveMember(nickname=nickname):
                self._rules.require_may_arrange(state, session)
                await self._remove(roster.find(state, nickname))
            case commands.ConfigureLobby():
                self._rules.require_may_arrange(state, session)
                await self._configure(TableSettings(**asdict(command)))
            case _:
                raise Reason.IN_A_LOBBY.refusal()

    async def _add_bots(self, levels: Sequence[Level]) -> None:
        state = roster.with_bots(self.state, levels)
        self._owner.require_bots(len(levels))
        await self._seating.adopt(state)
        self._announce()

    async def _remove(self, member: StoredMember) -> None:
        if member == roster.host(self.state):
            raise Reason.REMOVING_YOURSELF.refusal()
        key = member.seat.key
        removed = self.state.removed | {key} if key else self.state.removed
        await self._seating.adopt(evolve(roster.without(self.state, member), removed=removed))
        if key:
            self._seating.show_out(key, updates.LobbyLeft(reason="removed"))
        self._announce()

    async def _configure(self, settings: TableSettings) -> None:
        if settings.players < len(self.state.members):
            raise Reason.TABLE_TOO_SMALL.refusal()
        if (settings.patience is not None) == self._seating.patient:
            await self._seating.adopt(evolve(self.state, settings=settings))
        else:
            self._owner.require_room(settings)
            await self._seating.change_pace(settings)
        self._announce()

    # Seats

    @property
    def _gives_way(self) -> str | None:
        """A dropped member of a full quick match. Strangers do not wait if another can play."""
        if not self._rules.quick or roster.free_seats(self.state):
            return None
        return next(iter(self._seating.absent), None)

    async def _grace_ended(self, key: str) -> None:
        if key not in self._seating.here and not self._seating.patient:
            await self._unseat_player(key)

    async def _unseat_player(self, key: str) -> None:
        member = roster.players(self.state).get(key)
        if member is None or self.closed:
            return
        state = roster.without(self.state, member)
        if roster.host(state) is None:
            await self._dissolve(leaver=key)
        else:
            await self._seating.adopt(state)
            self._seating.show_out(key)
            self._announce()

    async def _tidy(self) -> None:
        if not self.closed and await self._seating.note_visits() > self._context.config.keep_lobby:
            await self._dissolve()

    async def _dissolve(self, leaver: str | None = None) -> None:
        await self._seating.delete()
        for key in roster.players(self.state):
            self._seating.show_out(
                key, None if key == leaver else updates.LobbyLeft(reason="closed")
            )
        self.close()

    def _shut(self) -> list[Session]:
        """Close, and give those who were here."""
        if self.closed:
            return []
        sessions = self._seating.close()
        self._rules.stop()
        self._retry.stop()
        self._owner.lobby_closed(self)
        return sessions

    # The deal

    async def _deal(self) -> None:
        context = self._context
        lobby = self._seating.as_seated
        match = deal_match(lobby, context.random, context.store.served(), context.date())
        # The store knows who was last in a patient lobby. Nobody can step out of a live one.
        at_table = () if self._seating.patient else None
        match = evolve(match, id=await context.store.create_match(match, at_table))
        if not self.closed:
            self._owner.begin_match(match, self._shut())

    @property
    def _starts_by_itself(self) -> bool:
        return self._rules.quick and not (self._seating.absent or roster.free_seats(self.state))

    def _start_if_due(self) -> None:
        if self._starts_by_itself and not (
            self.closed or self._mailbox.busy or self._retry.running
        ):
            self._retry.start(self._context.config.retry)
            self._post(self._deal)

    def _post(self, action: Callable[..., Coroutine[Any, Any, None]], *args: object) -> None:
        """Make a change that no player waits for."""
        if pending := self._mailbox.run_async(action, *args):
            unawaited(pending)

    # Telling the table

    def _announce(self, request: Request | None = None) -> None:
        if self.closed:
            return
        picture = self._picture()
        asker = request.connection.session if request else None
        if request:
            request.answer(picture)
        broadcast(picture, (session for session in self.sessions if session is not asker))
        self._owner.lobby_changed(self)

    def _picture(self) -> updates.Lobby:
        state = self._seating.as_seated
        seats = [member.seat for member in state.members]
        looking = {key for key, session in self._seating.here.items() if session.looking}
        return updates.Lobby(
            lobby=self.code,
            host=self.host,
            members=tuple(member.nickname for member in state.members),
            settings=state.settings,
            bots=roster.bots(state),
            quick=self._rules.quick,
            bots_offered=self._rules.bots_offered,
            away=tuple(
                m.nickname for key, m in roster.players(state).items() if key not in looking
            ),
            listed=self.public,
            rematch=state.rematch_of is not None,
            declined=tuple(member.nickname for member in state.declined),
            rated=not is_practice(state.settings, seats),
            hints=allows_hints(state.settings, seats),
        )
