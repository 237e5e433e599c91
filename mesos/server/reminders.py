"""Calling the address that a player gave, when a patient table has waited a while for them."""

from twisted.internet.interfaces import IReactorTime

from mesos.server.interfaces import INotifier, IStore
from mesos.server.stored import TurnNotice, unawaited
from mesos.server.timer import Timer


class Reminders:
    """One timer for each match that waits for a player. It outlives the match's stay in memory."""

    def __init__(
        self, clock: IReactorTime, store: IStore, notifier: INotifier | None, delay: float
    ) -> None:
        self.notifier = notifier if notifier and notifier.hosts else None
        self.site: str | None = None
        """Where the outside reaches the server's pages, if it has any."""
        self._clock = clock
        self._store = store
        self._delay = delay
        self._timers: dict[int, Timer] = {}
        self._stopped = False

    def resume(self) -> None:
        """Set the timers that had not run out when the server last stopped."""
        if self.notifier:
            recent = self._store.turns_to_notify(self._store.served() - self._delay)
            unawaited(recent.addCallback(self._resume))

    def start(self, match_id: int) -> None:
        """A player's turn has just begun."""
        if self.notifier:
            self.cancel(match_id)
            self._set_timer(match_id, self._delay)

    def cancel(self, match_id: int) -> None:
        if timer := self._timers.pop(match_id, None):
            timer.stop()

    def stop(self) -> None:
        self._stopped = True
        for match_id in list(self._timers):
            self.cancel(match_id)

    def _resume(self, turns: dict[int, float]) -> None:
        for match_id, began in turns.items():
            if not self._stopped and match_id not in self._timers:
                self._set_timer(match_id, max(0, began + self._delay - self._store.served()))

    def _set_timer(self, match_id: int, seconds: float) -> None:
        def due() -> None:
            del self._timers[match_id]
            # Read only now, since nicknames and addresses may have changed meanwhile.
            unawaited(self._store.turn_notice(match_id).addCallback(self._send))

        self._timers[match_id] = Timer(self._clock, due)
        self._timers[match_id].start(seconds)

    def _send(self, notice: TurnNotice | None) -> None:
        if notice and self.notifier and not self._stopped:
            self.notifier.your_turn(
                notice.address.url,
                language=notice.address.language,
                player=notice.nickname,
                table=notice.code,
                members=notice.members,
                link=f"{self.site.rstrip('/')}/t/{notice.code}" if self.site else None,
            )
