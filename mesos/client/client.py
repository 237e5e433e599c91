"""One player's client: the link to a server, the model, and all that they can ask of it."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from math import inf
from typing import Any, TypeVar

from attrs import asdict
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mesos.client.faults import ClientError, Fault
from mesos.client.link.connection import Connection
from mesos.client.link.session import Session
from mesos.client.news import Notice
from mesos.client.state.model import Model
from mesos.client.tokens import ITokenStore
from mesos.client.turn import Turn
from mesos.protocol import commands, updates
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.interfaces import IDialer
from mesos.protocol.message import Command, Ping, Update
from mesos.protocol.reasons import Reason
from mesos.protocol.values import TableSettings
from mesos.rules import BadRecord, Record, replay

_U = TypeVar("_U", bound=Update)
_log = Logger()


class Client:
    """Its coroutines raise `Refusal`. A command that needs no more is sent with `request`."""

    def __init__(self, clock: IReactorTime, *, bot: bool = False) -> None:
        self.clock = clock
        self.model = Model(clock)
        self.turn = Turn(self.model, self.request)
        self.give_up_after = inf
        """Seconds for which later sessions try to rejoin."""
        self.on_update: Callable[[Update], object] = lambda update: None
        """Hears each message after the model has."""
        self._bot = bot
        self._session: Session | None = None
        self._looking = True

    # The link

    async def sign_in(
        self,
        dialer: IDialer,
        nickname: str,
        tokens: ITokenStore,
        *,
        invitation: str | None = None,
        link_code: str | None = None,
    ) -> None:
        """When this returns, the model shows the table that the player was put back at."""
        await self.disconnect()
        self.model.forget_server()
        session = self._session = Session(
            self.clock,
            dialer,
            tokens,
            nickname,
            on_update=self._received,
            on_link=self.model.set_link,
            on_error=self.model.tell,
            bot=self._bot,
            invitation=invitation,
            link_code=link_code,
            give_up_after=self.give_up_after,
        )
        await session.start()
        await self.settle()

    async def settle(self) -> None:
        """Wait for all that the server has sent so far."""
        await self.request(Ping())

    async def reconnect(self) -> None:
        """Try again now, even after a link that had ended for good."""
        if self._session is None:
            raise ClientError(Fault.NOT_CONNECTED)
        if self.model.link.status in ("ended", "offline"):
            await self._session.start()
            await self.settle()
        else:
            self._session.retry_now()

    async def disconnect(self) -> None:
        """Leave the server. Seats are kept, but for one in a live lobby."""
        if self.model.lobby and not self.model.lobby.settings.patience:
            # A live table would otherwise wait for this player, as it does after a broken link.
            self._in_background(self.request(commands.LeaveLobby()))
        session, self._session = self._session, None
        if session:
            await session.stop()

    def set_looking(self, looking: bool) -> None:
        """Let the table know whether the player is at their screen."""
        if looking != self._looking:
            self._looking = looking
            self._in_background(self.request(commands.Looking(looking=looking)))

    async def request(self, command: Command) -> Update:
        return await self._connection.request(command)

    async def ask(self, command: Command, expected: type[_U]) -> _U:
        return await self._connection.ask(command, expected)

    # Tables

    async def create(self, settings: TableSettings) -> None:
        await self.request(commands.CreateLobby(**asdict(settings)))

    async def configure(self, settings: TableSettings) -> None:
        await self.request(commands.ConfigureLobby(**asdict(settings)))

    async def join(self, code: str) -> None:
        """Sit down at a table, or go back to the player's own match there."""
        try:
            await self.request(commands.JoinLobby(lobby=code))
        except Refusal as refusal:
            match = refusal.details.get("match")
            if refusal.reason != Reason.ALREADY_PLAYING.name.lower() or not isinstance(match, int):
                raise
            await self.request(commands.OpenMatch(match=match))

    async def rematch(self) -> None:
        """A table that has only this player and bots starts at once."""
        await self.request(commands.Rematch())
        lobby = self.model.lobby
        if lobby and len(lobby.bots) + 1 == len(lobby.members) == lobby.settings.players:
            await self.request(commands.StartLobby())

    async def decline_rematch(self, code: str) -> None:
        await self.request(commands.DeclineRematch(lobby=code))
        if self.model.rematch and self.model.rematch.lobby == code:
            self.model.rematch = None
            self.model.changed("result")
        await self.request(commands.ListSeats())

    async def leave(self) -> None:
        """Give up a seat in a lobby, stop watching, or leave a match and keep the seat."""
        if self.model.place == "playing":
            await self.step_out()
        elif self.model.place == "watching":
            await self._leave_by(commands.Unwatch())
        else:
            await self._leave_by(commands.LeaveLobby())

    async def step_out(self) -> None:
        """Leave a match or a patient lobby, and keep the seat."""
        await self._leave_by(commands.LeaveMatch())

    async def resign(self) -> None:
        await self._leave_by(commands.Resign())

    async def record(self, match: int) -> Record:
        """A finished match's record, checked, so that `mesos.rules.replay` accepts it."""
        reply = await self.ask(commands.GetRecord(match=match), updates.Record)
        try:
            replay(reply.record)
        except BadRecord as fault:
            raise ClientError(Fault.BAD_RECORD, cause=str(fault)) from None
        return reply.record

    @property
    def _connection(self) -> Connection:
        status = self.model.link.status
        if self._session is None or status != "online":
            raise ClientError(Fault.REJOINING if status == "rejoining" else Fault.NOT_CONNECTED)
        return self._session.connection

    async def _leave_by(self, command: Command) -> None:
        await self.request(command)
        if self.model.place != "tables":
            self.model.go("tables")
            self._in_background(self.request(commands.ListSeats()))
            await self._list_tables()

    # What the client asks for by itself

    def _received(self, update: Update) -> None:
        model = self.model
        was, lobby, match = model.place, model.lobby, model.match  # Before the update.
        model.receive(update)
        self.on_update(update)
        signed_in = isinstance(update, updates.AuthenticationResult)
        arrived = signed_in or model.place != was or model.match is not match
        if signed_in and not self._looking:
            self._in_background(self.request(commands.Looking(looking=False)))
        if model.place == "tables" and signed_in and was == "watching" and match:
            self._in_background(self._watch_again(match.id))
        elif model.place == "tables" and signed_in and lobby:
            self._in_background(self._sit_down_again(lobby))
        elif model.place == "tables" and arrived:
            self._in_background(self._list_tables())
        if self._bot:
            return
        if arrived or isinstance(update, updates.YourTurn):
            self._in_background(self.request(commands.ListSeats()))
        if signed_in or (model.lobby and not lobby):
            self._in_background(self.request(commands.GetInvitation()))
        over = model.result
        if over and update is over and (was == "tables" or over.ending == "forfeit"):
            self._in_background(self._learn_how_it_ended(over, missed=was == "tables"))

    def _in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """A refusal is no news here: what was asked for is asked again at the next arrival."""

        async def guarded() -> None:
            with _log.failuresHandled("A request failed"), suppress(Refusal, CancelledError):
                await work

        Deferred.fromCoroutine(guarded())

    async def _list_tables(self) -> None:
        # The player may have sat down or dropped meanwhile; either brings another listing.
        with suppress(Refusal):
            await self.request(commands.ListLobbies())

    async def _sit_down_again(self, lobby: updates.Lobby) -> None:
        """A long break costs a seat in a live lobby."""
        try:
            await self.settle()
            if self.model.place == "tables" and lobby.quick:
                await self.request(commands.QuickMatch(players=lobby.settings.players))
            elif self.model.place == "tables":
                await self.join(lobby.lobby)
        except Refusal:
            self.model.tell(Notice("seat-lost", lobby.lobby))
            await self._list_tables()

    async def _watch_again(self, match: int) -> None:
        try:
            await self.request(commands.Watch(match=match))
        except Refusal as refusal:
            if refusal.code == Code.NOT_FOUND:
                self.model.tell(Notice("watched-match-ended"))
            await self._list_tables()

    async def _learn_how_it_ended(self, over: updates.GameOver, missed: bool) -> None:
        record, model = await self.record(over.match), self.model
        if model.result is over and missed:
            model.complete_match(over, replay(record))
        if model.result is over and model.match:
            model.match.resigned = tuple(
                s for s in record.resigned if s in model.match.position.seats
            )
            model.changed("presence")
