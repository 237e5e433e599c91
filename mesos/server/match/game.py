"""A match's game: each change is committed first, and adopted only then."""

from collections.abc import Callable

from attrs import evolve
from twisted.internet.defer import Deferred

from mesos.protocol.updates import GameOver, GameUpdate
from mesos.protocol.values import Ending, MadeBy, results_of
from mesos.rules import SKIP, BadRecord, Position, Record, legal_moves, play, replay
from mesos.rules.flaws import Flaw
from mesos.rules.record import Step, steps_of
from mesos.server.interfaces import IStore
from mesos.server.match.attendance import Notes
from mesos.server.stored import StoredMatch

MovesUnattended = Callable[[Notes, int], bool]
"""See `IPace.moves_unattended`."""


class Game:
    def __init__(self, store: IStore, match: StoredMatch) -> None:
        """Raises `BadRecord` for a match that cannot go on."""
        self._store = store
        self._deal = match.record.deal
        self._match = match
        self._moves = list(match.record.moves)
        self._server_to_move: bool | None = match.server_to_move
        """As the store has it, or None if that is not known."""
        self.position = replay(match.record)[-1].position
        self.version = len(self._moves)
        self.result: GameOver | None = None
        if self.position.phase == "over" or len(match.seats) != len(match.record.players):
            raise BadRecord(Flaw.NOT_UNFINISHED)

    @property
    def turn(self) -> int:
        turn = self.position.turn
        assert turn is not None, "a match that is over has left memory"
        return turn

    def stored(self, notes: Notes) -> StoredMatch:
        seats = zip(self._match.seats, notes.states, strict=True)
        return evolve(
            self._match,
            record=evolve(self._record, resigned=notes.resigned),
            seats=tuple(evolve(seat, state=state) for seat, state in seats),
            waiting=notes.waiting,
        )

    def steps(self) -> list[Step]:
        """Played again when asked for, which is seldom, so that no match keeps them in memory."""
        return list(steps_of(self._record))

    def snapshot(self) -> GameUpdate:
        return GameUpdate(self.version, self.position, legal_moves(self.position), [])

    def store_move(
        self, move: str, made_by: MadeBy, notes: Notes, moves_unattended: MovesUnattended
    ) -> tuple[Deferred[None], GameUpdate]:
        """Gives the write, and the update to `adopt_move` once that has succeeded.

        Raises `IllegalMove`. The last move is stored together with the result.
        """
        position, events = play(self.position, self._deal, move)
        update = GameUpdate(self.version + 1, position, legal_moves(position), events, made_by)
        turn = position.turn
        if turn is None:
            match = self.stored(notes)
            match = evolve(match, record=match.record.with_move(move, made_by))
            return self._finish(match, "played", position), update
        server_to_move = moves_unattended(notes, turn)
        changed = None if server_to_move == self._server_to_move else server_to_move
        written = self._store.add_move(self._match.id, self.version, move, turn, made_by, changed)
        if changed is not None:
            written.addCallback(self._adopt_server_to_move, changed)
        return written, update

    def adopt_move(self, move: str, update: GameUpdate) -> None:
        if update.made_by is not None:
            self._match = evolve(self._match, record=self._record.with_move(move, update.made_by))
        self._moves.append(move)
        self.position, self.version = update.state, update.version

    def save(self, notes: Notes, moves_unattended: MovesUnattended) -> Deferred[None]:
        server_to_move = moves_unattended(notes, self.turn)
        match = evolve(self.stored(notes), server_to_move=server_to_move)
        # The write may fail unnoticed, so the next move stores this afresh.
        if server_to_move != self._server_to_move:
            self._server_to_move = None
        return self._store.save_match(match)

    def cut_short(self, ending: Ending, notes: Notes, winner: int | None) -> Deferred[None]:
        match = self.stored(notes)
        record = evolve(match.record, forfeit_winner=winner)
        return self._finish(evolve(match, record=record), ending, self.position)

    @property
    def _record(self) -> Record:
        return evolve(self._match.record, moves=tuple(self._moves))

    def _adopt_server_to_move(self, _: None, server_to_move: bool) -> None:
        self._server_to_move = server_to_move

    def _finish(self, match: StoredMatch, ending: Ending, position: Position) -> Deferred[None]:
        results = () if ending == "abandoned" else results_of(match.record, position)
        return self._store.finish_match(match, ending, results).addCallback(self._adopt_result)

    def _adopt_result(self, result: GameOver) -> None:
        self.result = result


def last_own_move(steps: list[Step], seat: int) -> int:
    """The version after the last move that a seat's player made themselves, or 0."""
    for version in range(len(steps) - 1, 0, -1):
        step = steps[version]
        if steps[version - 1].position.turn == seat and step.made_by is None and step.move != SKIP:
            return version
    return 0
