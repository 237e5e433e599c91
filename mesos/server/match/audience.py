"""Telling a match's players and spectators what there is to know."""

from typing import Any

from mesos.protocol.codec import encode
from mesos.protocol.message import Update
from mesos.protocol.updates import (
    Chat,
    GameOver,
    GameStarted,
    GameUpdate,
    Presence,
    Recap,
    Watching,
    YourTurn,
)
from mesos.rules import legal_moves
from mesos.rules.record import Step, dealt_rows
from mesos.server.chat import ChatLog
from mesos.server.match.attendance import Attendance
from mesos.server.match.game import Game, last_own_move
from mesos.server.match.spectators import Spectators
from mesos.server.practice import allows_hints
from mesos.server.session import Request, Session, Sessions, broadcast
from mesos.server.stored import StoredMatch

MAX_RECAP = 40


class Audience:
    """Everyone who hears one match."""

    def __init__(
        self,
        online: Sessions,
        match: StoredMatch,
        game: Game,
        attendance: Attendance,
        spectators: Spectators,
    ) -> None:
        self._online = online
        self._match = match
        self._game = game
        self._attendance = attendance
        self._spectators = spectators
        self._watching = -1, b""
        """The last WATCHING and its version, since a crowd tends to arrive together."""
        self.chat = ChatLog(match.chat)

    @property
    def sessions(self) -> tuple[Session, ...]:
        return (*self._attendance.sessions.values(), *self._spectators.sessions)

    def tell(self, update: Update) -> None:
        players = self._attendance.sessions.values()
        broadcast(update, self.sessions if self._spectators.sessions else players)

    def tell_result(self, result: GameOver) -> None:
        """Its players are told wherever they are."""
        players = map(self._online.get, self._attendance.remaining_keys)
        self._online.send_result(result, filter(None, players))
        if self._spectators.sessions:
            broadcast(result, self._spectators.sessions)

    def call_to_move(self, seat: int) -> None:
        """Tell a player who is online, but elsewhere, that their turn has come."""
        key, notes = self._match.seats[seat].key, self._attendance.notes
        session = self._online.get(key) if key and seat not in self._attendance.sessions else None
        if session and seat not in notes.resigned and not notes.states[seat].stand_in:
            session.send(YourTurn(match=self._match.id))

    def say(self, line: Chat) -> None:
        self.chat.say(line, self.sessions)

    def introduce(self, session: Session, seat: int) -> None:
        """The first two messages for a player. PRESENCE and then `catch_up` follow."""
        steps = self._game.steps()
        last = last_own_move(steps, seat)
        session.send(GameStarted(seat=seat, last_own_move=last, **self._introduction(steps)))
        session.send(self._game.snapshot())

    def catch_up(self, session: Session) -> None:
        self.chat.show(session)
        if self._spectators.sessions:
            session.send(self._spectators.watchers())

    def admit_spectator(self, session: Session, request: Request, presence: Presence) -> None:
        self._spectators.admit(session)
        if self._watching[0] != self._game.version:
            watching = Watching(**self._introduction(self._game.steps()))
            self._watching = self._game.version, encode(watching)
        session.notify(self._watching[1])
        request.answer(self._game.snapshot())
        session.send(presence)
        self.chat.show(session)

    def recap(self, seat: int) -> Recap:
        steps = self._game.steps()
        first = max(last_own_move(steps, seat), self._game.version - MAX_RECAP)
        start = steps[first].position
        moves = (
            GameUpdate(version, s.position, legal_moves(s.position), s.events, s.made_by)
            for version, s in enumerate(steps[first + 1 :], first + 1)
        )
        return Recap(steps=(GameUpdate(first, start, legal_moves(start), []), *moves))

    def _introduction(self, steps: list[Step]) -> dict[str, Any]:
        match, levels = self._match, self._attendance.levels
        return {
            "match": match.id,
            "lobby": match.code,
            "settings": match.settings,
            "practice": match.practice,
            "hints": allows_hints(match.settings, match.seats),
            "bots": {match.record.players[seat]: level for seat, level in levels.items()},
            "history": [step.events for step in steps],
            "rows": dealt_rows(steps),
        }
