"""The server as its transports and its host see it."""

from collections import deque
from random import Random

from twisted.internet.defer import Deferred, maybeDeferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger
from zope.interface import implementer

from mesos.protocol.interfaces import IConnection, IListener, IServer
from mesos.protocol.reasons import Reason
from mesos.protocol.text import nickname_key
from mesos.protocol.updates import Replaced, Shutdown
from mesos.server.config import Config
from mesos.server.context import ServerContext
from mesos.server.interfaces import IMoveChooser, IStore
from mesos.server.lobby.pre_lobby import PreLobby
from mesos.server.sessions.connection import Connection
from mesos.server.sessions.rate_limits import AddressLimiter
from mesos.server.sessions.router import Router
from mesos.server.stored import unawaited

log = Logger()

_TIDY_EVERY = 10
_CLOSE_STALE_EVERY = 60 * 60


@implementer(IServer)
class Server:
    def __init__(
        self,
        *,
        clock: IReactorTime,
        store: IStore,
        chooser: IMoveChooser,
        random: Random,
        config: Config,
    ) -> None:
        self._context = ServerContext(clock, store, chooser, random, config)
        self._context.prelobby = PreLobby(self._context)
        self._router = Router(self._context)
        self._address_limiter = AddressLimiter(clock, config.limits)
        self._connections: set[Connection] = set()
        self._all_lost: list[Deferred[None]] = []
        self._moves_at: deque[tuple[float, int]] = deque([(clock.seconds(), 0)], maxlen=2)
        self._chores = {
            LoopingCall(self._tidy): _TIDY_EVERY,
            LoopingCall(self._close_stale_matches): _CLOSE_STALE_EVERY,
        }

    def start(self) -> None:
        for chore, interval in self._chores.items():
            chore.clock = self._context.clock
            chore.start(interval)

    def stop(self) -> Deferred[None]:
        """Tell the clients and close their connections. Fires when the last one is gone."""
        context = self._context
        context.stopped = True
        for chore in self._chores:
            if chore.running:
                chore.stop()
        # Tables close first, so that none takes the departures that follow for absences.
        for match in list(context.matches.values()):
            match.close()
        for lobby in list(context.lobbies.values()):
            lobby.close()
        for connection in list(self._connections):
            connection.close(Shutdown())
        if not self._connections:
            return succeed(None)
        self._all_lost.append(Deferred())
        return self._all_lost[-1]

    def connect(self, listener: IListener) -> IConnection:
        limits, address_limits = (
            self._context.config.limits,
            self._address_limiter.of(listener.address),
        )
        connection = Connection(
            self._context, listener, address_limits, self._router.route, self._forget
        )
        self._connections.add(connection)
        if address_limits is not None:
            address_limits.connections += 1
        if self._context.stopped:
            connection.close(Shutdown())
        elif len(self._connections) > limits.connections:
            connection.hang_up(Reason.SERVER_FULL.refusal())
        elif (
            address_limits is not None
            and address_limits.connections > limits.connections_per_address
        ):
            connection.hang_up(Reason.ADDRESS_FULL.refusal())
        else:
            connection.open()
        return connection

    def status(self) -> dict[str, float]:
        context = self._context
        since, moves_then = self._moves_at[0]
        seconds = context.clock.seconds() - since
        return {
            "connections": len(self._connections),
            "players": len(context.sessions),
            "lobbies": len(context.lobbies),
            "matches": len(context.matches),
            "bots": context.bots,
            "timers": len(context.clock.getDelayedCalls()),
            "moves": context.moves,
            "moves_per_second": round((context.moves - moves_then) / max(seconds, 1), 1),
        }

    def free_nickname(self, nickname: str) -> Deferred[bool]:
        """Let whoever signs in next take over a nickname, with its seat and its results."""
        key = nickname_key(nickname)
        freed = self._context.store.free_nickname(key)
        if session := self._context.sessions.get(key):
            # REPLACED, so that its client does not come straight back and take it again.
            session.connection.close(Replaced())
        return freed

    def close_match(self, match_id: int) -> Deferred[bool]:
        """End an unfinished match with no result."""
        if match := self._context.matches.get(match_id):
            return maybeDeferred(match.abandon).addCallback(lambda _: True)
        return self._context.store.close_match(match_id).addCallback(self._drop_closed, match_id)

    def _drop_closed(self, closed: bool, match_id: int) -> bool:
        """One of its players may have been signing in, and loaded it just before it was closed."""
        if closed and (match := self._context.matches.get(match_id)):
            unawaited(maybeDeferred(match.abandon))
        return closed

    def _forget(self, connection: Connection) -> None:
        self._connections.remove(connection)
        if connection.address_limits is not None:
            connection.address_limits.connections -= 1
        while self._all_lost and not self._connections:
            self._all_lost.pop().callback(None)

    def _tidy(self) -> None:
        self._address_limiter.forget_idle()
        self._moves_at.append((self._context.clock.seconds(), self._context.moves))

    def _close_stale_matches(self) -> None:
        context = self._context
        unused_since = context.clock.seconds() - context.config.keep_paused
        served_since = context.store.served() - context.config.keep_paused
        closing = context.store.close_stale_matches(served_since, keep=set(context.matches))
        unawaited(closing.addCallback(_log_closed))
        # A waiting program or spectator keeps a match in memory, but not for ever.
        for match in [m for m in context.matches.values() if m.paused_before(unused_since)]:
            unawaited(maybeDeferred(match.abandon))


def _log_closed(count: int) -> None:
    if count:
        log.info("Closed {count} matches that nobody came back to", count=count)
