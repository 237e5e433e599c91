"""A table's chat, which goes with it from its lobby to its match and to a rematch."""

import re
from collections.abc import Iterable

from attrs import evolve

from mesos.protocol.commands import Say
from mesos.protocol.reasons import Reason
from mesos.protocol.text import clean_chat, nickname_key
from mesos.protocol.updates import Chat, ChatHistory
from mesos.server.session import Session, broadcast
from mesos.server.stored import CHAT_KEPT


def line_of(session: Session, command: Say, date: float, spectator: bool = False) -> Chat:
    """Raises `Refusal` for bad text, or for too much of it."""
    text = clean_chat(command.text)
    session.connection.limits.chat.spend(Reason.TOO_MUCH_CHAT)
    return Chat(nickname=session.nickname, text=text, spectator=spectator, date=round(date))


def with_nickname_replaced(line: Chat, old: str, new: str) -> Chat:
    """Both as the line's speaker and as a word of its text."""
    text = re.sub(rf"(?i)(?<!\w){re.escape(old)}(?!\w)", lambda _: new, line.text)
    theirs = nickname_key(line.nickname) == nickname_key(old)
    return evolve(line, nickname=new if theirs else line.nickname, text=text)


class ChatLog:
    """The last lines that were said at one table."""

    __slots__ = ("lines",)

    def __init__(self, lines: tuple[Chat, ...]) -> None:
        self.lines = lines

    def say(self, line: Chat, listeners: Iterable[Session]) -> None:
        self.lines = (*self.lines, line)[-CHAT_KEPT:]
        broadcast(line, listeners)

    def replace_nickname(self, old: str, new: str) -> None:
        self.lines = tuple(with_nickname_replaced(line, old, new) for line in self.lines)

    def show(self, session: Session) -> None:
        if self.lines:
            session.send(ChatHistory(lines=self.lines))
