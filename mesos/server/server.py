"""The server as its transports and its host see it."""

from collections import deque
from collections.abc import Callable
from random import Random
from typing import Literal

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger
from zope.interface import implementer

from mesos.protocol.interfaces import IConnection, IListener, IServer
from mesos.protocol.message import Update
from mesos.protocol.reasons import Reason
from mesos.protocol.text import clean_chat, nickname_key
from mesos.protocol.updates import Announcement, Replaced, Shutdown
from mesos.protocol.values import OnlinePlayer
from mesos.server.config import Config
from mesos.server.context import ServerContext
from mesos.server.interfaces import IMoveChooser, INotifier, IStore
from mesos.server.rate_limits import AddressLimiter
from mesos.server.reminders import Reminders
from mesos.server.session import Sessions, broadcast
from mesos.server.sessions.accounts import Accounts
from mesos.server.sessions.connection import Connection, ConnectionServices
from mesos.server.sessions.router import Router
from mesos.server.sessions.sign_in import SignIn
from mesos.server.tables.pre_lobby import PreLobby
from mesos.server.tables.registry import Tables
from mesos.server.tables.seats import Seats

log = Logger()

_TIDY_EVERY = 5
_TIDY_TABLES_EVERY = 60 * 60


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
        date: Callable[[], float] | None = None,
        notifier: INotifier | None = None,
    ) -> None:
        """`clock` measures every wait. `date` is only shown, and by default is the clock's too."""
        self._context = context = ServerContext(
            clock=clock,
            date=date or clock.seconds,
            store=store,
            chooser=chooser,
            random=random,
            config=config,
            sessions=Sessions(store),
            reminders=Reminders(clock, store, notifier, config.reminder),
        )
        self._tables = tables = Tables(context)
        self._accounts = accounts = Accounts(context)
        seats = Seats(context, tables)
        self._sign_in = SignIn(context, accounts, seats, PreLobby(context, tables))
        router = Router(context, self._sign_in, accounts, seats)
        self._services = ConnectionServices(context, router.route, self._forget)
        self._address_limiter = AddressLimiter(clock, config.limits)
        self._connections: set[Connection] = set()
        self._connections_closed = 0
        self._all_lost: list[Deferred[None]] = []
        self._moves_at: deque[tuple[float, int]] = deque([(clock.seconds(), 0)], maxlen=3)
        self._chores = {
            LoopingCall(_logging_faults, self._tidy): _TIDY_EVERY,
            LoopingCall(_logging_faults, tables.tidy): _TIDY_TABLES_EVERY,
        }

    def start(self) -> None:
        self._tables.start()
        self._context.reminders.resume()
        for chore, interval in self._chores.items():
            chore.clock = self._context.clock
            chore.start(interval)

    def stop(self) -> Deferred[None]:
        """Tell the clients and close their connections. Fires when the last one is gone."""
        for chore in self._chores:
            if chore.running:
                chore.stop()
        # Tables close first, so that none takes the departures that follow for absences.
        self._tables.stop()
        self._context.reminders.stop()
        self._services.spare_time.stop()
        for connection in list(self._connections):
            connection.close(Shutdown())
        if not self._connections:
            return succeed(None)
        self._all_lost.append(Deferred())
        return self._all_lost[-1]

    def connect(self, listener: IListener) -> IConnection:
        limits = self._context.config.limits
        address = self._address_limiter.of(listener.address)
        connection = Connection(self._services, listener, address)
        self._connections.add(connection)
        if address is not None:
            address.connections += 1
        if self._tables.stopped:
            connection.close(Shutdown())
        elif len(self._connections) > limits.connections:
            connection.hang_up(Reason.SERVER_FULL.refusal())
        elif address is not None and address.connections > limits.connections_per_address:
            connection.hang_up(Reason.ADDRESS_FULL.refusal())
        elif address is not None and address.floods.empty:
            connection.hang_up(Reason.TOO_MANY_REQUESTS.refusal())
        else:
            connection.open()
        return connection

    # For the host

    @property
    def url(self) -> str | None:
        """Where the outside reaches the server's pages, for invitations and notifications."""
        return self._context.reminders.site

    @url.setter
    def url(self, url: str | None) -> None:
        self._context.reminders.site = url

    @property
    def invite_only(self) -> bool:
        return self._accounts.invite_only

    @invite_only.setter
    def invite_only(self, invite_only: bool) -> None:
        self._accounts.invite_only = invite_only

    @property
    def connections(self) -> int:
        return len(self._connections)

    @property
    def closings(self) -> int:
        """How many connections and tables have left memory since the start."""
        return self._connections_closed + self._tables.closings

    def status(self) -> dict[str, float]:
        clock, moves = self._context.clock, self._tables.moves
        since, moves_then = self._moves_at[0]
        return {
            "connections": self.connections,
            "players": len(self._context.sessions),
            **self._tables.status(),
            "timers": len(clock.getDelayedCalls()),
            "moves": moves,
            "moves_per_second": round((moves - moves_then) / max(clock.seconds() - since, 1), 1),
        }

    def match_access(self, code: str) -> Literal["public", "private"] | None:
        """Of the match in play at a table. Its code opens nothing, so anyone may be told."""
        return self._tables.match_access(code)

    def online(self) -> list[OnlinePlayer]:
        return [session.controller.describe(session) for session in self._context.sessions]

    def announce(self, text: str) -> int:
        """Tell everyone who is signed in, and give how many. Raises `Refusal` for bad text."""
        broadcast(Announcement(text=clean_chat(text)), self._context.sessions)
        return len(self._context.sessions)

    def disconnect(self, nickname: str, farewell: Update) -> None:
        if session := self._context.sessions.get(nickname_key(nickname)):
            session.connection.close(farewell)

    def evict(self, nickname: str) -> Deferred[None]:
        """Take a player who is not signed in out of every lobby. Seats in matches are kept."""
        return Deferred.fromCoroutine(self._tables.evict(nickname_key(nickname)))

    def forget_nickname(self, old: str, new: str, farewell: Update) -> None:
        """The store has just replaced a nickname. Those at its tables must sign in again."""
        others = self._tables.forget_nickname(old, new)
        self.disconnect(old, farewell)
        for session in others:
            session.connection.close(Shutdown(renamed=True))

    def free_nickname(self, nickname: str) -> Deferred[bool]:
        """End a nickname's tokens. Unless it is kept, whoever signs in next takes it over."""
        freed = self._context.store.free_nickname(nickname_key(nickname))
        # REPLACED, so that its client does not come straight back and take it again.
        self.disconnect(nickname, Replaced(by_host="freed"))
        return freed

    def recover_nickname(self, nickname: str) -> Deferred[str | None]:
        """End a nickname's tokens, and give the one code that signs it in, if it is known."""
        key, seconds = nickname_key(nickname), self._context.config.recovery_code

        async def recover() -> str | None:
            if await self._context.store.find_account(key) is None:
                return None
            await self._accounts.new_link_code(key, seconds)  # So that it is never free meanwhile.
            await self.free_nickname(nickname)
            return await self._accounts.new_link_code(key, seconds)

        return Deferred.fromCoroutine(recover())

    def close_match(self, match_id: int) -> Deferred[bool]:
        """End an unfinished match with no result."""
        return Deferred.fromCoroutine(self._tables.close_match(match_id))

    def _forget(self, connection: Connection) -> None:
        self._connections.remove(connection)
        self._connections_closed += 1
        if connection.limits.address is not None:
            connection.limits.address.connections -= 1
        while self._all_lost and not self._connections:
            self._all_lost.pop().callback(None)

    def _tidy(self) -> None:
        self._context.store.keep_time()
        self._address_limiter.forget_idle()
        self._sign_in.tidy()
        self._services.log.summarise()
        self._moves_at.append((self._context.clock.seconds(), self._tables.moves))


def _logging_faults(chore: Callable[[], None]) -> None:
    """A `LoopingCall` would stop for good at its first exception."""
    with log.failuresHandled("A periodic job failed"):
        chore()
