"""The phase in which a match is played.

Commands, arrivals, departures and timers all pass through one mailbox, which takes nothing
else while a change waits for the disk. Whenever it runs empty, `_do_what_is_due` acts for those
who cannot: bots, the absent, and players out of time.
"""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from mesos.protocol import commands
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.message import Command, Update
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import GameStarted, GameUpdate, Presence, TurnWarning, Watching
from mesos.protocol.values import Ending, MadeBy, OnlinePlayer, Status, Table
from mesos.rules import SKIP, standings
from mesos.rules.record import dealt_rows
from mesos.server.context import ServerContext
from mesos.server.lobby.rematch import Rematch
from mesos.server.mailbox import Done, Mailbox
from mesos.server.match.attendance import Attendance
from mesos.server.match.bot_move import PendingBotMove
from mesos.server.match.game import Game
from mesos.server.match.spectators import Spectators
from mesos.server.match.turn_clock import TurnClock
from mesos.server.sessions.session import IController, Request, Session, broadcast
from mesos.server.stored import StoredMatch, report, unawaited
from mesos.server.timer import Timer

log = Logger()


@implementer(IController)
class Match:
    def __init__(self, context: ServerContext, stored: StoredMatch, status: Status) -> None:
        clock, config = context.clock, context.config
        self._context = context
        self._game = Game(context.store, stored)
        self.id, self.settings = stored.id, stored.settings
        self._practice = stored.practice
        self._seats = {seat.key: number for number, seat in enumerate(stored.seats) if seat.key}
        self._levels = {n: seat.level for n, seat in enumerate(stored.seats) if seat.level}
        self._mailbox = Mailbox(self._do_what_is_due)
        self._attendance = Attendance(clock, config, stored, status, self._countdown_ended)
        self._turn_clock = TurnClock(clock, config, self.settings.clock, self._warn, self._wake)
        self._turn_clock.next_move(self._turn)
        self._bot_move = PendingBotMove(context.chooser, self._wake)
        self._spectators = Spectators(context, self, self._wake)
        self._retry = Timer(clock, self._wake)
        self._closed = False
        self._reviewed_at = clock.seconds()
        self._code = context.claim_code(stored.code)
        context.matches[self.id] = self
        context.bots += len(self._levels)
        if not self.settings.private:
            context.table_list.put(self._listing())

    @classmethod
    def begin(
        cls, context: ServerContext, stored: StoredMatch, sessions: Sequence[Session]
    ) -> None:
        match = cls(context, stored, "playing")
        log.info("Match {id} began: {players!r}", id=match.id, players=stored.record.players)
        match._mailbox.post(match._seat, sessions)

    @classmethod
    def load(cls, context: ServerContext, stored: StoredMatch) -> "Match":
        """Raises `BadRecord`. It stays in memory only if someone arrives at once."""
        return cls(context, stored, "paused")

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        return self._mailbox.run(self._carry_out, session, command)

    def arrive(self, session: Session, greet: Callable[[int | None], None]) -> Done:
        """Seat a returning player. `greet` is called first, with the id if they still have one."""
        session.controller = self
        return self._mailbox.run(self._arrive, session, greet)

    def resume(self, session: Session) -> None:
        self._introduce(session)
        session.send(self._presence())

    def leave(self, session: Session) -> None:
        self._mailbox.post(self._depart, session)

    def describe(self, session: Session) -> OnlinePlayer:
        player = OnlinePlayer(nickname=session.nickname, doing="playing", bot=session.program)
        return player if self.settings.private else evolve(player, lobby=self._code, match=self.id)

    def watch(self, session: Session, request: Request) -> None:
        self._spectators.admit(session)
        session.send(Watching(**self._introduction()))
        request.answer(self._game.snapshot())
        session.send(self._presence())

    def paused_before(self, time: float) -> bool:
        return self._attendance.status == "paused" and self._reviewed_at < time

    def abandon(self) -> Done:
        """End with no result, whoever is at the table."""
        return self._mailbox.run(lambda: None if self._closed else self._cut_short("abandoned"))

    def close(self) -> None:
        """Leave memory, with no timer running. What was committed stays in the store."""
        self._closed = True
        for part in self._attendance, self._turn_clock, self._retry:
            part.stop()
        self._bot_move.dismiss()
        self._spectators.clear()
        for session in self._attendance.present.values():
            session.controller = self._context.prelobby
        self._attendance.present.clear()
        del self._context.matches[self.id]
        self._context.bots -= len(self._levels)
        self._context.release_code(self._code)

    # Commands

    def _carry_out(self, session: Session, command: Command) -> Done:
        seat = self._seats[session.key]
        if seat not in self._attendance.present:
            raise Refusal(Code.WRONG_PHASE, "The match is over for you.")
        if isinstance(command, commands.Move):
            return self._move(seat, command)
        match command:
            case commands.Say():
                self._broadcast(session.chat(command))
            case commands.Resign():
                return self._resign(seat)
            case commands.Abandon():
                if self._attendance.status != "paused" or seat not in self._attendance.people:
                    raise Refusal(Code.NOT_ALLOWED, "Only a paused match can be abandoned.")
                return self._cut_short("abandoned")
            case commands.StartClock():
                self._require_play()
                self._turn_clock.start_for_idle_player()
                self._broadcast(self._presence())
            case _:
                raise Refusal(Code.WRONG_PHASE, "You are in a match.")
        return None

    def _require_play(self) -> None:
        if self._attendance.status != "playing":
            raise Refusal(Code.PAUSED, "Play is on hold until another player returns.")

    def _move(self, seat: int, command: commands.Move) -> Deferred[None]:
        game = self._game
        if command.version != game.version:
            raise Refusal(Code.STALE_VERSION, f"The game has moved on to version {game.version}.")
        if seat != game.position.turn:
            mover = game.position.nicknames[self._turn]
            raise Reason.NOT_YOUR_TURN.refusal(player=mover)
        self._require_play()
        return game.move(commands.move_of(game.position, command)).addCallback(self._moved)

    def _moved(self, update: GameUpdate, made_by: MadeBy = None) -> None:
        self._context.moves += 1
        if self._closed:
            return
        if made_by is None:
            self._turn_clock.moved_unaided()
        self._broadcast(evolve(update, made_by=made_by) if made_by else update)
        if update.state.turn is None:
            self._ended()
            return
        self._turn_clock.next_move(update.state.turn)
        if self._turn_clock.for_idle_player:
            self._broadcast(self._presence())

    def _resign(self, seat: int) -> Deferred[None]:
        attendance = self._attendance
        resigned = (*attendance.resigned, seat)
        remaining = [other for other in self._game.position.seats if other not in resigned]
        if len(remaining) == 1 or attendance.people.isdisjoint(remaining):
            places = standings(self._game.position, resigned)
            winner = min(remaining, key=lambda other: places[other].place)
            return self._cut_short("forfeit", winner, resigning=(seat,))

        def committed(_: None) -> None:
            if not self._closed:
                attendance.resigned = resigned
                session = attendance.present.pop(seat)
                session.controller = self._context.prelobby
                self._review()
                session.send(self._presence())

        return self._game.save(resigned, attendance.waiting).addCallback(committed)

    def _cut_short(
        self, ending: Ending, winner: int | None = None, resigning: tuple[int, ...] = ()
    ) -> Deferred[None]:
        ended = self._game.cut_short(ending, self._attendance.resigned + resigning, winner)
        return ended.addCallback(lambda _: self._ended())

    def _ended(self) -> None:
        result = self._game.result
        if self._closed or result is None:
            return
        log.info("Match {id} ended: {ending}", id=self.id, ending=result.ending)
        self._broadcast(result)
        rematch = Rematch.after(self._game.stored)
        for session in self._attendance.present.values():
            session.unconfirmed, session.rematch = result, rematch
        self.close()

    # Coming and going

    def _arrive(self, session: Session, greet: Callable[[int | None], None]) -> None:
        if not self._closed and self._seats[session.key] not in self._attendance.resigned:
            greet(self.id)
            self._seat([session])
            return
        # It ended, or their own resignation went through, while they waited in the mailbox.
        session.controller = self._context.prelobby
        greet(None)
        if self._game.result:
            session.send_result(self._game.result)

    def _seat(self, sessions: Sequence[Session]) -> None:
        for session in sessions:
            self._attendance.present[self._seats[session.key]] = session
            session.controller, session.rematch = self, None
            self._introduce(session)
        self._review()

    def _depart(self, session: Session) -> None:
        seat = self._seats[session.key]
        if self._attendance.present.get(seat) is session:
            self._attendance.depart(seat)
            self._review(departure=True)

    def _review(self, departure: bool = False) -> None:
        attendance = self._attendance
        waiting = attendance.waiting
        attendance.review()
        self._reviewed_at = self._context.clock.seconds()
        if attendance.status == "playing":
            self._turn_clock.run()
        elif attendance.status == "suspended" and self._turn not in attendance.present:
            self._turn_clock.pause_for_absence()
        else:
            self._turn_clock.stop()
        if attendance.waiting != waiting or (departure and attendance.status == "paused"):
            unawaited(self._game.save(attendance.resigned, attendance.waiting))
        self._broadcast(self._presence())

    # What the server does unasked

    def _wake(self) -> None:
        self._mailbox.post(lambda: None)

    def _countdown_ended(self) -> None:
        self._mailbox.post(lambda: self._broadcast(self._presence()))

    def _warn(self, seconds: float) -> None:
        self._broadcast(TurnWarning(seat=self._turn, seconds=seconds))

    def _do_what_is_due(self) -> None:
        attendance = self._attendance
        if self._closed or self._retry.running:
            return
        if attendance.status == "playing":
            self._move_if_due()
            return
        self._bot_move.dismiss()
        if attendance.forfeit_due:
            self._attempt(self._cut_short, "forfeit", attendance.waiting)
        elif not attendance.present and not self._spectators.spectators:
            self.close()

    def _move_if_due(self) -> None:
        seat, position = self._turn, self._game.position
        made_by: MadeBy = None
        if seat in self._levels:
            move = self._bot_move.choice(position, self._levels[seat])
        elif self._attendance.is_gone(seat):
            level = self.settings.stand_in
            move = self._bot_move.choice(position, level) if level else SKIP
            made_by = "stand-in" if level else None
        elif self._turn_clock.expired:
            move, made_by = self._bot_move.choice(position, "normal"), "clock"
        else:
            move = None
            self._bot_move.dismiss()
        if move is not None:
            self._attempt(lambda: self._game.move(move).addCallback(self._moved, made_by))

    def _attempt(self, change: Callable[..., Deferred[None]], *args: Any) -> None:
        """Make a change of the server's own, and try again later if it fails."""
        self._mailbox.post(lambda: maybeDeferred(change, *args).addErrback(self._failed))

    def _failed(self, failure: Failure) -> None:
        if not self._closed:
            self._retry.start(self._context.config.retry)
        report(failure)

    # Telling the table

    @property
    def _turn(self) -> int:
        turn = self._game.position.turn
        assert turn is not None, "a match that is over has left memory"
        return turn

    def _broadcast(self, update: Update) -> None:
        broadcast(update, (*self._attendance.present.values(), *self._spectators.spectators))

    def _presence(self) -> Presence:
        return self._attendance.presence(self._turn_clock.left)

    def _introduction(self) -> dict[str, Any]:
        nicknames, steps = self._game.position.nicknames, self._game.steps()
        return {
            "match": self.id,
            "settings": self.settings,
            "practice": self._practice,
            "bots": {nicknames[seat]: level for seat, level in self._levels.items()},
            "history": [step.events for step in steps],
            "rows": dealt_rows(steps),
        }

    def _introduce(self, session: Session) -> None:
        session.send(GameStarted(seat=self._seats[session.key], **self._introduction()))
        session.send(self._game.snapshot())

    def _listing(self) -> Table:
        return Table(
            lobby=self._code,
            players=self.settings.players,
            members=self._game.position.nicknames,
            playing=True,
            match=self.id,
            clock=self.settings.clock,
        )
