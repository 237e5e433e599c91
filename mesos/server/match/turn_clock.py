"""How long the player to move has taken, and may take."""

from collections.abc import Callable
from math import ceil

from mesos.protocol.reasons import Reason
from mesos.server.context import ServerContext


class TurnClock:
    """A live table's clock for one move at a time, which runs only while play does.

    `warn` is given the seconds left, and `wake` is called at zero.
    """

    def __init__(
        self,
        context: ServerContext,
        limit: int | None,
        warn: Callable[[float], None],
        wake: Callable[[], None],
    ) -> None:
        self._now = context.store.served
        self._config = context.config
        self._limit = limit
        self._warn = warn
        self._wake = wake
        self._timer = context.countdown(self._ring)
        self._idle_seats: frozenset[int] = frozenset()
        """Seats that were put on a clock. Each stays on it until it makes a move itself."""
        self._seat = 0
        self._allowed: float | None = None
        self._used = 0.0
        self._running_since: float | None = None
        self._warned = self._paused_for_absence = self.expired = False

    @property
    def left(self) -> float | None:
        if self._allowed is None or self._running_since is None:
            return None
        return max(0, self._allowed - self._taken)

    @property
    def for_idle_player(self) -> bool:
        return self._seat in self._idle_seats

    def next_move(self, seat: int) -> None:
        self._seat, self._used = seat, 0
        self._warned = self._paused_for_absence = self.expired = False
        self._allowed = self._config.quick_clock if seat in self._idle_seats else self._limit
        if self._running_since is not None:
            self._running_since = self._now()
            self._set_timer()

    def moved_unaided(self) -> None:
        if self._idle_seats:
            self._idle_seats -= {self._seat}

    def start_for_idle_player(self) -> None:
        if self._allowed is not None:
            raise Reason.CLOCK_RUNNING.refusal()
        if (wait := self._config.idle - self._taken) > 0:
            raise Reason.CLOCK_TOO_SOON.refusal(seconds=ceil(wait))
        self._idle_seats |= {self._seat}
        self.next_move(self._seat)

    def run(self) -> None:
        if self._running_since is None:
            self._running_since = self._now()
        if not self._timer.running and not self.expired:
            self._set_timer()

    def stop(self) -> None:
        self._used, self._running_since = self._taken, None
        self._timer.stop()

    def pause_for_absence(self) -> None:
        """Stop for the absence of the player to move, but only once a move.

        Otherwise, leaving and returning over and over would hold up the match for ever.
        """
        if self._paused_for_absence:
            self._timer.stop()
        else:
            self.stop()
        self._paused_for_absence = True

    @property
    def _taken(self) -> float:
        since = self._running_since
        return self._used if since is None else self._used + self._now() - since

    def _set_timer(self) -> None:
        if self._allowed is None:
            self._timer.stop()
        else:
            notice = 0 if self._warned else min(self._config.warning, self._allowed / 2)
            self._timer.start(max(0, self._allowed - self._taken - notice))

    def _ring(self) -> None:
        if self._warned:
            self.expired = True
            self._wake()
        else:
            self._warned = True
            self._set_timer()
            self._warn(round(self.left or 0, 1))
