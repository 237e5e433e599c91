"""Puts a client together."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred, succeed
from zope.interface import implementer

from mesos.client.interfaces import IAdvisor
from mesos.desktop.advisor import LocalAdvisor
from mesos.desktop.tokens import Tokens
from mesos.rules import Position, Record
from mesos.transports.dialing.dialer import make_dialer

if TYPE_CHECKING:
    from mesos.bots.coach import Hint, Mistake
    from mesos.bots.workers.bot_pool import BotPool
    from mesos.client.client import Client
    from mesos.desktop.desktop import Desktop


@implementer(IAdvisor)
class Advisor:
    """Loads the bots only when advice is first asked for."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._pool: BotPool | None = None

    def hint(self, position: Position) -> Deferred["Hint"]:
        return self._started().hint(position)

    def review(self, record: Record, seat: int) -> Deferred[list["Mistake"]]:
        return self._started().review(record, seat)

    def stop(self) -> Deferred[None]:
        pool, self._pool = self._pool, None
        return pool.stopService() if pool else succeed(None)

    def _started(self) -> "BotPool":
        from mesos.bots.workers.bot_pool import BotPool

        if self._pool is None:
            self._pool = BotPool(self._reactor, Random(), workers=1)
            self._pool.startService()
        return self._pool


def make_client(reactor: Any, *, plaintext: bool = False) -> "Client":
    """With the user's own tokens and preferences. Await its `close` before the reactor stops."""
    # Imported here, since commands that only `run` need none of it.
    from mesos.client.client import Client
    from mesos.desktop.local_server import Hosting
    from mesos.desktop.preferences import PreferenceFile

    return Client(
        reactor,
        make_dialer=partial(make_dialer, reactor, plaintext=plaintext),
        tokens=Tokens(),
        preferences=PreferenceFile(),
        hosting=Hosting(reactor),
        advisor=Advisor(reactor),
    )


def make_desktop(
    reactor: Any,
    *,
    language: str | None = None,
    plaintext: bool = False,
    pictures: bool = True,
    make_web_server: Callable[..., Any] | None = None,
) -> "Desktop":
    """With the user's own tokens and preferences. Await its `close` before the reactor stops."""
    # Imported here, since commands that only `run` need none of it.
    from mesos.desktop.desktop import Desktop
    from mesos.desktop.language import system_languages
    from mesos.desktop.local_server import Hosting
    from mesos.desktop.preferences import PreferenceFile

    preferences = PreferenceFile()
    if language:
        preferences.override(language=language)
    return Desktop(
        reactor,
        make_dialer=partial(make_dialer, reactor, plaintext=plaintext),
        tokens=Tokens(),
        preferences=preferences,
        hosting=Hosting(reactor, make_web_server),
        advisor=LocalAdvisor(reactor),
        languages=system_languages(),
        pictures=pictures,
    )
