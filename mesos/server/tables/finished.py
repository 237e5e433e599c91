"""The table of a match that is over, where its players chat and agree on a rematch."""

from collections.abc import Callable, Sequence

from attrs import evolve

from mesos.protocol.updates import AfterMatch, Chat, RematchOffered, RematchWithdrawn
from mesos.server.chat import ChatLog
from mesos.server.context import ServerContext
from mesos.server.lobby.controller import Lobby
from mesos.server.session import Session, broadcast
from mesos.server.stored import StoredMatch


class FinishedTable:
    """Its members are in the pre-lobby, in its rematch's lobby, or offline."""

    def __init__(
        self,
        context: ServerContext,
        match: StoredMatch,
        keys: Sequence[str],
        forget: Callable[[str], object],
    ) -> None:
        """`forget` is called with the key of each member who leaves."""
        self._sessions = context.sessions
        self._forget = forget
        self.id = match.id
        self.settings = evolve(match.settings, deal=None)
        """For a rematch, which has new cards."""
        self.bots = [seat.level for seat in match.seats if seat.level]
        self.chat = ChatLog(match.chat)
        self.rematch: Lobby | None = None
        self._offered_by: str | None = None
        seats = zip(match.seats, match.record.players, strict=True)
        self._members = {seat.key: name for seat, name in seats if seat.key and seat.key in keys}
        self._expiry = context.countdown(self.close)
        self._expiry.start(context.config.keep_finished)
        for key in self._members:
            self._sessions.hold(key, self.id)

    def show(self, session: Session) -> None:
        """Tell a member who has signed in again where things stand."""
        self.announce()
        self.chat.show(session)
        if self.rematch and self._offered_by and not self.rematch.was_declined_by(session.key):
            session.send(RematchOffered(nickname=self._offered_by, lobby=self.rematch.code))

    def announce(self) -> None:
        here = {session.key for session in self._here() if session.looking}
        away = tuple(name for key, name in self._members.items() if key not in here)
        members = tuple(self._members.values())
        broadcast(AfterMatch(match=self.id, members=members, away=away), self._in_pre_lobby())

    def say(self, line: Chat) -> None:
        if self.rematch is None:
            self.hear(line)
        else:
            self.rematch.say(line)

    def hear(self, line: Chat) -> None:
        self.chat.say(line, self._in_pre_lobby())

    def rematch_changed(self) -> None:
        """The offer is that of the rematch's host, for as long as it has one."""
        asked = [
            session
            for session in self._in_pre_lobby()
            if not (self.rematch and self.rematch.was_declined_by(session.key))
        ]
        if self.rematch and self.rematch.closed:
            self.rematch = None
        maker = self.rematch.host if self.rematch else None
        if maker == self._offered_by:
            return
        if self._offered_by:
            broadcast(RematchWithdrawn(nickname=self._offered_by), asked)
        self._offered_by = maker
        if self.rematch and maker:
            offer = RematchOffered(nickname=maker, lobby=self.rematch.code)
            broadcast(offer, asked)

    def leave(self, key: str) -> None:
        self._remove(key)
        if self._members:
            self.announce()
        else:
            self._expiry.stop()

    def close(self) -> None:
        self._expiry.stop()
        for key in list(self._members):
            self._remove(key)

    def _remove(self, key: str) -> None:
        del self._members[key]
        self._forget(key)
        self._sessions.let_go(key, self.id)
        session = self._sessions.get(key)
        if session and session.in_pre_lobby:
            session.send(AfterMatch(match=self.id, members=()))

    def _here(self) -> list[Session]:
        return list(filter(None, map(self._sessions.get, self._members)))

    def _in_pre_lobby(self) -> list[Session]:
        return [session for session in self._here() if session.in_pre_lobby]
