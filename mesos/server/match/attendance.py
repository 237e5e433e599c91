"""Who is at a match's table, and what is remembered of those who were not."""

from typing import Any

from attrs import evolve, frozen

from mesos.rules import Position, standings
from mesos.server.practice import is_person
from mesos.server.session import Session
from mesos.server.stored import SeatState, StoredMatch


@frozen
class Notes:
    """All that is stored of a match as it goes on, apart from its moves and its chat."""

    states: tuple[SeatState, ...]
    resigned: tuple[int, ...]
    waiting: int | None
    """The seat that was left alone at a live table, and has been heard from since."""

    @staticmethod
    def of(match: StoredMatch) -> "Notes":
        states = tuple(seat.state for seat in match.seats)
        return Notes(states, match.record.resigned, match.waiting)

    def with_state(self, seat: int, **changes: Any) -> "Notes":
        states = list(self.states)
        states[seat] = evolve(states[seat], **changes)
        return evolve(self, states=tuple(states))

    def after_own_move(self, seat: int) -> "Notes":
        """A player's own move clears all that their absences had left against them."""
        state = self.states[seat]
        if state.clock_moves or state.awaited or state.wants_to_abandon:
            return self.with_state(
                seat, clock_moves=0, awaited=False, wants_to_abandon=False, forfeit_left=None
            )
        return self

    def after_resignation(self, seat: int) -> "Notes":
        """It is another match now, so those who had agreed to abandon it must say so again."""
        states = tuple(evolve(state, wants_to_abandon=False) for state in self.states)
        return evolve(self, states=states, resigned=(*self.resigned, seat))

    def seats_with(self, flag: str) -> tuple[int, ...]:
        """Those still in the match whose `SeatState` has a flag set."""
        return tuple(
            seat
            for seat, state in enumerate(self.states)
            if getattr(state, flag) and seat not in self.resigned
        )


class Attendance:
    """The players' sessions at one match. After a change, `refresh` says who is `present`."""

    def __init__(self, match: StoredMatch) -> None:
        seats = dict(enumerate(match.seats))
        self.seat_of = {seat.key: number for number, seat in seats.items() if seat.key}
        self.levels = {number: seat.level for number, seat in seats.items() if seat.level}
        """The seats of the server's bots."""
        people = [number for number, seat in seats.items() if is_person(seat)]
        # At a table of programs alone there is no person to wait for.
        self.people = frozenset(people or self.seat_of.values())
        self.notes = Notes.of(match)
        self.sessions: dict[int, Session] = {}
        """Those who hear the table, by seat."""
        self.idle: frozenset[int] = frozenset()
        """Those who hear it, but have left their moves to the clock."""
        self.present: frozenset[int] = frozenset()

    @property
    def away(self) -> list[int]:
        return [seat for seat in self.seat_of.values() if seat not in self.present]

    @property
    def remaining_keys(self) -> list[str]:
        return [key for key, seat in self.seat_of.items() if seat not in self.notes.resigned]

    def take_seat_back(self, seat: int) -> None:
        """A player is playing again, whatever was moving for them."""
        self.idle -= {seat}
        if self.notes.states[seat].stand_in:
            self.notes = self.notes.with_state(seat, stand_in=False)

    def winner_by_resignation(self, position: Position, resigned: tuple[int, ...]) -> int | None:
        """The best placed of the rest, if these resignations leave one seat or no person."""
        remaining = [seat for seat in position.seats if seat not in resigned]
        if len(remaining) > 1 and not self.people.isdisjoint(remaining):
            return None
        places = standings(position, resigned)
        return min(remaining, key=lambda seat: places[seat].place)

    def refresh(self, now: float) -> None:
        before = self.present
        looking = frozenset(seat for seat, session in self.sessions.items() if session.looking)
        self.present = looking.difference(self.idle, self.notes.resigned)
        for seat in before ^ self.present:
            self.notes = self.notes.with_state(seat, seen=now)

    def note_long_stays(self, now: float, longer_than: float) -> None:
        """Mark as seen those who have been present for long, in case the server is killed."""
        for seat in self.present:
            if now - self.notes.states[seat].seen > longer_than:
                self.notes = self.notes.with_state(seat, seen=now)

    def others_agree_to_abandon(self, seat: int) -> bool:
        return all(self.notes.states[other].wants_to_abandon for other in self._other_people(seat))

    def others_unseen_since(self, seat: int, served: float) -> bool:
        return all(
            other not in self.present and self.notes.states[other].seen <= served
            for other in self._other_people(seat)
        )

    def _other_people(self, seat: int) -> frozenset[int]:
        return self.people - {seat, *self.notes.resigned}
