"""Who has a seat in a lobby and who is in it now, and keeping that for as long as its pace asks."""

from collections.abc import Callable

from attrs import evolve

from mesos.protocol import updates
from mesos.protocol.reasons import Reason
from mesos.protocol.values import DAY, TableSettings
from mesos.server.chat import ChatLog
from mesos.server.context import ServerContext
from mesos.server.lobby import roster
from mesos.server.lobby.keeping import IKeeping, LiveKeeping, PatientKeeping
from mesos.server.session import Session
from mesos.server.stored import StoredLobby, unawaited


class Seating:
    """Each change makes a new `StoredLobby`, has it kept, and only then adopts it.

    `grace_ended` is called with the key of a member of a live lobby who has not come back.
    """

    def __init__(
        self, context: ServerContext, state: StoredLobby, grace_ended: Callable[[str], None]
    ) -> None:
        self._context = context
        self._grace_ended = grace_ended
        self.state = state
        self.chat = ChatLog(state.chat)
        self.here: dict[str, Session] = {}
        """The members who hear the lobby, by key."""
        self.closed = False
        self._keeping = self._keeping_for(state.settings)
        self._last_visit = state.used

    @property
    def patient(self) -> bool:
        return self.state.settings.patience is not None

    @property
    def absent(self) -> list[str]:
        """The keys of the members who are not here."""
        return [key for key in roster.players(self.state) if key not in self.here]

    @property
    def as_seated(self) -> StoredLobby:
        """With its chat, and with those who are here as programs marked so."""
        programs = [key for key, session in self.here.items() if session.program]
        return evolve(roster.with_programs(self.state, programs), chat=self.chat.lines)

    def arrive(self, session: Session) -> None:
        self.here[session.key] = session
        self._keeping.arrived(session.key)

    def go_away(self, session: Session) -> None:
        del self.here[session.key]
        self._last_visit = self._context.store.served()
        self._keeping.went_away(session.key, session.signed_out)

    def show_out(self, key: str, farewell: updates.LobbyLeft | None = None) -> None:
        """For a player who is no longer a member."""
        if session := self.here.pop(key, None):
            if farewell:
                session.send(farewell)
            session.move_to_pre_lobby()
        self._keeping.forget(key)

    def say(self, line: updates.Chat) -> None:
        self.chat.say(line, self.here.values())
        self._keeping.add_chat(line)

    async def adopt(self, state: StoredLobby) -> None:
        await self._keeping.save(evolve(state, chat=self.chat.lines))
        self._last_visit = self._context.store.served()
        self.state = evolve(state, used=self._last_visit)

    async def change_pace(self, settings: TableSettings) -> None:
        """Adopt settings that make a live lobby patient, or the reverse."""
        if self.patient and self.absent:
            member = roster.players(self.state)[self.absent[0]]
            raise Reason.MEMBER_AWAY.refusal(player=member.nickname)
        state, keeping = evolve(self.state, settings=settings), self._keeping_for(settings)
        await keeping.save(evolve(state, chat=self.chat.lines))
        await self._keeping.delete()
        if self.closed:
            return
        before, self._keeping, self.state = self._keeping, keeping, state
        before.stop()
        if self.patient:
            for key in roster.players(state):
                unawaited(self._context.store.set_last_table(key, state.code))
        for key in self.absent:
            keeping.went_away(key, signed_out=False)

    async def note_visits(self) -> float:
        """Store recent visits, so that a restart knows of them. Gives the time since the last."""
        now = self._context.store.served()
        if self.here:
            self._last_visit = now
        unvisited = now - self._last_visit
        if self._last_visit - self.state.used > DAY / 2:
            await self.adopt(self.state)
        return unvisited

    async def delete(self) -> None:
        await self._keeping.delete()

    def close(self) -> list[Session]:
        """Stop all timers, and give those who were here."""
        sessions, self.here, self.closed = list(self.here.values()), {}, True
        self._keeping.stop()
        return sessions

    def _keeping_for(self, settings: TableSettings) -> IKeeping:
        if settings.patience is None:
            return LiveKeeping(self._context, self.state.code, self._grace_ended)
        return PatientKeeping(self._context, self.state.code)
