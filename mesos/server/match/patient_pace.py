"""The pace for friends: no timer skips anyone, and the others say when a bot plays on."""

from enum import Enum, auto

from zope.interface import implementer

from mesos.protocol.reasons import Reason
from mesos.protocol.updates import Presence
from mesos.protocol.values import Absence, MadeBy, Status
from mesos.server.context import ServerContext
from mesos.server.match.attendance import Attendance, Notes
from mesos.server.match.pace import Due, IPace, PaceHooks, ServerMove
from mesos.server.stored import StoredMatch


class State(Enum):
    WAITING = auto()
    """For a player, who still has time."""
    LATE = auto()
    """The others may send PLAY_ON."""
    SERVER_MOVES = auto()
    """For one of its bots, as a stand-in, or to skip a player who has resigned."""


STATE = {
    # Whether the seat to move is the server's, and whether the table has patience left.
    (False, True): State.WAITING,
    (False, False): State.LATE,
    (True, True): State.SERVER_MOVES,
    (True, False): State.SERVER_MOVES,
}


@implementer(IPace)
class PatientPace:
    """Its state follows from what is stored, so a match needs no memory while it waits."""

    status: Status = "playing"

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
        self._match = match
        self._attendance = attendance
        self._turn = turn
        self._turn_began, self._turn_date = match.turn_began, match.turn_date
        self._patience = match.settings.patience or 0
        self._patience_left = context.countdown(lambda: hooks.change(lambda: None))
        if (left := match.turn_began + self._patience - context.store.served()) > 0:
            self._patience_left.start(left)
        self.review()
        if just_dealt:
            self._remind(new_turn=True)

    def review(self) -> None:
        by_server = self.moves_unattended(self._attendance.notes, self._turn)
        self._state = STATE[by_server, self._patience_left.running]

    def moved(self, seat: int, made_by: MadeBy, turn: int) -> bool:
        was_late = self._state is State.LATE
        self._turn = turn
        self._turn_began, self._turn_date = self._context.store.served(), self._context.date()
        self._patience_left.start(self._patience)
        self.review()
        self._remind(new_turn=turn != seat or made_by is not None)
        return was_late

    def move_not_stored(self) -> None:
        """Patience stands still by itself while the disk fails."""

    def due(self) -> Due:
        attendance, seat = self._attendance, self._turn
        if self._state is not State.SERVER_MOVES:
            return None
        if seat in attendance.levels:
            return ServerMove(attendance.levels[seat])
        if seat in attendance.notes.resigned:
            return ServerMove(None)
        return ServerMove(self._match.settings.stand_in or "normal", "stand-in")

    def moves_unattended(self, notes: Notes, turn: int) -> bool:
        is_bot = turn in self._attendance.levels
        return is_bot or turn in notes.resigned or notes.states[turn].stand_in

    def start_clock(self) -> None:
        raise Reason.NO_CLOCK_HERE.refusal()

    def late_seat(self, asker: int) -> int:
        if asker == self._turn:
            raise Reason.YOUR_OWN_TURN.refusal()
        if self._state is not State.LATE:
            raise Reason.NOT_LATE.refusal(player=self._match.record.players[self._turn])
        return self._turn

    def abandons_alone(self, seat: int) -> bool:
        # Nobody has cause to look in until it is their turn, so only that wait is neglect.
        long_ago = self._context.store.served() - self._context.config.abandon_unseen
        kept_waiting = self._turn != seat and self._turn_began <= long_ago
        return kept_waiting and self._attendance.others_unseen_since(seat, long_ago)

    def presence(self) -> Presence:
        notes = self._attendance.notes
        away = (Absence(seat=s, resigned=s in notes.resigned) for s in self._attendance.away)
        return Presence(
            status=self.status,
            away=tuple(away),
            paused=False,
            waited=round(max(0, self._context.date() - self._turn_date), 1),
            late=self._turn if self._state is State.LATE else None,
            stand_ins=notes.seats_with("stand_in"),
        )

    def stop(self) -> None:
        self._patience_left.stop()

    def _remind(self, new_turn: bool) -> None:
        if new_turn and self._state is State.WAITING:
            self._context.reminders.start(self._match.id)
        else:
            self._context.reminders.cancel(self._match.id)
