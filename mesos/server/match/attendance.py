"""Who is at a match's table, and what follows for play when some are not."""

from collections.abc import Callable
from functools import partial

from twisted.internet.interfaces import IReactorTime

from mesos.protocol.updates import Presence
from mesos.protocol.values import Absence, Status
from mesos.server.config import Config
from mesos.server.sessions.session import Session
from mesos.server.stored import StoredMatch
from mesos.server.timer import Timer


class Attendance:
    """Change who is `present` or `resigned`, then call `review`.

    `wake` is called when a countdown runs out.
    """

    def __init__(
        self,
        clock: IReactorTime,
        config: Config,
        match: StoredMatch,
        status: Status,
        wake: Callable[[], None],
    ) -> None:
        self._config = config
        self._timer = partial(Timer, clock, wake)
        self._stand_in = match.settings.stand_in
        self._players = [number for number, seat in enumerate(match.seats) if seat.key]
        self._bots = len(match.seats) - len(self._players)
        people = {number for number in self._players if not match.seats[number].program}
        # At a table of programs alone there is no person to wait for.
        self.people = frozenset(people or self._players)
        self.status = status
        self.present: dict[int, Session] = {}
        self.resigned = match.record.resigned
        self.waiting = match.waiting
        self._heard_when_left_alone: int | None = None
        self._grace: dict[int, Timer] = {}
        self._forfeit = self._timer()

    @property
    def forfeit_due(self) -> bool:
        return self.status == "suspended" and not self._forfeit.running

    def is_gone(self, seat: int) -> bool:
        """Whether play no longer waits for a player's seat."""
        return seat in self.resigned or (seat in self._grace and not self._grace[seat].running)

    def depart(self, seat: int) -> None:
        session = self.present.pop(seat)
        heard = session.connection.messages_heard
        if seat == self.waiting and self._heard_when_left_alone == heard:
            self.waiting = None  # They were cut off together with the others: they never waited.
        self._heard_when_left_alone = None

    def review(self) -> None:
        before, self.status = self.status, self._status()
        if self._can_play or self.waiting in self.resigned:
            self.waiting = None
        elif before == "playing" and self.status != "paused" and self.waiting is None:
            self._left_alone()
        if self.status != "suspended":
            self._forfeit.stop()
        elif before != "suspended":
            self._forfeit.start(self._config.last_player)
        away = self._away()
        for seat in list(self._grace):
            if seat not in away or self.status == "paused":
                self._grace.pop(seat).stop()
        if self.status == "playing":
            for seat in away:
                if seat not in self._grace and seat not in self.resigned:
                    self._grace[seat] = self._timer()
                    self._grace[seat].start(self._config.grace)

    def presence(self, move_in: float | None) -> Presence:
        away = tuple(
            Absence(
                seat=seat,
                resigned=seat in self.resigned,
                grace=_rounded(self._grace[seat].left) if seat in self._grace else None,
            )
            for seat in self._away()
        )
        return Presence(
            status=self.status,
            away=away,
            paused=self.status != "playing",
            forfeit_in=_rounded(self._forfeit.left),
            move_in=_rounded(move_in),
        )

    def stop(self) -> None:
        for timer in self._forfeit, *self._grace.values():
            timer.stop()

    def _away(self) -> list[int]:
        return [seat for seat in self._players if seat not in self.present]

    def _status(self) -> Status:
        if self.people.isdisjoint(self.present):
            return "paused"
        if self._can_play:
            return "playing"
        if self.status == "playing" or self.waiting in self.present:
            return "playing" if self._stand_in else "suspended"
        return "paused"

    @property
    def _can_play(self) -> bool:
        """Whether two seats can play, one of them a person's."""
        return len(self.present) + self._bots > 1 and not self.people.isdisjoint(self.present)

    def _left_alone(self) -> None:
        [(self.waiting, session)] = self.present.items()
        self._heard_when_left_alone = session.connection.messages_heard
        session.connection.ping()


def _rounded(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 1)
