"""The phase in which a match is played.

Commands, arrivals, departures and timers all pass through one mailbox, which takes nothing
else while a change waits for the disk. Whenever it runs empty, `_do_what_is_due` acts for those
who cannot: bots, the absent, and players out of time. The match's pace says what is due.
"""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import Interface, implementer

from mesos.protocol import commands
from mesos.protocol.message import Command, Update
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import GameOver, GameUpdate, Presence
from mesos.protocol.values import DAY, Ending, MadeBy, OnlinePlayer, Table
from mesos.rules import SKIP
from mesos.server.chat import line_of
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done, Mailbox
from mesos.server.match.attendance import Attendance, Notes
from mesos.server.match.audience import Audience
from mesos.server.match.bot_move import PendingBotMove
from mesos.server.match.game import Game
from mesos.server.match.live_pace import LivePace
from mesos.server.match.pace import Forfeit, IPace, PaceHooks
from mesos.server.match.patient_pace import PatientPace
from mesos.server.match.spectators import Spectators
from mesos.server.session import IController, Request, Session, broadcast
from mesos.server.stored import StoredMatch, report, unawaited
from mesos.server.timer import Timer

log = Logger()


class IMatchOwner(Interface):
    """Whoever keeps track of the matches in memory."""

    def count_move() -> None:
        """A move has been stored."""

    def match_closed(match: "Match") -> None:
        """It has left memory."""

    def match_ended(match: StoredMatch, keys: Sequence[str]) -> None:
        """It has a result, and these players stay at its table."""


@implementer(IController)
class Match:
    def __init__(
        self, context: ServerContext, owner: IMatchOwner, stored: StoredMatch, just_dealt: bool
    ) -> None:
        """Raises `BadRecord`. It stays in memory only while it is heard, or has a move to make."""
        self._context = context
        self._owner = owner
        self._game = game = Game(context.store, stored)
        self.id = self.table = stored.id
        self.code, self.settings, self._practice = stored.code, stored.settings, stored.practice
        self._mailbox = Mailbox(self._do_what_is_due)
        self._attendance = attendance = Attendance(stored)
        self._saved = attendance.notes
        self._spectators = Spectators(context, self, self._tell, self.wake)
        self._audience = Audience(context.sessions, stored, game, attendance, self._spectators)
        pace = LivePace if stored.settings.patience is None else PatientPace
        hooks = PaceHooks(self._change, self._note, self.wake, self._tell)
        self._pace: IPace = pace(context, stored, attendance, hooks, game.turn, just_dealt)
        self._bot_move = PendingBotMove(context.chooser, self.wake)
        self._sponsor = ""
        self._retry = Timer(context.clock, self.wake)
        self._reviewed_at = context.store.served()
        self.closed = False

    # For its owner

    @property
    def bots(self) -> int:
        return len(self._attendance.levels)

    @property
    def audience(self) -> Audience:
        return self._audience

    def has_player(self, key: str) -> bool:
        return key in self._attendance.seat_of

    def listing(self) -> Table:
        return Table(
            lobby=self.code,
            players=self.settings.players,
            members=self._game.position.nicknames,
            playing=True,
            match=self.id,
            clock=self.settings.clock,
            patience=self.settings.patience,
        )

    def begin(self, sessions: Sequence[Session]) -> None:
        log.info("Match {id} began: {players!r}", id=self.id, players=self._game.position.nicknames)
        self._mailbox.post(self._begin, sessions)

    def arrive(self, session: Session, admitted: Callable[[], None]) -> Done:
        """Seat a returning player, calling `admitted` first, or raise `Refusal`."""
        return self._mailbox.run(self._arrive, session, admitted)

    def watch(self, session: Session, request: Request) -> None:
        self._audience.admit_spectator(session, request, self._presence())

    def abandon(self) -> Done:
        """End with no result, whoever is at the table."""
        return self._mailbox.run(lambda: None if self.closed else self._cut_short("abandoned"))

    def replace(self, key: str, store_another: Callable[[StoredMatch], Deferred[None]]) -> Done:
        """Give way to a match that a player makes of this one, in one write that abandons it."""

        def replaced(_: None) -> None:
            over = GameOver(match=self.id, ending="abandoned", practice=True, standings=())
            broadcast(over, (other for other in self._audience.sessions if other.key != key))
            self._context.reminders.cancel(self.id)
            self.close()

        def give_way() -> Deferred[None]:
            if self.closed:
                raise Reason.MATCH_OVER.refusal()
            return store_another(self._game.stored(self._attendance.notes)).addCallback(replaced)

        return self._mailbox.run(give_way)

    def tidy(self) -> None:
        """Call this every hour or so."""
        self._mailbox.post(self._tidy)

    def wake(self) -> None:
        """Do what is due, or leave memory if nothing is and nobody is here."""
        self._mailbox.post(lambda: None)

    def close(self) -> None:
        """Leave memory, with no timer running. What was committed stays in the store."""
        if self.closed:
            return
        self.closed = True
        self._pace.stop()
        self._retry.stop()
        self._bot_move.dismiss()
        self._spectators.close()
        for session in list(self._attendance.sessions.values()):
            session.move_to_pre_lobby()
        self._owner.match_closed(self)

    # For its sessions

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        return self._mailbox.run(self._carry_out, session, command, request)

    def resume(self, session: Session) -> None:
        seat = self._attendance.seat_of[session.key]
        self._audience.introduce(session, seat)
        session.send(self._presence())
        self._audience.catch_up(session)
        self.looked(session)

    def looked(self, session: Session) -> None:
        attendance = self._attendance
        seat = attendance.seat_of[session.key]
        if not session.looking:
            self._change(lambda: None)
        elif seat not in attendance.present or attendance.notes.states[seat].stand_in:
            self._change(lambda: attendance.take_seat_back(seat))

    def require_free_to_go(self) -> None:
        """A seat in a match is kept."""

    def left(self, session: Session) -> None:
        # At once, since the session may hear another table before this mailbox is free.
        if self._attendance.sessions.pop(self._attendance.seat_of[session.key], None):
            self._change(lambda: None)

    def describe(self, session: Session) -> OnlinePlayer:
        player = OnlinePlayer(nickname=session.nickname, doing="playing", bot=session.program)
        return player if self.settings.private else evolve(player, lobby=self.code, match=self.id)

    # Commands

    def _carry_out(self, session: Session, command: Command, request: Request) -> Done:
        attendance = self._attendance
        seat = attendance.seat_of[session.key]
        if self.closed or session.controller is not self or seat in attendance.notes.resigned:
            raise Reason.MATCH_OVER.refusal()
        if seat not in attendance.present and isinstance(command, commands.Move | commands.Say):
            session.looking = True
            attendance.idle -= {seat}
            self._review()
        if isinstance(command, commands.Move):
            return self._move(seat, command)
        match command:
            case commands.Say():
                line = line_of(session, command, self._context.date())
                self._audience.say(line)
                unawaited(self._context.store.add_chat(self.id, line))
            case commands.LeaveMatch():
                session.move_to_pre_lobby()
                unawaited(self._context.store.set_last_table(session.key, None))
            case commands.GetRecap():
                request.answer(self._audience.recap(seat))
            case commands.Resign():
                return self._resign(seat)
            case commands.Abandon():
                return self._agree_to_abandon(seat)
            case commands.PlayOn():
                late = self._pace.late_seat(seat)
                return self._commit(attendance.notes.with_state(late, stand_in=True))
            case commands.StartClock():
                self._pace.start_clock()
                self._tell(self._presence())
            case _:
                raise Reason.IN_A_MATCH.refusal()
        return None

    def _move(self, seat: int, command: commands.Move) -> Deferred[None]:
        game = self._game
        if command.version != game.version:
            raise Reason.STALE_VERSION.refusal(version=game.version)
        if seat != game.position.turn:
            raise Reason.NOT_YOUR_TURN.refusal(player=game.position.nicknames[game.turn])
        if self._pace.status != "playing":
            raise Reason.PAUSED.refusal()
        move = commands.move_of(game.position, command)
        if self._attendance.notes.states[seat].stand_in:
            self._attendance.take_seat_back(seat)
            self._review()
        written = game.move(move, None, self._attendance.notes, self._pace.moves_unattended)
        return written.addCallbacks(self._moved, self._move_not_stored, (seat, True))

    def _moved(self, update: GameUpdate, seat: int, by_player: bool) -> None:
        self._owner.count_move()
        if self.closed:
            return
        self._audience.tell(update)
        attendance, turn = self._attendance, update.state.turn
        if turn is None:
            self._ended()
            return
        if by_player:
            attendance.notes = attendance.notes.after_own_move(seat)
        if self._pace.moved(seat, update.made_by, turn) or attendance.notes is not self._saved:
            self._review()
        if turn not in attendance.sessions and turn != seat:
            self._audience.call_to_move(turn)

    def _move_not_stored(self, failure: Failure) -> Failure:
        if not self.closed:
            self._pace.move_not_stored()
        return failure

    def _resign(self, seat: int) -> Deferred[None]:
        attendance = self._attendance
        notes = attendance.notes.after_resignation(seat)
        winner = attendance.winner_by_resignation(self._game.position, notes.resigned)
        if winner is not None:
            return self._cut_short("forfeit", winner, notes)

        def show_out(_: None) -> None:
            # It may be another session by now, or none.
            if leaver := attendance.sessions.pop(seat, None):
                leaver.move_to_pre_lobby()

        return self._commit(notes).addCallback(show_out)

    def _agree_to_abandon(self, seat: int) -> Deferred[None]:
        attendance = self._attendance
        if seat not in attendance.people:
            raise Reason.PROGRAM_CANNOT_ABANDON.refusal()
        if seat in self._awaited:
            raise Reason.FORFEIT_AWAITED.refusal()
        if self._pace.abandons_alone(seat) or attendance.others_agree_to_abandon(seat):
            return self._cut_short("abandoned")
        return self._commit(attendance.notes.with_state(seat, wants_to_abandon=True))

    # Coming and going

    def _begin(self, sessions: Sequence[Session]) -> None:
        self._seat(sessions)
        self._audience.call_to_move(self._game.turn)

    def _arrive(self, session: Session, admitted: Callable[[], None]) -> None:
        seat = self._attendance.seat_of.get(session.key)
        if self.closed or seat is None or seat in self._attendance.notes.resigned:
            raise Reason.NO_SUCH_SEAT.refusal(match=self.id)
        if session.program and not self._practice:
            raise Reason.PROGRAM_IN_RATED_MATCH.refusal()
        if not session.ended:
            session.controller.require_free_to_go()
            admitted()
            session.looking = True
            self._seat([session])

    def _seat(self, sessions: Sequence[Session]) -> None:
        for session in sessions:
            seat = self._attendance.seat_of[session.key]
            session.move_to(self)
            self._attendance.sessions[seat] = session
            self._sponsor = self._sponsor or session.connection.limits.network or session.key
            self._attendance.take_seat_back(seat)
            self._audience.introduce(session, seat)
        self._review()
        for session in sessions:
            self._audience.catch_up(session)

    # Changes other than moves

    def _change(self, change: Callable[[], object]) -> None:
        self._mailbox.post(self._if_open, change, self._review)

    def _note(self, change: Callable[[], object]) -> None:
        self._mailbox.post(self._if_open, change, self._save)

    def _if_open(self, change: Callable[[], object], then: Callable[[], None]) -> None:
        if not self.closed:
            change()
            then()

    def _commit(self, notes: Notes) -> Deferred[None]:
        """Adopt what a player has asked for, once it is stored."""

        def adopt(_: None) -> None:
            if not self.closed:
                self._attendance.notes = self._saved = notes
                self._review()

        return self._game.save(notes, self._pace.moves_unattended).addCallback(adopt)

    def _review(self) -> None:
        """Work out what follows from who is here, store it, and tell the table."""
        self._reviewed_at = self._context.store.served()
        self._attendance.refresh(self._reviewed_at)
        self._pace.review()
        self._save()
        self._tell(self._presence())

    def _save(self) -> None:
        if self._attendance.notes is not self._saved:
            self._saved = self._attendance.notes
            unawaited(self._game.save(self._saved, self._pace.moves_unattended))

    def _tidy(self) -> Done:
        if self.closed:
            return None
        now = self._context.store.served()
        # A waiting program or spectator keeps a paused match in memory, but not for ever.
        paused = self._pace.status == "paused"
        if paused and now - self._reviewed_at > self._context.config.keep_paused:
            return self._cut_short("abandoned").addErrback(report)
        self._attendance.note_long_stays(now, longer_than=DAY / 2)
        self._save()
        return None

    def _cut_short(
        self, ending: Ending, winner: int | None = None, notes: Notes | None = None
    ) -> Deferred[None]:
        ended = self._game.cut_short(ending, notes or self._attendance.notes, winner)
        return ended.addCallback(lambda _: self._ended())

    def _ended(self) -> None:
        result, attendance = self._game.result, self._attendance
        if self.closed or result is None:
            return
        log.info("Match {id} ended: {ending}", id=self.id, ending=result.ending)
        self._context.reminders.cancel(self.id)
        self._audience.tell_result(result)
        self.close()
        stored = evolve(self._game.stored(attendance.notes), chat=self._audience.chat.lines)
        self._owner.match_ended(stored, attendance.remaining_keys)

    # What the server does unasked

    def _do_what_is_due(self) -> None:
        if self.closed or self._retry.running:
            return
        due = self._pace.due()
        if due is None:
            self._bot_move.dismiss()
            if not self._attendance.sessions and not self._spectators.sessions:
                self.close()
        elif isinstance(due, Forfeit):
            self._attempt(self._cut_short, "forfeit", due.winner)
        elif due.level is None:
            self._attempt(self._move_for_seat, SKIP, due.made_by)
        else:
            sponsor = self._sponsor or str(self.id)
            if move := self._bot_move.choice(self._game.position, due.level, sponsor):
                self._attempt(self._move_for_seat, move, due.made_by)

    def _move_for_seat(self, move: str, made_by: MadeBy) -> Deferred[None]:
        seat = self._game.turn
        written = self._game.move(
            move, made_by, self._attendance.notes, self._pace.moves_unattended
        )
        return written.addCallback(self._moved, seat, False)

    def _attempt(self, change: Callable[..., Deferred[None]], *args: Any) -> None:
        """Make a change of the server's own, and try again later if it fails."""
        self._mailbox.post(lambda: maybeDeferred(change, *args).addErrback(self._failed))

    def _failed(self, failure: Failure) -> None:
        if not self.closed:
            self._retry.start(self._context.config.retry)
        report(failure)

    # Telling the table

    def _tell(self, update: Update) -> None:
        self._audience.tell(update)

    @property
    def _awaited(self) -> tuple[int, ...]:
        return () if self._practice else self._attendance.notes.seats_with("awaited")

    def _presence(self) -> Presence:
        abandoning = self._attendance.notes.seats_with("wants_to_abandon")
        return evolve(self._pace.presence(), abandoning=abandoning, awaited=self._awaited)
