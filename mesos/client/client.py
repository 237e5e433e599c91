"""Everything that a player can do."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count
from math import inf
from pathlib import Path
from typing import Any

from attrs import asdict
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from mesos.client.interfaces import IAdvisor
from mesos.client.link.connection import ClientErrorCode, Connection
from mesos.client.link.session import Session
from mesos.client.practice import Practice
from mesos.client.state.model import Model
from mesos.client.turn import Turn
from mesos.desktop.interfaces import IHosting, LocalServer
from mesos.desktop.preferences import PreferenceFile, Transport
from mesos.desktop.tokens import Tokens
from mesos.protocol import commands, updates
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.interfaces import IDialer
from mesos.protocol.link_faults import DialError
from mesos.protocol.message import Command, Ping, Update
from mesos.protocol.records import encode_record
from mesos.protocol.text import clean_chat, clean_nickname, printable
from mesos.protocol.values import Level, TableSettings
from mesos.rules import BadRecord, Record, replay

PAGE = 15

_log = Logger()


class Client:
    def __init__(
        self,
        clock: IReactorTime,
        *,
        make_dialer: Callable[[str, Transport], IDialer],
        tokens: Tokens,
        preferences: PreferenceFile,
        hosting: IHosting,
        advisor: IAdvisor,
    ) -> None:
        self.model = Model(clock)
        self.preferences = preferences
        self.turn = Turn(self.model, preferences, self.request)
        self.practice = Practice(self, hosting, advisor)
        self.invitation: tuple[str, ...] = ()
        """While hosting for friends: what to tell them."""
        self.give_up_after = inf
        """Seconds for which later sessions try to rejoin."""
        self._clock = clock
        self._make_dialer = make_dialer
        self._tokens = tokens
        self._hosting = hosting
        self._advisor = advisor
        self._session: Session | None = None

    def attempt(self, action: Coroutine[Any, Any, object]) -> Deferred[bool]:
        """Run an action, and put its refusal in the log. Fires with whether it went through."""

        async def guarded() -> bool:
            try:
                await action
            except Refusal as refusal:
                self.model.note(refusal.message, "error")
                return False
            except CancelledError:
                raise
            except Exception:
                _log.failure("An action failed")
                self.model.note("That failed, through a fault in this program.", "error")
                return False
            return True

        return Deferred.fromCoroutine(guarded())

    # Coming and going

    async def connect(self, address: str, transport: Transport, nickname: str) -> None:
        """Sign in at HOST[:PORT], and remember the choice."""
        try:
            dialer = self._make_dialer(address, transport)
        except (DialError, ValueError) as error:
            raise Refusal(ClientErrorCode.UNREACHABLE, str(error)) from None
        await self.disconnect()
        await self.sign_in(dialer, nickname)
        self.preferences.change(server=address, transport=transport, nickname=self.model.nickname)

    async def host(self, transport: Transport, nickname: str) -> None:
        """Start a server for friends in this process, and sign in to it."""
        nickname = clean_nickname(nickname)
        await self.disconnect()
        server: LocalServer = await self._hosting.host(transport)
        await self.sign_in(server.dialer, nickname)
        self.invitation = server.invitation
        self.preferences.change(nickname=self.model.nickname)

    async def sign_in(self, dialer: IDialer, nickname: str, tokens: Tokens | None = None) -> None:
        """When this returns, the model shows any match in which the player has a seat."""
        self.model.forget_server()
        session = self._session = Session(
            self._clock,
            dialer,
            tokens or self._tokens,
            nickname,
            on_update=self._received,
            on_link=self.model.set_link,
            on_error=lambda refusal: self.model.note(refusal.message, "error"),
            give_up_after=self.give_up_after,
        )
        await session.start()
        await self.settle()

    async def settle(self) -> None:
        """Wait for all that the server has sent so far."""
        await self.request(Ping())

    def retry_now(self) -> None:
        if self._session:
            self._session.retry_now()

    async def reconnect(self) -> None:
        """Try again now, even after a link that had ended for good."""
        if self._session and self.model.link.status in ("ended", "offline"):
            await self._session.start()
        else:
            self.retry_now()

    async def disconnect(self) -> None:
        """Leave the server, and stop it if it is ours. A seat in a match is kept."""
        session, self._session, self.invitation = self._session, None, ()
        if session:
            await session.stop()
        await self._hosting.stop()

    async def close(self) -> None:
        """Before the process ends."""
        await self.disconnect()
        await self._advisor.stop()

    # Tables

    async def list_tables(self) -> None:
        """Bring `Model.tables`, which follows the server a little behind, up to this moment."""
        await self.request(commands.ListLobbies())

    async def create(self, settings: TableSettings) -> None:
        await self.request(commands.CreateLobby(**asdict(settings)))

    async def configure(self, settings: TableSettings) -> None:
        await self.request(commands.ConfigureLobby(**asdict(settings)))

    async def join(self, code: str) -> None:
        await self.request(commands.JoinLobby(lobby=code.strip()))

    async def quick_match(self, players: int) -> None:
        await self.request(commands.QuickMatch(players=players))

    async def rematch(self) -> None:
        """A table that has only this player and bots starts at once."""
        await self.request(commands.Rematch())
        lobby = self.model.lobby
        if lobby and len(lobby.bots) + 1 == len(lobby.members) == lobby.settings.players:
            await self.start()

    async def add_bot(self, level: Level = "normal") -> None:
        await self.request(commands.AddBot(level=level))

    async def fill_with_bots(self, level: Level = "normal") -> None:
        await self.request(commands.FillWithBots(level=level))

    async def remove(self, nickname: str) -> None:
        await self.request(commands.RemoveMember(nickname=nickname))

    async def start(self) -> None:
        await self.request(commands.StartLobby())

    async def watch(self, match: int) -> None:
        await self.request(commands.Watch(match=match))

    async def leave(self) -> None:
        """Leave a lobby, or stop watching."""
        watching = self.model.place == "watching"
        await self._leave_by(commands.Unwatch() if watching else commands.LeaveLobby())

    async def say(self, text: str) -> None:
        await self.request(commands.Say(text=clean_chat(text)))

    # In a match

    async def resign(self) -> None:
        await self._leave_by(commands.Resign())
        self.practice.mark()

    async def abandon_match(self) -> None:
        """End a paused match with no result."""
        await self.request(commands.Abandon())

    async def start_clock(self) -> None:
        """Put a clock on a player who has not moved for a long time."""
        await self.request(commands.StartClock())

    # Looking things up. `words.tables.page_listing` lays out each of the pages.

    async def ranking(
        self, players: int, practice: bool = False, offset: int = 0, limit: int = PAGE
    ) -> updates.Ranking:
        page = commands.GetRanking(players=players, practice=practice, offset=offset, limit=limit)
        return await self._connection.ask(page, updates.Ranking)

    async def ratings(self, offset: int = 0, limit: int = PAGE) -> updates.Ratings:
        page = commands.GetRatings(offset=offset, limit=limit)
        return await self._connection.ask(page, updates.Ratings)

    async def past_matches(self, offset: int = 0, limit: int = PAGE) -> updates.Matches:
        page = commands.GetMatches(offset=offset, limit=limit)
        return await self._connection.ask(page, updates.Matches)

    async def players(self, offset: int = 0, limit: int = PAGE) -> updates.PlayerList:
        page = commands.ListPlayers(offset=offset, limit=limit)
        return await self._connection.ask(page, updates.PlayerList)

    async def record(self, match: int) -> Record:
        """A finished match's record, checked, so that `mesos.rules.replay` accepts it."""
        reply = await self._connection.ask(commands.GetRecord(match=match), updates.Record)
        try:
            replay(reply.record)
        except BadRecord as fault:
            raise Refusal(
                ClientErrorCode.BAD_ANSWER, f"The server's record is bad: {fault}"
            ) from None
        return reply.record

    async def save_record(self, match: int, path: Path | None = None) -> Path:
        """To a new file, or under a free name in a folder: by default the current one."""
        data = encode_record(await self.record(match))
        path = path or Path()
        try:
            if path.is_dir():
                names = (f"mesos-{match}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
                path = next(path / name for name in names if not (path / name).exists())
            with path.open("xb") as file:
                file.write(data)
        except OSError as error:
            problem = f"Cannot save {printable(str(path))}: {error.strerror}."
            raise Refusal(ClientErrorCode.FILE, problem) from None
        return path.resolve()

    async def request(self, command: Command) -> Update:
        return await self._connection.request(command)

    @property
    def _connection(self) -> Connection:
        status = self.model.link.status
        if self._session is None or status != "online":
            later = " Try again once the connection is back." if status == "rejoining" else ""
            raise Refusal(ClientErrorCode.DISCONNECTED, f"Not connected to a server.{later}")
        return self._session.connection

    async def _leave_by(self, command: Command) -> None:
        await self.request(command)
        if self.model.place != "tables":
            self.model.go("tables")
            await self._subscribe()

    def _received(self, update: Update) -> None:
        model, was, lobby = self.model, self.model.place, self.model.lobby
        model.receive(update)
        signed_in = isinstance(update, updates.AuthenticationResult)
        if model.place == "tables" and signed_in and was == "watching" and model.match:
            self.attempt(self._watch_again(model.match.id))
        elif model.place == "tables" and signed_in and lobby:
            self.attempt(self._sit_down_again(lobby))
        elif model.place == "tables" and (signed_in or was != "tables"):
            self.attempt(self._subscribe())
        if isinstance(update, updates.GameOver) and was == "tables":
            self.attempt(self._fetch_missed_match(update))
        if model.place != was:
            self.practice.mark()

    async def _subscribe(self) -> None:
        # The player may have sat down or dropped meanwhile; either brings another subscription.
        with suppress(Refusal):
            await self.list_tables()

    async def _sit_down_again(self, lobby: updates.Lobby) -> None:
        """A broken link costs a seat in a lobby, unless the server had not noticed it yet."""
        try:
            await self.settle()
            if self.model.place == "tables" and lobby.quick:
                await self.quick_match(lobby.settings.players)
            elif self.model.place == "tables":
                await self.join(lobby.lobby)
        except Refusal:
            self.model.note(f"You lost your seat at table {lobby.lobby} with the connection.")
            await self._subscribe()

    async def _watch_again(self, match: int) -> None:
        try:
            await self.watch(match)
        except Refusal as refusal:
            if refusal.code == Code.NOT_FOUND:
                self.model.note("The match that you were watching has ended.")
            await self._subscribe()

    async def _fetch_missed_match(self, over: updates.GameOver) -> None:
        with suppress(Refusal):
            steps = replay(await self.record(over.match))
            if self.model.result is over:
                self.model.complete_match(over, steps)
