"""The cores of all signed-in browsers. A core is found by its token, never by a nickname."""

from collections.abc import Callable

from attrs import frozen
from twisted.internet.defer import Deferred, DeferredSemaphore, gatherResults
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from mesos.frontends.web.cookies import Credentials
from mesos.frontends.web.core import Core
from mesos.frontends.web.http.guard import Rejected, Rejection
from mesos.frontends.web.http.limits import WebLimits
from mesos.frontends.web.work_queue import WorkQueue
from mesos.presentation.presenter import Presenter
from mesos.protocol.interfaces import IServer
from mesos.transports.memory import MemoryDialer

_SIGN_INS_AT_ONCE = 4
"""After a restart all come together, and the server would load their matches in one long turn."""


@frozen(kw_only=True)
class Arrival:
    """A browser that wants to be signed in."""

    credentials: Credentials
    single_use: bool
    """Whether they are a form's or a link's, and not a cookie's."""
    address: str
    invitation: str | None
    make_presenter: Callable[[], Presenter]


class Cores:
    """A sign-in may give a browser a new token, in a reply that may be lost or overtaken.

    So what it signed in with also leads to its core: a cookie for as long as the core lasts, and
    a form or a link until the browser has shown its new cookie.
    """

    def __init__(self, clock: IReactorTime, limits: WebLimits, server: IServer) -> None:
        self._clock = clock
        self._limits = limits
        self._server = server
        self._work = WorkQueue(clock)
        self._sign_ins = DeferredSemaphore(_SIGN_INS_AT_ONCE)
        self._by_token: dict[str, Core] = {}
        self._by_arrival: dict[Credentials, Core] = {}
        self._arrivals: dict[Core, tuple[Credentials, bool]] = {}
        """For each of those cores, its key there and whether that is for a single use."""
        self._opening: dict[Credentials, list[Deferred[Core]]] = {}
        self._stopped = False

    def __len__(self) -> int:
        return len(self._by_token)

    @property
    def polls(self) -> int:
        return sum(len(core.polls) for core in self._by_token.values())

    def find(self, credentials: Credentials | None) -> Core | None:
        if credentials is None:
            return None
        core = self._by_token.get(credentials.token)
        if core is None:
            return self._by_arrival.get(credentials)
        _, single_use = self._arrivals.get(core, (None, False))
        if single_use:
            self._forget_arrival(core)
        return core

    async def open(self, arrival: Arrival) -> Core:
        """The core that has its credentials, signed in first if need be. Raises `Refusal`."""
        credentials = arrival.credentials
        if core := self.find(credentials):
            return core
        # Tabs that wake together must share one sign-in, as a second would replace the first.
        opened: Deferred[Core] = Deferred()
        if credentials in self._opening:
            self._opening[credentials].append(opened)
        else:
            self._make_room()
            self._opening[credentials] = [opened]
            signing_in = self._sign_ins.run(self._sign_in, arrival)
            signing_in.addBoth(self._tell_waiting, credentials)
        return await opened

    def close(self, core: Core) -> Deferred[None]:
        self._forget_arrival(core)
        if self._by_token.get(core.token) is core:
            del self._by_token[core.token]
        return Deferred.fromCoroutine(core.close())

    def close_all(self) -> Deferred[list[None]]:
        self._stopped = True
        return gatherResults([self.close(core) for core in list(self._by_token.values())])

    async def _sign_in(self, arrival: Arrival) -> Core:
        await self._work.turn(urgent=False)
        self._refuse_if_stopped()
        core = Core(self._clock, self._limits, self._work, arrival.make_presenter(), self.close)
        try:
            dialer = MemoryDialer(self._server, arrival.address, core.soon)
            await core.sign_in(dialer, arrival.credentials, arrival.invitation)
            self._refuse_if_stopped()
        except Exception:
            await core.close()
            raise
        if replaced := self._by_token.get(core.token):
            self.close(replaced)
        self._by_token[core.token] = core
        if core.token != arrival.credentials.token:
            self._by_arrival[arrival.credentials] = core
            self._arrivals[core] = arrival.credentials, arrival.single_use
        return core

    def _forget_arrival(self, core: Core) -> None:
        if core in self._arrivals:
            credentials, _ = self._arrivals.pop(core)
            del self._by_arrival[credentials]

    def _tell_waiting(self, outcome: Core | Failure, credentials: Credentials) -> None:
        for waiting in self._opening.pop(credentials):
            if isinstance(outcome, Failure):
                waiting.errback(outcome)
            else:
                waiting.callback(outcome)

    def _refuse_if_stopped(self) -> None:
        if self._stopped:
            raise Rejected(Rejection.FULL)

    def _make_room(self) -> None:
        """At the limit, the browser that has slept longest gives way. It keeps its seats."""
        self._refuse_if_stopped()
        if len(self._by_token) + len(self._opening) < self._limits.cores:
            return
        oldest = min(self._by_token.values(), key=lambda core: core.heard_at, default=None)
        awake_since = self._clock.seconds() - self._limits.poll_time - self._limits.looking_time
        if oldest is None or oldest.heard_at > awake_since:
            raise Rejected(Rejection.FULL)
        self.close(oldest)
