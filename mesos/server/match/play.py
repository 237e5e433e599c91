"""A match in memory, and how each change to it is stored and told.

Commands, arrivals, departures and timers all pass through one mailbox, which takes nothing
else while a change waits for the disk. Whenever it runs empty, `_do_what_is_due` acts for those
who cannot: bots, the absent, and players out of time. The match's pace says what is due.
"""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve, frozen
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from mesos.protocol.message import Update
from mesos.protocol.updates import GameUpdate, Presence
from mesos.protocol.values import DAY, Ending, MadeBy
from mesos.rules import SKIP
from mesos.rules.guided import GUIDED_DEAL, guided_moves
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
from mesos.server.session import IController
from mesos.server.stored import StoredMatch, report, unawaited
from mesos.server.timer import Timer

log = Logger()


@frozen(kw_only=True)
class PlayHooks:
    """What a match's owner is told: see `IMatchOwner`."""

    moved: Callable[[], None]
    closed: Callable[[], None]
    ended: Callable[[StoredMatch, Sequence[str]], None]


class Play:
    """Call `move`, `commit`, `review`, `tidy` and `cut_short` only from inside the mailbox."""

    def __init__(
        self,
        context: ServerContext,
        controller: IController,
        hooks: PlayHooks,
        stored: StoredMatch,
        just_dealt: bool,
    ) -> None:
        """Raises `BadRecord`."""
        self._context = context
        self._hooks = hooks
        self._id, self._practice = stored.id, stored.practice
        self._guided = stored.settings.deal == GUIDED_DEAL
        self.game = game = Game(context.store, stored)
        self.mailbox = Mailbox(self._do_what_is_due)
        self.attendance = attendance = Attendance(stored)
        self._spectators = Spectators(context, controller, self._tell, self.wake)
        self.audience = Audience(context.sessions, stored, game, attendance, self._spectators)
        pace = LivePace if stored.settings.patience is None else PatientPace
        pace_hooks = PaceHooks(self.change, self._note, self.wake, self._tell)
        self.pace: IPace = pace(context, stored, attendance, pace_hooks, game.turn, just_dealt)
        self.sponsor = ""
        """The address or player whose share of the bots' thinking time this match uses."""
        self.closed = False
        self._saved_notes = attendance.notes
        self._bot_move = PendingBotMove(context.chooser, self.wake)
        self._retry = Timer(context.clock, self.wake)
        self._reviewed_at = context.store.served()

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats for whose forfeit another player has waited, in a rated match."""
        return () if self._practice else self.attendance.notes.seats_with("awaited")

    def presence(self) -> Presence:
        abandoning = self.attendance.notes.seats_with("wants_to_abandon")
        return evolve(self.pace.presence(), abandoning=abandoning, awaited=self.awaited)

    def wake(self) -> None:
        """Do what is due, or leave memory if nothing is and nobody is here."""
        self.mailbox.post(lambda: None)

    def close(self) -> None:
        """Leave memory, with no timer running. What was committed stays in the store."""
        if self.closed:
            return
        self.closed = True
        self.pace.stop()
        self._retry.stop()
        self._bot_move.dismiss()
        self._spectators.close()
        for session in list(self.attendance.sessions.values()):
            session.move_to_pre_lobby()
        self._hooks.closed()

    def _tell(self, update: Update) -> None:
        self.audience.tell(update)

    # Moves

    def move(self, move: str, made_by: MadeBy, by_player: bool) -> Deferred[None]:
        """Make a move for the seat whose turn it is. Raises `IllegalMove`."""
        notes = self.attendance.notes
        written, update = self.game.store_move(move, made_by, notes, self.pace.moves_unattended)
        return written.addBoth(self._move_written, move, update, by_player)

    def _move_written(
        self, failure: Failure | None, move: str, update: GameUpdate, by_player: bool
    ) -> Failure | None:
        if failure is not None:
            if by_player and not self.closed:
                self.pace.move_not_stored()
            return failure
        seat = self.game.turn
        self.game.adopt_move(move, update)
        self._hooks.moved()
        if self.closed:
            return None
        self.audience.tell(update)
        attendance, turn = self.attendance, update.state.turn
        if turn is None:
            self._ended()
            return None
        if by_player:
            attendance.notes = attendance.notes.after_own_move(seat)
        if self.pace.moved(seat, update.made_by, turn) or attendance.notes is not self._saved_notes:
            self.review()
        if turn not in attendance.sessions and turn != seat:
            self.audience.call_to_move(turn)
        return None

    # Other changes

    def change(self, change: Callable[[], object] = lambda: None) -> None:
        """In the mailbox's turn, change the attendance and then `review` it."""
        self.mailbox.post(self._if_open, change, self.review)

    def commit(self, notes: Notes) -> Deferred[None]:
        """Adopt what a player has asked for, once it is stored."""

        def adopt(_: None) -> None:
            if not self.closed:
                self.attendance.notes = self._saved_notes = notes
                self.review()

        return self.game.save(notes, self.pace.moves_unattended).addCallback(adopt)

    def review(self) -> None:
        """Work out what follows from who is here, store it, and tell the table."""
        self._reviewed_at = self._context.store.served()
        self.attendance.refresh(self._reviewed_at)
        self.pace.review()
        self._save()
        self._tell(self.presence())

    def tidy(self) -> Done:
        if self.closed:
            return None
        now = self._context.store.served()
        # A waiting program or spectator keeps a paused match in memory, but not for ever.
        paused = self.pace.status == "paused"
        if paused and now - self._reviewed_at > self._context.config.keep_paused:
            return self.cut_short("abandoned").addErrback(report)
        self.attendance.note_long_stays(now, longer_than=DAY / 2)
        self._save()
        return None

    def cut_short(
        self, ending: Ending, winner: int | None = None, notes: Notes | None = None
    ) -> Deferred[None]:
        ended = self.game.cut_short(ending, notes or self.attendance.notes, winner)
        return ended.addCallback(lambda _: self._ended())

    def _note(self, change: Callable[[], object]) -> None:
        self.mailbox.post(self._if_open, change, self._save)

    def _if_open(self, change: Callable[[], object], then: Callable[[], None]) -> None:
        if not self.closed:
            change()
            then()

    def _save(self) -> None:
        if self.attendance.notes is not self._saved_notes:
            self._saved_notes = self.attendance.notes
            unawaited(self.game.save(self._saved_notes, self.pace.moves_unattended))

    def _ended(self) -> None:
        result, attendance = self.game.result, self.attendance
        if self.closed or result is None:
            return
        log.info("Match {id} ended: {ending}", id=self._id, ending=result.ending)
        self._context.reminders.cancel(self._id)
        self.audience.tell_result(result)
        self.close()
        stored = evolve(self.game.stored(attendance.notes), chat=self.audience.chat.lines)
        self._hooks.ended(stored, attendance.remaining_keys)

    # What the server does unasked

    def _do_what_is_due(self) -> None:
        if self.closed or self._retry.running:
            return
        due = self.pace.due()
        if due is None:
            self._bot_move.dismiss()
            if not self.attendance.sessions and not self._spectators.sessions:
                self.close()
        elif isinstance(due, Forfeit):
            self._attempt(self.cut_short, "forfeit", due.winner)
        elif due.level is None:
            self._attempt(self.move, SKIP, due.made_by, by_player=False)
        else:
            sponsor = self.sponsor or str(self._id)
            if move := self._bot_move.choice(self.game.position, due.level, sponsor):
                self._attempt(self.move, self._keep_to_lesson(move), due.made_by, by_player=False)

    def _keep_to_lesson(self, move: str) -> str:
        """In the guided game, the bot leaves to the learner what a lesson is about."""
        allowed = guided_moves(self.game.position) if self._guided else []
        return move if move in allowed or not allowed else allowed[0]

    def _attempt(self, change: Callable[..., Deferred[None]], *args: Any, **kwargs: Any) -> None:
        """Make a change of the server's own, and try again later if it fails."""
        self.mailbox.post(lambda: maybeDeferred(change, *args, **kwargs).addErrback(self._failed))

    def _failed(self, failure: Failure) -> None:
        if not self.closed:
            self._retry.start(self._context.config.retry)
        report(failure)
