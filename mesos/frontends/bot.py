"""A bot as a server's client: it finds a table, plays, and picks up again after a broken link."""

from collections.abc import Awaitable, Callable, Coroutine
from math import inf
from random import Random
from time import perf_counter
from typing import Any, Protocol

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import deferLater
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.bots.arena.program import Fault
from mesos.bots.arena.spec import BotSpec
from mesos.client.client import Client
from mesos.client.news import Alert, IModelObserver, News, Notice, Topic
from mesos.presentation.message import Amount, Message, msg
from mesos.presentation.problem import Problem
from mesos.presentation.words.notices import notice_text
from mesos.presentation.words.refusals import explain
from mesos.protocol import commands, updates
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Update
from mesos.rules import Event, Position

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
        return self._spec.choose(update.state, self._random, self._clock)

    def stop(self, *, gently: bool = False) -> None:
        self._stopped = True

    def _clock(self) -> float:
        return inf if self._stopped else perf_counter()


@implementer(IModelObserver)
class BotClient:
    """Plays for a client that was made with `bot=True`. Make it before the client signs in.

    `think` makes a blocking call without holding up the reactor, each after the one before.
    """

    def __init__(
        self,
        client: Client,
        source: MoveSource,
        *,
        think: Callable[[Callable[[], str]], Deferred[str]],
        report: Callable[[Message], object],
        games: float,
    ) -> None:
        self.done: Deferred[None] = Deferred()
        """Fires once it has played its games, or fails with the `Refusal` that ends its visit."""
        self._client, self._model, self._source = client, client.model, source
        self._think, self._report = think, report
        self._games_left = games
        self._wanted_table: str | None = None
        self._table: str | None = None
        """Where it sits, or last sat."""
        self._shunned: set[str] = set()
        self._seeking: Deferred[None] | None = None
        self._fault: Refusal | None = None
        self._tasks: set[Deferred[None]] = set()
        self._begun = False
        self._model.attach(self)
        client.on_update = self._pass_on

    def begin(self, table: str | None) -> None:
        """Once signed in: play one match at this table, or with None at any that is open."""
        self._wanted_table, self._begun = table, True
        if self._model.place == "tables":
            self._seek()
        elif table is not None and self._table != table.upper():
            self._report(msg("This nickname has a seat at another table, which it plays instead."))

    def end(self, trouble: Exception | Failure | None = None) -> None:
        if not self.done.called:
            self._model.detach(self)
            self._client.on_update = lambda update: None
            self.done.callback(None) if trouble is None else self.done.errback(trouble)

    def stop(self) -> None:
        for task in list(self._tasks):
            task.cancel()

    # From the client

    def changed(self, topic: Topic) -> None:
        lobby = self._model.lobby
        if topic == "lobby" and lobby:
            self._seated(lobby)
        elif topic == "place" and self._model.place == "tables" and self._begun:
            self._seek()

    def told(self, news: News) -> None:
        match news:
            case Notice("link-ended") if self._model.link.cause:
                self.end(self._model.link.cause)
            case Notice("link-lost") if text := notice_text(news, self._model):
                self._report(text)
            case Notice("removed" | "table-closed" as why):
                self._unseated(removed=why == "removed")
            case Notice("paused"):
                self._report(msg("The match is on hold until its people return. This seat waits."))
            case updates.GameOver() if self._model.match and self._model.match.result is news:
                self._finish(self._model.match.seat, news)
            case Refusal() if news.code != Code.TIMED_OUT:  # That is told as a lost link.
                self._report(explain(news))

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        """A move comes to `_pass_on` too, with the message that a program must be shown."""

    def alerted(self, alert: Alert) -> None:
        pass

    def _pass_on(self, update: Update) -> None:
        match = self._model.live_match
        if isinstance(update, updates.GameStarted):
            self._table = update.lobby
            self._report(msg("Playing match {number}.", number=str(update.match)))
            self._source.tell(update)
        elif isinstance(update, updates.GameUpdate) and match:
            self._source.tell(update)
            if match.my_turn:
                self._run(self._move(update))

    # Finding a table

    def _seek(self) -> None:
        if self._seeking not in self._tasks:
            wanted = self._wanted_table
            self._seeking = self._run(self._join_any() if wanted is None else self._join(wanted))

    async def _join(self, code: str) -> None:
        try:
            await self._insist(lambda: self._client.join(code), self._is_unseated, _NO_SEAT)
        except Refusal:
            if self._is_unseated():  # Otherwise an earlier attempt went through.
                raise

    async def _join_any(self) -> None:
        self._report(msg("Waiting for an open live table."))
        while self._is_unseated():
            for code in self._open_tables():
                try:
                    await self._join(code)
                except Refusal as refusal:
                    if refusal.code == Code.NOT_ALLOWED:
                        self._shunned.add(code)
            await deferLater(self._client.clock, RETRY)

    def _is_unseated(self) -> bool:
        return self._model.place == "tables"

    def _open_tables(self) -> list[str]:
        """Those who ask for a quick match want people, and a patient table is for friends."""
        return [
            table.lobby
            for table in self._model.tables
            if len(table.members) < table.players
            and not (table.playing or table.quick or table.patience or table.lobby in self._shunned)
        ]

    def _seated(self, lobby: updates.Lobby) -> None:
        if lobby.lobby != self._table:
            self._report(msg("Seated at table {code}, waiting for the start.", code=lobby.lobby))
        self._table = lobby.lobby
        if lobby.host == self._model.nickname and len(lobby.members) == lobby.settings.players:
            self._run(self._start())

    async def _start(self) -> None:
        try:
            await self._client.request(commands.StartLobby())
        except Refusal as refusal:  # Any other member may start a full table too.
            self._report(explain(refusal))

    def _unseated(self, removed: bool) -> None:
        news = msg("The host removed this bot.") if removed else msg("The table has closed.")
        if self._wanted_table is not None:
            self.end(Problem(news, Code.NOT_FOUND))
        else:
            self._report(news)
            self._shunned.add(self._table or "")

    # Playing

    async def _move(self, update: updates.GameUpdate) -> None:
        try:
            move = await self._think(lambda: self._source.choose(update))
        except Fault as fault:
            await self._resign(fault)
            return

        def still_wanted() -> bool:
            match = self._model.live_match
            return match is not None and match.position is update.state

        async def send() -> None:
            self._client.turn.at_turn()  # Nothing is sent while the match is paused.
            await self._client.request(commands.move_command(update.state, move, update.version))

        await self._insist(send, still_wanted)

    async def _resign(self, fault: Fault) -> None:
        text = msg("The program loses its game: it {fault}", fault=str(fault))
        self._fault = Problem(text, Code.ILLEGAL_MOVE)
        try:
            await self._client.request(commands.Resign())
        except Refusal as refusal:
            self._report(msg("Could not resign. {cause}", cause=explain(refusal)))
        self.end(self._fault)

    def _finish(self, seat: int | None, over: updates.GameOver) -> None:
        self._source.tell(over)
        self._report(_outcome(seat, over))
        self._games_left -= 1
        if self._fault or self._wanted_table is not None or not self._games_left:
            self._begun = False
            self.end(self._fault)

    # Tasks

    def _run(self, work: Coroutine[Any, Any, None]) -> Deferred[None]:
        task = Deferred.fromCoroutine(work)
        self._tasks.add(task)
        task.addErrback(self._failed)
        task.addCallback(lambda _: self._tasks.remove(task))
        return task

    def _failed(self, failure: Failure) -> None:
        if not isinstance(failure.value, CancelledError):
            self.end(failure)

    async def _insist(
        self,
        attempt: Callable[[], Awaitable[object]],
        wanted: Callable[[], bool],
        final: tuple[Code, ...] = (),
    ) -> None:
        """Try until it goes through, for as long as it is wanted."""
        while wanted():
            try:
                await attempt()
            except Refusal as refusal:
                if refusal.code in final:
                    raise
                await deferLater(self._client.clock, RETRY)
            else:
                return


def _outcome(seat: int | None, over: updates.GameOver) -> Message:
    number = str(over.match)
    if seat is None or seat >= len(over.standings):
        return msg("Match {number} was abandoned.", number=number)
    return msg(
        "Match {number} is over: place {place} of {players}, with {score}.",
        number=number,
        place=over.standings[seat].place,
        players=len(over.standings),
        score=Amount(over.standings[seat].prestige, "prestige"),
    )
