"""A lobby of strangers: nobody rules it, and it starts by itself."""

from attrs import evolve
from twisted.internet.defer import Deferred

from mesos.protocol import updates
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.values import Level, TableSettings
from mesos.server.context import ServerContext
from mesos.server.lobby.controller import Lobby
from mesos.server.sessions.session import Request, Session
from mesos.server.stored import report
from mesos.server.timer import Timer


class QuickLobby(Lobby):
    def __init__(self, context: ServerContext, founder: Session, players: int) -> None:
        settings = TableSettings(players=players, clock=context.config.quick_clock)
        super().__init__(context, founder, settings)
        self._retry = Timer(context.clock, self._start_if_full)
        self._wait = Timer(context.clock, self._announce)
        self._wait.start(context.config.quick_wait)

    def join(self, session: Session, request: Request) -> None:
        super().join(session, request)
        self._start_if_full()

    def _picture(self) -> updates.Lobby:
        return evolve(super()._picture(), quick=True, bots_offered=not self._wait.running)

    def _require_host(self, session: Session) -> None:
        raise Refusal(Code.NOT_ALLOWED, "Nobody can change the table of a quick match.")

    def _require_wait(self) -> None:
        if left := self._wait.left:
            raise Refusal(Code.NOT_ALLOWED, f"Others may still come: wait {left:.0f} more seconds.")

    def _fill(self, session: Session, level: Level) -> None:
        self._require_wait()
        self._add_bots([level] * self._free_seats)
        self._announce()
        self._start_if_full()

    def _start(self, session: Session) -> Deferred[None]:
        self._require_wait()
        return self._deal()

    def _start_if_full(self) -> None:
        if not self._free_seats and not self._dealing:
            self._deal().addErrback(report).addCallback(lambda _: self._try_again_if_need_be())

    def _try_again_if_need_be(self) -> None:
        if not self.closed:
            self._retry.start(self._context.config.retry)

    def _dissolve(self) -> None:
        self._wait.stop()
        self._retry.stop()
        super()._dissolve()
