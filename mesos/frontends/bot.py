"""A bot as a server's client: it finds a table, plays, and picks up again after a broken link."""

from collections.abc import Awaitable, Callable, Coroutine
from math import inf
from random import Random
from time import perf_counter
from typing import Any, Protocol

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from mesos.bots import levels
from mesos.bots.arena.program import Fault
from mesos.bots.arena.spec import BotSpec
from mesos.protocol import commands, updates
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command, Update
from mesos.protocol.values import Table

RETRY = 0.5
_NO_SEAT = (Code.NOT_FOUND, Code.NOT_ALLOWED, Code.LOBBY_FULL, Code.WRONG_PHASE)


class MoveSource(Protocol):
    """A `Program`, or a `BuiltIn`."""

    def tell(self, update: Update) -> None: ...

    def choose(self, update: updates.GameUpdate) -> str: ...

    def stop(self, *, gently: bool = False) -> None: ...


class BuiltIn:
    def __init__(self, spec: BotSpec, random: Random) -> None:
        self._spec, self._random = spec, random
        self._stopped = False

    def tell(self, update: Update) -> None:
        """It needs no more than the position in which it is to move."""

    def choose(self, update: updates.GameUpdate) -> str:
        kind, seconds = self._spec.kind, self._spec.seconds
        return levels.choose(kind, update.state, self._random, seconds, self._clock)

    def stop(self, *, gently: bool = False) -> None:
        self._stopped = True

    def _clock(self) -> float:
        return inf if self._stopped else perf_counter()


class BotClient:
    """Give `receive` every update, from the sign-in on.

    `think` makes a blocking call without holding up the reactor, each after the one before.
    """

    def __init__(
        self,
        clock: IReactorTime,
        source: MoveSource,
        *,
        request: Callable[[Command], Awaitable[object]],
        think: Callable[[Callable[[], str]], Deferred[str]],
        report: Callable[[str], object],
        lobby: str | None,
        games: float,
    ) -> None:
        self.done: Deferred[None] = Deferred()
        """Fires once it has played its games, or fails with the `Refusal` that ends its visit."""
        self._clock, self._source = clock, source
        self._request, self._think, self._report = request, think, report
        self._wanted_lobby, self._games_left = lobby, games
        self._nickname = ""
        self._tables: dict[str, Table] = {}
        self._shunned: set[str] = set()
        self._lobby: str | None = None
        self._match: updates.GameStarted | None = None
        self._latest: updates.GameUpdate | None = None
        self._paused = self._seeking = self._joining = False
        self._fault: Refusal | None = None
        self._tasks: set[Deferred[None]] = set()

    def receive(self, update: Update) -> None:
        if self.done.called:
            return
        match update:
            case updates.AuthenticationResult():
                self._nickname, self._latest = update.nickname, None
                if update.match is None:
                    self._seek()
                elif self._wanted_lobby is not None and self._match is None:
                    self._report("This nickname has a seat in a match, which it plays instead.")
            case updates.LobbyList():
                self._tables = {}
                self._list(update.lobbies, ())
            case updates.LobbyChanges():
                self._list(update.changed, update.removed)
            case updates.Lobby():
                self._seated(update)
            case updates.LobbyLeft():
                self._unseated(update)
            case updates.GameStarted():
                self._match, self._seeking = update, False
                self._report(f"Playing match {update.match}.")
                self._source.tell(update)
            case updates.GameUpdate() if self._match:
                self._latest = update
                self._source.tell(update)
                if update.state.turn == self._match.seat:
                    self._run(self._move(update))
            case updates.Presence():
                if update.paused and not self._paused:
                    self._report("The match is on hold until its people return. This seat waits.")
                self._paused = update.paused
            case updates.GameOver() if self._match and self._match.match == update.match:
                self._finish(self._match.seat, update)
            case updates.Error() if update.code != Code.TIMED_OUT:  # That is told as a lost link.
                self._report(update.message)

    def end(self, trouble: Exception | Failure | None = None) -> None:
        if not self.done.called:
            self.done.callback(None) if trouble is None else self.done.errback(trouble)

    def stop(self) -> None:
        for task in list(self._tasks):
            task.cancel()

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        task = Deferred.fromCoroutine(work)
        self._tasks.add(task)
        task.addErrback(self._failed)
        task.addCallback(lambda _: self._tasks.remove(task))

    def _failed(self, failure: Failure) -> None:
        if not isinstance(failure.value, CancelledError):
            self.end(failure)

    async def _insist(
        self, command: Command, wanted: Callable[[], bool], final: tuple[Code, ...] = ()
    ) -> None:
        """Send a command until it goes through, for as long as it is wanted."""
        while wanted():
            try:
                if not (self._paused and isinstance(command, commands.Move)):
                    await self._request(command)
                    return
            except Refusal as refusal:
                if refusal.code in final:
                    raise
            await deferLater(self._clock, RETRY)

    def _seek(self) -> None:
        self._lobby, self._seeking, self._tables = None, True, {}
        if self._wanted_lobby is not None:
            self._run(self._join_wanted(self._wanted_lobby))
        else:
            self._report("Waiting for an open table.")
            self._run(self._insist(commands.ListLobbies(), lambda: self._seeking))

    async def _join_wanted(self, code: str) -> None:
        try:
            await self._insist(commands.JoinLobby(lobby=code), lambda: self._seeking, _NO_SEAT)
        except Refusal:
            if self._seeking:  # Otherwise an earlier attempt went through.
                raise

    def _list(self, changed: tuple[Table, ...], removed: tuple[str, ...]) -> None:
        self._tables |= {table.lobby: table for table in changed}
        for code in removed:
            self._tables.pop(code, None)
        if not self._joining:
            self._run(self._join_any())

    def _open_tables(self) -> list[str]:
        # Those who ask for a quick match are looking for people.
        return [
            code
            for code, table in self._tables.items()
            if len(table.members) < table.players
            and not (table.playing or table.quick or code in self._shunned)
        ]

    async def _join_any(self) -> None:
        self._joining = True
        while self._seeking and (codes := self._open_tables()):
            try:
                await self._insist(
                    commands.JoinLobby(lobby=codes[0]), lambda: self._seeking, _NO_SEAT
                )
            except Refusal:
                self._tables.pop(codes[0], None)
        self._joining = False

    def _seated(self, lobby: updates.Lobby) -> None:
        if lobby.lobby != self._lobby:
            self._report(f"Seated at table {lobby.lobby}, waiting for the start.")
        self._lobby, self._seeking = lobby.lobby, False
        if lobby.host == self._nickname and len(lobby.members) == lobby.settings.players:
            self._run(self._start())

    async def _start(self) -> None:
        try:
            await self._request(commands.StartLobby())
        except Refusal as refusal:  # Any other member may start a full table too.
            self._report(refusal.message)

    def _unseated(self, left: updates.LobbyLeft) -> None:
        news = "The host removed this bot." if left.reason == "removed" else "The table has closed."
        if self._wanted_lobby is not None:
            self.end(Refusal(Code.NOT_FOUND, news))
            return
        self._report(news)
        self._shunned.add(self._lobby or "")
        self._seek()

    async def _move(self, update: updates.GameUpdate) -> None:
        try:
            move = await self._think(lambda: self._source.choose(update))
        except Fault as fault:
            await self._resign(fault)
            return
        command = commands.move_command(update.state, move, update.version)
        await self._insist(command, lambda: self._latest is update)

    async def _resign(self, fault: Fault) -> None:
        self._fault = Refusal(Code.ILLEGAL_MOVE, f"The program loses its game: it {fault}")
        try:
            await self._request(commands.Resign())
        except Refusal as refusal:
            self._report(f"Could not resign. {refusal.message}")
        self.end(self._fault)

    def _finish(self, seat: int, over: updates.GameOver) -> None:
        self._match = self._latest = None
        self._source.tell(over)
        if seat < len(over.standings):
            own = over.standings[seat]
            place = f"place {own.place} of {len(over.standings)}"
            self._report(f"Match {over.match} is over: {place}, with {own.prestige} prestige.")
        else:
            self._report(f"Match {over.match} was abandoned.")
        self._games_left -= 1
        if self._fault or self._wanted_lobby is not None or not self._games_left:
            self.end(self._fault)
        elif not self._seeking:
            self._seek()
