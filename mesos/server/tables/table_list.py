"""The live list of public tables. Its size and its rate of change are both bounded."""

from itertools import islice

from twisted.internet.interfaces import IReactorTime

from mesos.protocol.updates import LobbyChanges, LobbyList
from mesos.protocol.values import Table
from mesos.server.config import Config
from mesos.server.session import Session, broadcast
from mesos.server.timer import Throttle


class TableList:
    def __init__(self, clock: IReactorTime, config: Config) -> None:
        self._config = config
        self._waiting: dict[str, Table] = {}
        self._playing: dict[str, Table] = {}
        self._subscribers: set[Session] = set()
        self._published: dict[str, Table | None] = {}
        """What every subscriber has. None where some have one thing and some another."""
        self._publication = Throttle(clock, config.list_interval, self._publish)

    def put(self, table: Table) -> None:
        tables = self._playing if table.playing else self._waiting
        if tables.get(table.lobby) != table:
            self.remove(table.lobby)
            tables[table.lobby] = table
            self._changed()

    def remove(self, code: str) -> None:
        if self._waiting.pop(code, None) or self._playing.pop(code, None):
            self._changed()

    def subscribe(self, session: Session) -> LobbyList:
        shown = self._shown()
        if self._subscribers:
            for code in shown.keys() | self._published.keys():
                if shown.get(code) is not self._published.get(code):
                    self._published[code] = None
        else:
            self._published = dict(shown)
        self._subscribers.add(session)
        return LobbyList(lobbies=tuple(shown.values()), total=self._total)

    def unsubscribe(self, session: Session) -> None:
        self._subscribers.discard(session)
        if not self._subscribers:
            self._publication.stop()

    @property
    def _total(self) -> int:
        return len(self._waiting) + len(self._playing)

    def _shown(self) -> dict[str, Table]:
        most = self._config.limits.listed_tables
        # The latest to change, so that tables where nothing happens cannot keep new ones out.
        waiting = list(islice(reversed(self._waiting.items()), most))
        playing = list(islice(reversed(self._playing.items()), most))
        return dict(waiting[::-1] + playing[::-1])

    def _changed(self) -> None:
        if self._subscribers:
            self._publication.request()

    def _publish(self) -> None:
        before, shown = self._published, self._shown()
        self._published = dict(shown)
        changed = tuple(table for code, table in shown.items() if before.get(code) != table)
        removed = tuple(code for code in before if code not in shown)
        if changed or removed:
            changes = LobbyChanges(changed=changed, removed=removed, total=self._total)
            broadcast(changes, self._subscribers)
