"""Calling the address that a player gave, when a patient table has waited a while for them."""

from twisted.internet.interfaces import IReactorTime

from mesos.server.interfaces import INotifier, IStore
from mesos.server.stored import Account, StoredMatch, unawaited
from mesos.server.timer import Timer


class Reminders:
    """One timer for each match that waits for a player. It outlives the match's stay in memory."""

    def __init__(
        self, clock: IReactorTime, store: IStore, notifier: INotifier | None, delay: float
    ) -> None:
        self.notifier = notifier
        self.site: str | None = None
        """Where the outside reaches the server's pages, if it has any."""
        self._clock = clock
        self._store = store
        self._delay = delay
        self._timers: dict[int, Timer] = {}

    def start(self, match: StoredMatch, seat: int) -> None:
        self.cancel(match.id)
        key = match.seats[seat].key
        if self.notifier is None or key is None:
            return
        id, code, members = match.id, match.code, match.record.players

        def due() -> None:
            del self._timers[id]
            unawaited(self._store.find_account(key).addCallback(self._remind, code, members))

        self._timers[id] = Timer(self._clock, due)
        self._timers[id].start(self._delay)

    def cancel(self, match_id: int) -> None:
        if timer := self._timers.pop(match_id, None):
            timer.stop()

    def stop(self) -> None:
        for match_id in list(self._timers):
            self.cancel(match_id)

    def _remind(self, account: Account | None, code: str, members: tuple[str, ...]) -> None:
        address = account.notices if account else None
        # The host may have stopped allowing an address since it was given.
        if account and address and self.notifier and self.notifier.accepts(address.url):
            link = f"{self.site.rstrip('/')}/t/{code}" if self.site else None
            self.notifier.your_turn(
                address.url,
                language=address.language,
                player=account.nickname,
                table=code,
                members=members,
                link=link,
            )
