"""A table's chat, which goes with it from its lobby to its match and to a rematch."""

from collections.abc import Iterable

from mesos.protocol.commands import Say
from mesos.protocol.reasons import Reason
from mesos.protocol.text import clean_chat
from mesos.protocol.updates import Chat, ChatHistory
from mesos.server.session import Session, broadcast
from mesos.server.stored import CHAT_KEPT


def line_of(session: Session, command: Say, date: float, spectator: bool = False) -> Chat:
    """Raises `Refusal` for bad text, or for too much of it."""
    text = clean_chat(command.text)
    session.connection.limits.chat.spend(Reason.TOO_MUCH_CHAT)
    return Chat(nickname=session.nickname, text=text, spectator=spectator, date=round(date))


class ChatLog:
    """The last lines that were said at one table."""

    __slots__ = ("lines",)

    def __init__(self, lines: tuple[Chat, ...]) -> None:
        self.lines = lines

    def say(self, line: Chat, listeners: Iterable[Session]) -> None:
        self.lines = (*self.lines, line)[-CHAT_KEPT:]
        broadcast(line, listeners)

    def show(self, session: Session) -> None:
        if self.lines:
            session.send(ChatHistory(lines=self.lines))
