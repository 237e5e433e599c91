"""What the desktop needs of the servers that it runs on the player's own machine."""

from collections.abc import Callable
from pathlib import Path

from attrs import frozen
from twisted.internet.defer import Deferred
from zope.interface import Attribute, Interface

from mesos.client.tokens import ITokenStore
from mesos.hosting.reach import Reach
from mesos.presentation.interfaces import IAdvisor
from mesos.presentation.preferences import Transport
from mesos.protocol.interfaces import IDialer


@frozen
class LocalServer:
    """A server on the player's own machine."""

    dialer: IDialer
    tokens: ITokenStore | None = None
    """Where its tokens go, if they have no place among the player's identities."""
    site: str | None = None
    """Where this machine's browser finds a practice server, if it serves one."""
    nickname: str = ""
    """Who plays on a practice server, if anyone has yet."""


class IHosting(Interface):
    """Runs at most one server. Starting may fail with `Refusal`."""

    reach: Reach | None = Attribute("What to tell friends, while hosting for them.")
    on_reach: Callable[[Reach], object] = Attribute("Hears when that changes.")
    on_lost: Callable[[Path], object] = Attribute(
        "Hears that the friends' server has stopped for good, and where its log is."
    )

    def practice(transport: Transport, nickname: str, resume: bool) -> Deferred[LocalServer]:
        """Start a private server for one player: with no `nickname`, whoever played there last.

        Unless `resume`, it closes an unfinished game.
        """

    def host(transport: Transport) -> Deferred[LocalServer]:
        """Start a server that friends on other machines can join."""

    def open_tunnel() -> None:
        """Let in friends from other networks."""

    def new_link(nickname: str) -> Deferred[str | None]:
        """Sign a friend out everywhere, and give a link that lets them back in for a week.

        None if nobody holds the nickname on the friends' server.
        """

    def unfinished_practice() -> str | None:
        """The nickname under which a practice game was left unfinished, if one was."""

    def mark_practice(unfinished: tuple[str, int] | None) -> None:
        """Note the nickname and match in play on the practice server, if that is what runs."""

    def stop() -> Deferred[None]:
        """Stop the server, if one runs."""


class IOwnAdvisor(IAdvisor):
    """A coach that serves this client alone."""

    def stop() -> Deferred[None]:
        """End whatever was started to think with."""
