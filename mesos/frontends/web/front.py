"""The browser client as its host sees it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from twisted.internet.interfaces import IProtocolFactory, IReactorTime

from mesos.frontends.web.cores import Cores
from mesos.frontends.web.http.guard import Guard
from mesos.frontends.web.http.limits import AddressCounter, WebLimits
from mesos.frontends.web.http.server import WebFactory
from mesos.frontends.web.http.visitors import VisitorPolicy
from mesos.frontends.web.site import Site
from mesos.frontends.web.visit import Host
from mesos.presentation.interfaces import IAdvisor
from mesos.presentation.presenter import Presenter
from mesos.protocol.interfaces import IServer


class WebFront:
    """Listen with `factory`. It serves the pages, and hands WebSocket requests to `websockets`.

    `share_url` is the base of the invitations that a browser on this machine is shown.
    `on_browser` is given each browser's presenter before it signs in.
    """

    def __init__(
        self,
        clock: IReactorTime,
        *,
        server: IServer,
        server_id: Callable[[], str],
        addresses: AddressCounter,
        websockets: IProtocolFactory,
        advisor_for: Callable[[str], IAdvisor],
        match_access: Callable[[str], Literal["public", "private"] | None],
        share_url: Callable[[], str | None] = lambda: None,
        health: Callable[[], Mapping[str, Any]] = lambda: {"ok": True},
        url: str | None = None,
        trusted_proxies: Iterable[str] = (),
        has_room: Callable[[], bool] = lambda: True,
        on_browser: Callable[[Presenter], object] = lambda presenter: None,
        limits: WebLimits | None = None,
    ) -> None:
        limits = limits or WebLimits()
        policy = self._policy = VisitorPolicy(url, trusted_proxies)
        self._cores = Cores(clock, limits, server)
        host = Host(
            clock=clock,
            server_id=server_id,
            advisor_for=advisor_for,
            match_access=match_access,
            url=lambda: policy.url,
            share_url=share_url,
            health=health,
            on_browser=on_browser,
        )
        guard = Guard(clock, Site(host, self._cores), policy, addresses, websockets)
        self.factory = WebFactory(
            clock, guard.serve, policy=policy, addresses=addresses, limits=limits, has_room=has_room
        )

    def set_url(self, url: str | None) -> None:
        self._policy.set_url(url)

    def status(self) -> dict[str, int]:
        return {
            "browsers": len(self._cores),
            "web_connections": len(self.factory.connections),
            "waiting_polls": self._cores.polls,
        }

    async def stop(self) -> None:
        """Call it once nothing listens with `factory`."""
        self.factory.close_all()
        await self._cores.close_all()
