"""One match as a player or spectator knows it."""

from collections.abc import Iterable, Sequence

from attrs import define, field

from mesos.client.state.plan import Plan, WithPlan
from mesos.protocol.updates import GameOver, GameUpdate, Presence, Watchers
from mesos.protocol.values import Absence, Level, TableSettings
from mesos.rules import CARDS, EVENTS, Event, Position, Step, legal_moves
from mesos.rules.record import dealt_rows

_SEATLESS = ("round", "era", "strike", "scoring")


@define(kw_only=True)
class MatchState(WithPlan):
    """Times are on the client's clock: pass `Model.now` for `now`."""

    id: int
    seat: int | None
    """None for a spectator."""
    settings: TableSettings
    practice: bool
    bots: dict[str, Level]
    position: Position
    version: int
    lobby: str = ""
    """The table's code."""
    hints: bool = False
    live: bool = True
    """False once this client has left the table. The last that it saw stays."""
    history: list[list[Event]] = field(factory=list)
    rows: tuple[tuple[str, ...], tuple[str, ...]] = field()
    """The upper and lower rows as this round began, so that a card keeps its place."""
    plan: Plan | None = None
    sending: bool = False
    away: dict[int, Absence] = field(factory=dict)
    paused: bool = False
    late: int | None = None
    """At a patient table, the seat that has held the turn for longer than the table's patience."""
    stand_ins: tuple[int, ...] = ()
    abandoning: tuple[int, ...] = ()
    awaited: tuple[int, ...] = ()
    watchers: Watchers = Watchers(nicknames=(), total=0)  # noqa: RUF009 (frozen)
    missed: range = range(0)
    """The versions that were made in this player's absence, until their next move."""
    made_for_me: int = 0
    """How many of those the server made for this seat."""
    result: GameOver | None = None
    resigned: tuple[int, ...] = ()
    """Known once the match has ended by forfeit."""
    _moved_at: float | None = None
    _presence_at: float = 0
    _forfeit_at: float | None = None
    _move_by: float | None = None

    @rows.default
    def _rows_now(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.position.upper, self.position.lower

    @staticmethod
    def replayed(steps: Sequence[Step], seat: int | None = None) -> "MatchState":
        """A record as far as the last of some steps."""
        position = steps[-1].position
        match = MatchState(
            id=0,
            seat=seat,
            settings=TableSettings(players=len(position.seats)),
            practice=False,
            bots={},
            position=position,
            version=len(steps) - 1,
            live=False,
            rows=dealt_rows(steps),
        )
        match.record_events(step.events for step in steps)
        return match

    @property
    def my_turn(self) -> bool:
        return self.live and self.seat is not None and self.position.turn == self.seat

    @property
    def legal(self) -> list[str]:
        """What this player could choose next."""
        if not self.my_turn or self.paused or self.sending:
            return []
        return self.plan.legal if self.plan else legal_moves(self.position)

    def clock_left(self, now: float) -> float | None:
        """Seconds until a move is made for the seat to move."""
        return _left(self._move_by, now) if self.live and not self.paused else None

    def forfeit_left(self, now: float) -> float | None:
        return _left(self._forfeit_at, now)

    def waited(self, now: float) -> float | None:
        """At a patient table, the seconds since the last move."""
        return None if self._moved_at is None else now - self._moved_at

    def grace_left(self, absence: Absence, now: float) -> float | None:
        return None if absence.grace is None else _left(self._presence_at + absence.grace, now)

    def record_events(self, moves: Iterable[Sequence[Event]]) -> None:
        """Add the events of some moves to the history."""
        for events in moves:
            self.history.append([event for event in events if self._is_sound(event)])

    def advance(self, position: Position, version: int) -> None:
        upper, lower = self.rows
        same_rows = set(position.upper) <= set(upper) and set(position.lower) <= set(lower)
        new_round = position.round != self.position.round
        self.position, self.version = position, version
        if new_round or not same_rows:
            self.rows = self._rows_now()
        if self.plan:
            self.plan = self.plan.carried_to(position, version)

    def recall_rows(self, rows: Sequence[tuple[str, ...]]) -> None:
        """Take the server's word for how this round's rows began, if it fits the position."""
        if len(rows) == 2 and all(card in CARDS for row in rows for card in row):
            self.rows = rows[0], rows[1]
            self.advance(self.position, self.version)

    def moved(self, update: GameUpdate, now: float) -> None:
        if self.position.turn == self.seat and not update.made_by:
            self.missed, self.made_for_me = range(0), 0
        self.advance(update.state, update.version)
        self.set_clock(self.settings.clock, now)
        if self.settings.patience:
            self._moved_at = now
        if self.late != self.position.turn:
            self.late = None
        self.record_events([update.events])

    def set_clock(self, seconds: float | None, now: float) -> None:
        self._move_by = None if seconds is None else now + seconds

    def set_presence(self, presence: Presence, now: float) -> None:
        self.away = {a.seat: a for a in presence.away if a.seat in self.position.seats}
        self.paused, self._presence_at = presence.paused, now
        self._forfeit_at = None if presence.forfeit_in is None else now + presence.forfeit_in
        self.set_clock(presence.move_in, now)
        seats = self.position.seats
        self.late = presence.late if presence.late in seats else None
        self.stand_ins = tuple(seat for seat in presence.stand_ins if seat in seats)
        self.abandoning = tuple(seat for seat in presence.abandoning if seat in seats)
        self.awaited = presence.awaited
        self._moved_at = None if presence.waited is None else now - presence.waited

    def leave(self) -> None:
        self.live, self.paused, self.plan, self._forfeit_at = False, False, None, None
        self.late, self.stand_ins, self.abandoning = None, (), ()
        self.away = {seat: absence for seat, absence in self.away.items() if absence.resigned}

    def _is_sound(self, event: Event) -> bool:
        """A broken server's events must not reach code that counts on them."""
        if event.kind in _SEATLESS:
            return event.seat is None
        takes_event = event.kind == "take" and event.card in EVENTS
        return event.seat in self.position.seats and not takes_event


def _left(deadline: float | None, now: float) -> float | None:
    return None if deadline is None else max(0, deadline - now)
