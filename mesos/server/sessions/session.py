"""Signed-in players, the requests that they make, and the one registry of who is where."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from attrs import define, field
from twisted.logger import Logger
from zope.interface import Interface

from mesos.protocol.codec import encode
from mesos.protocol.commands import Say
from mesos.protocol.message import Command, RequestId, Update
from mesos.protocol.text import clean_chat
from mesos.protocol.updates import Chat, GameOver
from mesos.protocol.values import OnlinePlayer
from mesos.server.interfaces import IStore
from mesos.server.mailbox import Done
from mesos.server.stored import unawaited

if TYPE_CHECKING:
    from mesos.server.lobby.rematch import Rematch
    from mesos.server.sessions.connection import Connection

log = Logger()


class IController(Interface):
    """Runs one phase: the pre-lobby, a lobby, a match, or watching one."""

    def handle(session: "Session", command: Command, request: "Request") -> Done:
        """Carry out a command, or raise `Refusal` having changed nothing."""

    def resume(session: "Session") -> None:
        """The session has moved to a new connection, which knows nothing yet."""

    def leave(session: "Session") -> None:
        """The session has ended."""

    def describe(session: "Session") -> OnlinePlayer:
        """Where the session is, as far as anyone may know."""


@define
class Request:
    """One command's way back. A request that ends unanswered gets an OK, if it has an id."""

    connection: "Connection"
    id: RequestId | None
    answered: bool = False

    def answer(self, result: Update) -> None:
        self.answered = True
        self.connection.notify(encode(result, self.id))


@define(eq=False, kw_only=True)
class Session:
    key: str
    nickname: str
    token_hash: bytes = field(repr=False)
    program: bool
    connection: "Connection"
    controller: IController
    ended: bool = False
    rematch: "Rematch | None" = None
    """The table of its last match, for a rematch."""
    unconfirmed: GameOver | None = None
    """A result that was sent, with no sign since that the link is alive."""

    def send(self, update: Update) -> None:
        if not self.ended:
            self.connection.notify(encode(update))

    def send_result(self, result: GameOver) -> None:
        self.send(result)
        self.unconfirmed = result

    def chat(self, command: Say, spectator: bool = False) -> Chat:
        text = clean_chat(command.text)
        self.connection.chat.spend("lines of chat")
        return Chat(nickname=self.nickname, text=text, spectator=spectator)


def broadcast(update: Update, sessions: Iterable[Session]) -> None:
    """Encode once, and give the same bytes to every listener."""
    data = encode(update)
    for session in sessions:
        if not session.ended:
            session.connection.notify(data)


class Sessions:
    """Everyone who is signed in, by the key of their nickname, in order of arrival."""

    def __init__(self, store: IStore) -> None:
        self._store = store
        self._by_key: dict[str, Session] = {}

    def __len__(self) -> int:
        return len(self._by_key)

    def __iter__(self) -> Iterator[Session]:
        return iter(self._by_key.values())

    def get(self, key: str) -> Session | None:
        return self._by_key.get(key)

    def begin(self, session: Session) -> None:
        self._by_key[session.key] = session
        session.connection.attach(session)
        log.info("{nickname!r} signed in", nickname=session.nickname)

    def end(self, session: Session) -> None:
        del self._by_key[session.key]
        session.ended = True
        session.connection.detach()
        session.controller.leave(session)
        unawaited(self._store.release(session.key))
        log.info("{nickname!r} left", nickname=session.nickname)

    def confirm_result(self, session: Session) -> None:
        session.unconfirmed = None
        unawaited(self._store.confirm_result(session.key))
