"""The pace for strangers and programs: the absent are skipped, and the last to stay wins."""

from enum import Enum, auto

from attrs import evolve
from zope.interface import implementer

from mesos.protocol.reasons import Reason
from mesos.protocol.updates import Presence, TurnWarning
from mesos.protocol.values import Absence, MadeBy, Status
from mesos.server.context import ServerContext
from mesos.server.match.attendance import Attendance, Notes
from mesos.server.match.pace import Due, Forfeit, IPace, PaceHooks, ServerMove
from mesos.server.match.turn_clock import TurnClock
from mesos.server.stored import StoredMatch
from mesos.server.timer import Timer

CLOCK_MOVES_UNTIL_IDLE = 3
STORE_COUNTDOWN_EVERY = 5
"""Seconds, which is the most that a restart can give back to an absent player."""


class State(Enum):
    PLAYING = auto()
    LEFT_ALONE = auto()
    """One person has stayed. They play on against stand-ins, or else wait for a forfeit."""
    PAUSED = auto()
    """No timer runs."""


class Present(Enum):
    ENOUGH = auto()
    """Two seats can play, one of them a person's."""
    THE_ONE_WHO_STAYED = auto()
    ANOTHER_ALONE = auto()
    NO_PERSON = auto()


NEXT_STATE = {
    (State.PLAYING, Present.ENOUGH): State.PLAYING,
    (State.PLAYING, Present.THE_ONE_WHO_STAYED): State.LEFT_ALONE,
    (State.PLAYING, Present.ANOTHER_ALONE): State.LEFT_ALONE,
    (State.PLAYING, Present.NO_PERSON): State.PAUSED,
    (State.LEFT_ALONE, Present.ENOUGH): State.PLAYING,
    (State.LEFT_ALONE, Present.THE_ONE_WHO_STAYED): State.LEFT_ALONE,
    (State.LEFT_ALONE, Present.ANOTHER_ALONE): State.PAUSED,
    (State.LEFT_ALONE, Present.NO_PERSON): State.PAUSED,
    (State.PAUSED, Present.ENOUGH): State.PLAYING,
    (State.PAUSED, Present.THE_ONE_WHO_STAYED): State.LEFT_ALONE,
    (State.PAUSED, Present.ANOTHER_ALONE): State.PAUSED,
    (State.PAUSED, Present.NO_PERSON): State.PAUSED,
}


@implementer(IPace)
class LivePace:
    def __init__(
        self,
        context: ServerContext,
        match: StoredMatch,
        attendance: Attendance,
        hooks: PaceHooks,
        turn: int,
        just_dealt: bool,
    ) -> None:
        self._context = context
        self._attendance = attendance
        self._hooks = hooks
        self._stand_in = match.settings.stand_in
        self._practice = match.practice
        self._turn = turn
        self._state = State.PLAYING if just_dealt else State.PAUSED
        self.status: Status = "paused"
        self._stayer = match.waiting
        self._absentees: list[int] = []
        """Those whose forfeit is being counted down."""
        self._charged_until = 0.0
        self._forfeit = context.countdown(self._countdown_ended)
        self._forfeit_due = False
        self._checkpoint = context.countdown(lambda: hooks.note(self._store_countdown))
        self._grace: dict[int, Timer] = {}
        self._clock = TurnClock(context, match.settings.clock, self._warn, hooks.wake)
        self._clock.next_move(turn)

    def review(self) -> None:
        before, self._state = self._state, NEXT_STATE[self._state, self._present()]
        if before is State.LEFT_ALONE and self._state is not before:
            self._end_wait()
        if self._state is State.PLAYING or self._stayer in self._attendance.notes.resigned:
            self._forget_stayer()
        if self._state is State.LEFT_ALONE and before is not self._state:
            self._begin_wait(returning=before is State.PAUSED)
        self.status = self._status()
        self._review_grace()
        if self.status == "playing":
            self._clock.run()
        elif self.status == "suspended" and self._turn not in self._attendance.present:
            self._clock.pause_for_absence()
        else:
            self._clock.stop()

    def moved(self, seat: int, made_by: MadeBy, turn: int) -> bool:
        if made_by is None:
            self._clock.moved_unaided()
        elif made_by == "clock":
            self._count_clock_move(seat)
        self._turn = turn
        self._clock.next_move(turn)
        return self._clock.for_idle_player

    def move_not_stored(self) -> None:
        # They moved in time, so the clock must not replace their move when the disk is back.
        self._clock.next_move(self._turn)

    def due(self) -> Due:
        attendance, seat = self._attendance, self._turn
        if self.status != "playing":
            stayer = self._stayer
            return Forfeit(stayer) if self._forfeit_due and stayer is not None else None
        if seat in attendance.levels:
            return ServerMove(attendance.levels[seat])
        if seat not in attendance.present and self._is_gone(seat):
            return ServerMove(self._stand_in, "stand-in" if self._stand_in else None)
        return ServerMove("normal", "clock") if self._clock.expired else None

    def moves_unattended(self, notes: Notes, turn: int) -> bool:
        return False

    def start_clock(self) -> None:
        if self.status != "playing":
            raise Reason.PAUSED.refusal()
        self._clock.start_for_idle_player()

    def late_seat(self, asker: int) -> int:
        raise Reason.TABLE_NOT_PATIENT.refusal()

    def abandons_alone(self, seat: int) -> bool:
        if self._practice and self.status != "paused":
            raise Reason.NOT_PAUSED.refusal()
        long_ago = self._context.store.served() - self._context.config.abandon_unseen
        return self._practice or self._attendance.others_unseen_since(seat, long_ago)

    def presence(self) -> Presence:
        attendance = self._attendance
        away = tuple(
            Absence(
                seat=seat,
                resigned=seat in attendance.notes.resigned,
                grace=_rounded(self._grace[seat].left) if seat in self._grace else None,
                idle=seat in attendance.idle and seat in attendance.sessions,
            )
            for seat in attendance.away
        )
        stood_in_for = filter(self._is_gone, attendance.away) if self._stand_in else ()
        return Presence(
            status=self.status,
            away=away,
            paused=self.status != "playing",
            forfeit_in=_rounded(self._forfeit.left or 0) if self.status == "suspended" else None,
            move_in=_rounded(self._clock.left),
            stand_ins=tuple(stood_in_for),
        )

    def stop(self) -> None:
        self._clock.stop()
        for timer in self._forfeit, self._checkpoint, *self._grace.values():
            timer.stop()

    def _present(self) -> Present:
        attendance = self._attendance
        if attendance.people.isdisjoint(attendance.present):
            return Present.NO_PERSON
        if len(attendance.present) + len(attendance.levels) > 1:
            return Present.ENOUGH
        if self._stayer in attendance.present:
            return Present.THE_ONE_WHO_STAYED
        return Present.ANOTHER_ALONE

    def _status(self) -> Status:
        if self._state is State.PAUSED:
            return "paused"
        return "playing" if self._state is State.PLAYING or self._stand_in else "suspended"

    # Grace, and players who leave their moves to the clock

    def _is_gone(self, seat: int) -> bool:
        """Whether play no longer waits for a player."""
        grace = self._grace.get(seat)
        return seat in self._attendance.notes.resigned or (grace is not None and not grace.running)

    def _review_grace(self) -> None:
        away = self._attendance.away
        for seat in list(self._grace):
            if seat not in away or self.status == "paused":
                self._grace.pop(seat).stop()
        if self.status == "playing":
            for seat in away:
                if seat not in self._grace and seat not in self._attendance.notes.resigned:
                    self._grace[seat] = self._context.countdown(self._grace_ended)
                    self._grace[seat].start(self._context.config.grace)

    def _grace_ended(self) -> None:
        self._hooks.change(lambda: None)

    def _count_clock_move(self, seat: int) -> None:
        attendance = self._attendance
        count = attendance.notes.states[seat].clock_moves + 1
        attendance.notes = attendance.notes.with_state(seat, clock_moves=count)
        if count >= CLOCK_MOVES_UNTIL_IDLE:
            attendance.idle |= {seat}

    def _warn(self, seconds: float) -> None:
        self._hooks.tell(TurnWarning(seat=self._turn, seconds=seconds))

    # Being left alone

    def _begin_wait(self, returning: bool) -> None:
        attendance, config = self._attendance, self._context.config
        [self._stayer] = attendance.present
        if not returning:
            # They count as having stayed only once heard from: their link may be dead too.
            session = attendance.sessions[self._stayer]
            session.when_heard(lambda: self._hooks.change(self._stayer_heard))
            session.connection.ping()
        if self._stand_in:
            return
        self._absentees = self._still_away()
        self._charged_until = self._context.store.served()
        seconds = max(map(self._forfeit_left, self._absentees))
        if returning:
            # What cut this player off may have kept the others out, so they get time to return.
            seconds = max(seconds, min(config.grace, config.last_player))
        self._forfeit.start(seconds)
        self._checkpoint.start(STORE_COUNTDOWN_EVERY)

    def _stayer_heard(self) -> None:
        attendance = self._attendance
        if self._state is State.LEFT_ALONE and self._stayer in attendance.sessions:
            attendance.notes = evolve(attendance.notes, waiting=self._stayer)
            for seat in self._still_away():
                attendance.notes = attendance.notes.with_state(seat, awaited=True)

    def _end_wait(self) -> None:
        self._forfeit.stop()
        self._checkpoint.stop()
        if self._state is State.PAUSED and self._attendance.notes.waiting is None:
            self._forget_stayer()  # They lost the link at the same time as the others.
        else:
            self._charge_absentees()
        self._absentees, self._forfeit_due = [], False

    def _store_countdown(self) -> None:
        if self._forfeit.running:
            self._checkpoint.start(STORE_COUNTDOWN_EVERY)
            if self._attendance.notes.waiting is not None:
                self._charge_absentees()

    def _charge_absentees(self) -> None:
        attendance, now = self._attendance, self._context.store.served()
        waited, self._charged_until = now - self._charged_until, now
        for seat in self._absentees:
            left = max(0, self._forfeit_left(seat) - waited)
            attendance.notes = attendance.notes.with_state(seat, awaited=True, forfeit_left=left)

    def _forget_stayer(self) -> None:
        self._stayer = None
        if self._attendance.notes.waiting is not None:
            self._attendance.notes = evolve(self._attendance.notes, waiting=None)

    def _still_away(self) -> list[int]:
        resigned = self._attendance.notes.resigned
        return [seat for seat in self._attendance.away if seat not in resigned]

    def _forfeit_left(self, seat: int) -> float:
        left = self._attendance.notes.states[seat].forfeit_left
        return self._context.config.last_player if left is None else left

    def _countdown_ended(self) -> None:
        """A forfeit needs a winner whose link works. Otherwise everyone may be cut off."""
        session = None if self._stayer is None else self._attendance.sessions.get(self._stayer)
        if session is None or self.status != "suspended" or self._forfeit.running:
            return
        if session.connection.silent:
            session.when_heard(self._countdown_ended)
        else:
            self._forfeit_due = True
            self._hooks.wake()


def _rounded(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 1)
