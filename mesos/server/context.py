"""What all controllers share: the server's means, its sessions and its tables."""

from random import Random
from typing import TYPE_CHECKING

from twisted.internet.interfaces import IReactorTime

from mesos.protocol.heartbeat import HeartbeatScheduler
from mesos.server.config import Config
from mesos.server.interfaces import IMoveChooser, IStore
from mesos.server.lobby.table_list import TableList
from mesos.server.sessions.session import IController, Sessions

if TYPE_CHECKING:
    from mesos.server.lobby.controller import Lobby
    from mesos.server.match.controller import Match

# No vowels, so no words; no digits, and nothing that looks like one.
_CODE_LETTERS = "CDFGHJKMNPQRTVWXZ"
_CODE_LENGTH = 5


class ServerContext:
    prelobby: IController

    def __init__(
        self,
        clock: IReactorTime,
        store: IStore,
        chooser: IMoveChooser,
        random: Random,
        config: Config,
    ) -> None:
        self.clock = clock
        self.store = store
        self.chooser = chooser
        self.random = random
        self.config = config
        self.heartbeats = HeartbeatScheduler(clock, config.heartbeat)
        self.sessions = Sessions(store)
        self.table_list = TableList(clock, config)
        self.lobbies: dict[str, Lobby] = {}
        self.matches: dict[int, Match] = {}
        """Those with someone at the table. The others rest in the store."""
        self.codes: set[str] = set()
        """Of the lobbies and of those matches."""
        self.bots = 0
        self.stopped = False
        self.moves = 0

    def claim_code(self, wanted: str | None = None) -> str:
        code = wanted
        while code is None or code in self.codes:
            code = "".join(self.random.choices(_CODE_LETTERS, k=_CODE_LENGTH))
        self.codes.add(code)
        return code

    def release_code(self, code: str) -> None:
        self.codes.remove(code)
        self.table_list.remove(code)
