"""The phase in which a match is played: what its players may do, and its owner. `Play` does it."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from zope.interface import Interface, implementer

from mesos.protocol import commands
from mesos.protocol.message import Command
from mesos.protocol.reasons import Reason
from mesos.protocol.updates import GameOver
from mesos.protocol.values import OnlinePlayer, Table
from mesos.server.chat import line_of
from mesos.server.context import ServerContext
from mesos.server.mailbox import Done
from mesos.server.match.play import Play, PlayHooks
from mesos.server.session import IController, Request, Session, broadcast
from mesos.server.stored import StoredMatch, unawaited

log = Logger()


class IMatchOwner(Interface):
    """Whoever keeps track of the matches in memory."""

    def count_move() -> None:
        """A move has been stored."""

    def match_closed(match: "Match") -> None:
        """It has left memory."""

    def match_ended(match: StoredMatch, keys: Sequence[str]) -> None:
        """It has a result, and these players stay at its table."""


@implementer(IController)
class Match:
    def __init__(
        self, context: ServerContext, owner: IMatchOwner, stored: StoredMatch, just_dealt: bool
    ) -> None:
        """Raises `BadRecord`. It stays in memory only while it is heard, or has a move to make."""
        self._context = context
        self.id = self.table = stored.id
        self.code, self.settings, self._practice = stored.code, stored.settings, stored.practice
        hooks = PlayHooks(
            moved=owner.count_move,
            closed=partial(owner.match_closed, self),
            ended=owner.match_ended,
        )
        self._play = play = Play(context, self, hooks, stored, just_dealt)
        self._mailbox, self._attendance = play.mailbox, play.attendance
        self.audience = play.audience
        self._replaced = False

    # For its owner

    @property
    def bots(self) -> int:
        return len(self._attendance.levels)

    @property
    def over(self) -> bool:
        return self._replaced or self._play.game.result is not None

    def has_player(self, key: str) -> bool:
        return key in self._attendance.seat_of

    def listing(self) -> Table:
        return Table(
            lobby=self.code,
            players=self.settings.players,
            members=self._play.game.position.nicknames,
            playing=True,
            match=self.id,
            clock=self.settings.clock,
            patience=self.settings.patience,
        )

    def begin(self, sessions: Sequence[Session]) -> None:
        players = self._play.game.position.nicknames
        log.info("Match {id} began: {players!r}", id=self.id, players=players)
        self._mailbox.post(self._begin, sessions)

    def arrive(self, session: Session, admitted: Callable[[], None]) -> Done:
        """Seat a returning player, calling `admitted` first, or raise `Refusal`."""
        return self._mailbox.run(self._arrive, session, admitted)

    def watch(self, session: Session, request: Request) -> None:
        self.audience.admit_spectator(session, request, self._play.presence())

    def abandon(self) -> Done:
        """End with no result, whoever is at the table."""
        play = self._play
        return self._mailbox.run(lambda: None if play.closed else play.cut_short("abandoned"))

    def replace(self, key: str, store_another: Callable[[StoredMatch], Deferred[None]]) -> Done:
        """Give way to a match that a player makes of this one, in one write that abandons it."""

        def replaced(_: None) -> None:
            over = GameOver(match=self.id, ending="abandoned", practice=True, standings=())
            broadcast(over, (other for other in self.audience.sessions if other.key != key))
            self._context.reminders.cancel(self.id)
            self._replaced = True
            self.close()

        def give_way() -> Deferred[None]:
            if self._play.closed:
                raise Reason.MATCH_OVER.refusal()
            stored = self._play.game.stored(self._attendance.notes)
            return store_another(stored).addCallback(replaced)

        return self._mailbox.run(give_way)

    def tidy(self) -> None:
        """Call this every hour or so."""
        self._mailbox.post(self._play.tidy)

    def wake(self) -> None:
        self._play.wake()

    def close(self) -> None:
        self._play.close()

    # For its sessions

    def handle(self, session: Session, command: Command, request: Request) -> Done:
        return self._mailbox.run(self._carry_out, session, command, request)

    def resume(self, session: Session) -> None:
        self.audience.introduce(session, self._attendance.seat_of[session.key])
        session.send(self._play.presence())
        self.audience.catch_up(session)
        self.looked(session)

    def looked(self, session: Session) -> None:
        attendance = self._attendance
        seat = attendance.seat_of[session.key]
        if not session.looking:
            self._play.change()
        elif seat not in attendance.present or attendance.notes.states[seat].stand_in:
            self._play.change(lambda: attendance.take_seat_back(seat))

    def require_free_to_go(self) -> None:
        """A seat in a match is kept."""

    def left(self, session: Session) -> None:
        # At once, since the session may hear another table before this mailbox is free.
        if self._attendance.sessions.pop(self._attendance.seat_of[session.key], None):
            self._play.change()

    def describe(self, session: Session) -> OnlinePlayer:
        player = OnlinePlayer(nickname=session.nickname, doing="playing", bot=session.program)
        return player if self.settings.private else evolve(player, lobby=self.code, match=self.id)

    # Commands

    def _carry_out(self, session: Session, command: Command, request: Request) -> Done:
        play, attendance = self._play, self._attendance
        seat = attendance.seat_of[session.key]
        if play.closed or session.controller is not self or seat in attendance.notes.resigned:
            raise Reason.MATCH_OVER.refusal()
        if seat not in attendance.present and isinstance(command, commands.Move | commands.Say):
            session.looking = True
            attendance.idle -= {seat}
            play.review()
        if isinstance(command, commands.Move):
            return self._move(seat, command)
        match command:
            case commands.Say():
                line = line_of(session, command, self._context.date())
                self.audience.say(line)
                unawaited(self._context.store.add_chat(self.id, line))
            case commands.LeaveMatch():
                session.move_to_pre_lobby()
                unawaited(self._context.store.set_last_table(session.key, None))
            case commands.GetRecap():
                request.answer(self.audience.recap(seat))
            case commands.Resign():
                return self._resign(seat)
            case commands.Abandon():
                return self._agree_to_abandon(seat)
            case commands.PlayOn():
                late = play.pace.late_seat(seat)
                return play.commit(attendance.notes.with_state(late, stand_in=True))
            case commands.StartClock():
                play.pace.start_clock()
                self.audience.tell(play.presence())
            case _:
                raise Reason.IN_A_MATCH.refusal()
        return None

    def _move(self, seat: int, command: commands.Move) -> Deferred[None]:
        play = self._play
        game = play.game
        if command.version != game.version:
            raise Reason.STALE_VERSION.refusal(version=game.version)
        if seat != game.position.turn:
            raise Reason.NOT_YOUR_TURN.refusal(player=game.position.nicknames[game.turn])
        if play.pace.status != "playing":
            raise Reason.PAUSED.refusal()
        move = commands.move_of(game.position, command)
        if self._attendance.notes.states[seat].stand_in:
            self._attendance.take_seat_back(seat)
            play.review()
        return play.move(move, None, by_player=True)

    def _resign(self, seat: int) -> Deferred[None]:
        play, attendance = self._play, self._attendance
        notes = attendance.notes.after_resignation(seat)
        winner = attendance.winner_by_resignation(play.game.position, notes.resigned)
        if winner is not None:
            return play.cut_short("forfeit", winner, notes)

        def show_out(_: None) -> None:
            # It may be another session by now, or none.
            if leaver := attendance.sessions.pop(seat, None):
                leaver.move_to_pre_lobby()

        return play.commit(notes).addCallback(show_out)

    def _agree_to_abandon(self, seat: int) -> Deferred[None]:
        play, attendance = self._play, self._attendance
        if seat not in attendance.people:
            raise Reason.PROGRAM_CANNOT_ABANDON.refusal()
        if seat in play.awaited:
            raise Reason.FORFEIT_AWAITED.refusal()
        if play.pace.abandons_alone(seat) or attendance.others_agree_to_abandon(seat):
            return play.cut_short("abandoned")
        return play.commit(attendance.notes.with_state(seat, wants_to_abandon=True))

    # Arrivals

    def _begin(self, sessions: Sequence[Session]) -> None:
        self._seat(sessions)
        self.audience.call_to_move(self._play.game.turn)

    def _arrive(self, session: Session, admitted: Callable[[], None]) -> None:
        seat = self._attendance.seat_of.get(session.key)
        if self._play.closed or seat is None or seat in self._attendance.notes.resigned:
            raise Reason.NO_SUCH_SEAT.refusal(match=self.id)
        if session.program and not self._practice:
            raise Reason.PROGRAM_IN_RATED_MATCH.refusal()
        if not session.ended:
            session.controller.require_free_to_go()
            admitted()
            session.looking = True
            self._seat([session])

    def _seat(self, sessions: Sequence[Session]) -> None:
        play, attendance = self._play, self._attendance
        for session in sessions:
            seat = attendance.seat_of[session.key]
            session.move_to(self)
            attendance.sessions[seat] = session
            play.sponsor = play.sponsor or session.connection.limits.network or session.key
            attendance.take_seat_back(seat)
            self.audience.introduce(session, seat)
        play.review()
        for session in sessions:
            self.audience.catch_up(session)
