"""Signed-in players, the phase that each is in, and the requests that they make."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import define, field
from twisted.logger import Logger
from zope.interface import Attribute, Interface

from mesos.protocol.codec import encode
from mesos.protocol.errors import Refusal
from mesos.protocol.message import Command, RequestId, Update
from mesos.protocol.updates import AuthenticationResult, GameOver
from mesos.protocol.values import OnlinePlayer
from mesos.server.interfaces import IStore
from mesos.server.mailbox import Done
from mesos.server.rate_limits import ConnectionLimits
from mesos.server.stored import TableId, unawaited

log = Logger()


class ISessionConnection(Interface):
    """A connection, as the session that runs over it sees it."""

    session: "Session | None" = Attribute("Who is signed in on it.")
    limits: ConnectionLimits = Attribute("What it and its address have used.")
    closed: bool = Attribute("Whether it takes no more requests.")
    silent: bool = Attribute("Whether its peer has been quiet for so long that it was pinged.")

    def notify(data: bytes) -> None:
        """Queue one encoded message."""

    def ping() -> None:
        """Ask for a sign of life."""

    def hang_up(refusal: Refusal) -> None:
        """Close, with an ERROR as the last message."""

    def attach(session: "Session") -> None:
        """Someone has signed in."""

    def detach() -> None:
        """They have signed out, or moved to another connection."""

    def close(farewell: Update) -> None:
        """Send a last message, end any session, and close."""


class IController(Interface):
    """Runs one phase: the pre-lobby, a lobby, a match, or watching one."""

    table: TableId | None = Attribute("The table at which its sessions have a seat.")

    def handle(session: "Session", command: Command, request: "Request") -> Done:
        """Carry out a command, or raise `Refusal` having changed nothing."""

    def resume(session: "Session") -> None:
        """The session has a new connection, which knows nothing yet."""

    def looked(session: "Session") -> None:
        """The player has said whether they are `looking`."""

    def require_free_to_go() -> None:
        """Raise `Refusal` if going to another table would cost a player their seat here."""

    def left(session: "Session") -> None:
        """The session has ended, or has moved to another controller. Send it nothing more."""

    def describe(session: "Session") -> OnlinePlayer:
        """Where the session is, as far as anyone may know."""


@define
class Request:
    """One command's way back. A request that ends unanswered gets an OK, if it has an id."""

    connection: ISessionConnection
    id: RequestId | None
    answered: bool = False

    def answer(self, result: Update) -> None:
        self.answered = True
        self.connection.notify(encode(result, self.id))


def discard(data: bytes) -> None:
    """Where messages go while there is nobody to hear them."""


@define(eq=False, kw_only=True)
class Session:
    """One signed-in player. It may move from one connection to another."""

    key: str
    nickname: str
    token_hash: bytes = field(repr=False)
    program: bool
    connection: ISessionConnection
    _pre_lobby: IController
    controller: IController = field(init=False)
    """Changed only by `move_to`."""
    notify: Callable[[bytes], None] = discard
    looking: bool = True
    ended: bool = False
    signed_out: bool = False
    """Whether it ended because the player said so."""
    unconfirmed: tuple[GameOver, ...] = ()
    """Results that were sent, with no sign since that the link is alive."""
    on_next_message: tuple[Callable[[], object], ...] = ()

    def __attrs_post_init__(self) -> None:
        self.controller = self._pre_lobby

    @property
    def greeted(self) -> bool:
        return self.notify is not discard

    @property
    def in_pre_lobby(self) -> bool:
        return self.controller is self._pre_lobby and not self.ended

    def move_to(self, controller: IController) -> None:
        """The one place where a session changes phase."""
        previous = self.controller
        if previous is not controller and not self.ended:
            self.controller = controller
            previous.left(self)

    def move_to_pre_lobby(self) -> None:
        self.move_to(self._pre_lobby)

    def send(self, update: Update) -> None:
        self.notify(encode(update))

    def when_heard(self, action: Callable[[], object]) -> None:
        """Call something once, when the player's client next sends anything."""
        self.on_next_message += (action,)

    def heard(self) -> None:
        actions, self.on_next_message = self.on_next_message, ()
        for action in actions:
            action()


def broadcast(update: Update, sessions: Iterable[Session]) -> None:
    """Encode once, and give the same bytes to every listener."""
    data = encode(update)
    for session in sessions:
        session.notify(data)


class Sessions:
    """Everyone who is signed in, by the key of their nickname, in order of arrival."""

    def __init__(self, store: IStore) -> None:
        self._store = store
        self._by_key: dict[str, Session] = {}
        self._holders: dict[str, frozenset[TableId]] = {}

    def __len__(self) -> int:
        return len(self._by_key)

    def __iter__(self) -> Iterator[Session]:
        return iter(self._by_key.values())

    def get(self, key: str) -> Session | None:
        return self._by_key.get(key)

    def begin(self, session: Session) -> None:
        """It hears nothing until `greet`."""
        self._by_key[session.key] = session
        session.connection.attach(session)
        log.info("{nickname!r} signed in", nickname=session.nickname)

    def greet(self, session: Session, request: Request, token: str, table: TableId | None) -> None:
        """Answer a sign-in that leads to a table, or to none, and tell the results it missed."""
        request.answer(
            AuthenticationResult(
                nickname=session.nickname,
                token=token,
                match=table if isinstance(table, int) else None,
                lobby=table if isinstance(table, str) else None,
            )
        )
        if not session.ended:
            session.notify = session.connection.notify
            missed, session.unconfirmed = session.unconfirmed, ()
            for result in missed:
                self.send_result(result, [session])

    def end(self, session: Session) -> None:
        del self._by_key[session.key]
        session.ended, session.notify = True, discard
        session.connection.detach()
        session.controller.left(session)
        self.release(session.key)
        log.info("{nickname!r} left", nickname=session.nickname)

    # Results, which are kept for a player until they are known to have arrived

    def send_result(self, result: GameOver, sessions: Iterable[Session]) -> None:
        data = encode(result)
        for session in sessions:
            session.unconfirmed += (result,)
            if session.greeted:
                session.notify(data)
                session.when_heard(partial(self.confirm_results, session))

    def confirm_results(self, session: Session) -> None:
        if session.greeted:
            results, session.unconfirmed = session.unconfirmed, ()
            for result in results:
                unawaited(self._store.confirm_result(session.key, result.match))

    # Nicknames that are kept by a table of which the store knows nothing

    def hold(self, key: str, table: TableId) -> None:
        """Keep a nickname for its token, even while its player is offline."""
        self._holders[key] = self.holders(key) | {table}

    def let_go(self, key: str, table: TableId) -> None:
        if others := self._holders.pop(key, frozenset()) - {table}:
            self._holders[key] = others
        self.release(key)

    def holders(self, key: str) -> frozenset[TableId]:
        return self._holders.get(key, frozenset())

    def in_use(self, key: str) -> bool:
        return key in self._by_key or key in self._holders

    def release(self, key: str) -> None:
        """Free a nickname that is not in use, unless the store has a reason to keep it."""
        if not self.in_use(key):
            unawaited(self._store.release(key))
