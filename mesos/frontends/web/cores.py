"""The cores of all signed-in browsers. A core is found by its cookie, never by a nickname."""

from collections.abc import Callable

from twisted.internet.defer import Deferred, gatherResults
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


class Cores:
    def __init__(self, clock: IReactorTime, limits: WebLimits, server: IServer) -> None:
        self._clock = clock
        self._limits = limits
        self._server = server
        self._work = WorkQueue(clock)
        self._cores: dict[Credentials, Core] = {}
        self._opening: dict[Credentials, list[Deferred[Core]]] = {}
        self._by_form: dict[Credentials, Core] = {}
        self._stopped = False

    def __len__(self) -> int:
        return len(self._cores)

    @property
    def polls(self) -> int:
        return sum(len(core.polls) for core in self._cores.values())

    def find(self, credentials: Credentials | None) -> Core | None:
        core = self._cores.get(credentials) if credentials else None
        if core:
            self._forget_form(core)
        return core

    async def open_for_form(
        self,
        credentials: Credentials,
        address: str,
        make_presenter: Callable[[], Presenter],
        invitation: str | None,
    ) -> Core:
        """As `open`, for a newcomer. If the reply is lost, the same form gets the same core."""
        core = self._by_form.get(credentials)
        core = core or await self.open(credentials, address, make_presenter, invitation)
        core.form_credentials = credentials
        self._by_form[credentials] = core
        return core

    async def open(
        self,
        credentials: Credentials,
        address: str,
        make_presenter: Callable[[], Presenter],
        invitation: str | None = None,
    ) -> Core:
        """The core that has these credentials, signed in first if need be. Raises `Refusal`."""
        if core := self.find(credentials):
            return core
        # Tabs that wake together must share one sign-in, as a second would replace the first.
        opened: Deferred[Core] = Deferred()
        if credentials in self._opening:
            self._opening[credentials].append(opened)
        else:
            self._make_room()
            self._opening[credentials] = [opened]
            signing_in = self._sign_in(credentials, address, make_presenter, invitation)
            Deferred.fromCoroutine(signing_in).addBoth(self._tell_waiting, credentials)
        return await opened

    def close(self, core: Core) -> Deferred[None]:
        self._forget_form(core)
        if self._cores.get(core.credentials) is core:
            del self._cores[core.credentials]
        return Deferred.fromCoroutine(core.close())

    def close_all(self) -> Deferred[list[None]]:
        self._stopped = True
        return gatherResults([self.close(core) for core in list(self._cores.values())])

    async def _sign_in(
        self,
        credentials: Credentials,
        address: str,
        make_presenter: Callable[[], Presenter],
        invitation: str | None,
    ) -> Core:
        await self._work.turn(urgent=False)  # After a restart, all come at once.
        if self._stopped:
            raise Rejected(Rejection.FULL)
        core = Core(
            self._clock, self._limits, self._work, make_presenter(), credentials, self.close
        )
        client, dialer = core.presenter.client, MemoryDialer(self._server, address, core.soon)
        try:
            await client.sign_in(dialer, credentials.nickname, core.tokens, invitation=invitation)
            if self._stopped:
                raise Rejected(Rejection.FULL)
        except Exception:
            await core.close()
            raise
        assert core.tokens.token is not None
        core.credentials = Credentials(client.model.nickname, core.tokens.token)
        if replaced := self.find(core.credentials):
            self.close(replaced)
        self._cores[core.credentials] = core
        return core

    def _forget_form(self, core: Core) -> None:
        if core.form_credentials:
            self._by_form.pop(core.form_credentials, None)
            core.form_credentials = None

    def _tell_waiting(self, outcome: Core | Failure, credentials: Credentials) -> None:
        for waiting in self._opening.pop(credentials):
            if isinstance(outcome, Failure):
                waiting.errback(outcome)
            else:
                waiting.callback(outcome)

    def _make_room(self) -> None:
        """At the limit, the browser that has slept longest gives way. It keeps its seats."""
        if self._stopped:
            raise Rejected(Rejection.FULL)
        if len(self._cores) + len(self._opening) < self._limits.cores:
            return
        oldest = min(self._cores.values(), key=lambda core: core.heard_at, default=None)
        awake_since = self._clock.seconds() - self._limits.poll_time - self._limits.looking_time
        if oldest is None or oldest.heard_at > awake_since:
            raise Rejected(Rejection.FULL)
        self.close(oldest)
