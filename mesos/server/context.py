"""The services that every part of the server is given."""

from collections.abc import Callable
from random import Random

from attrs import frozen
from twisted.internet.interfaces import IReactorTime

from mesos.server.config import Config
from mesos.server.interfaces import IMoveChooser, IStore
from mesos.server.reminders import Reminders
from mesos.server.session import Sessions
from mesos.server.timer import Timer


@frozen(kw_only=True)
class ServerContext:
    clock: IReactorTime
    date: Callable[[], float]
    """Seconds since 1970. It is only ever shown: no wait is measured by it."""
    store: IStore
    chooser: IMoveChooser
    random: Random
    config: Config
    sessions: Sessions
    reminders: Reminders

    def countdown(self, action: Callable[[], object]) -> Timer:
        """A timer that a player can lose something by. It stands still while the disk fails."""
        return Timer(self.clock, action, self.store.served)
