"""A live match's game: each change is committed first, and adopted only then."""

from attrs import evolve
from twisted.internet.defer import Deferred

from mesos.protocol.updates import GameOver, GameUpdate
from mesos.protocol.values import Ending, results_of
from mesos.rules import BadRecord, Event, Position, legal_moves, play, replay
from mesos.rules.record import Step, steps_of
from mesos.server.interfaces import IStore
from mesos.server.stored import StoredMatch


class Game:
    def __init__(self, store: IStore, match: StoredMatch) -> None:
        """Raises `BadRecord` for a match that cannot go on."""
        self._store = store
        self._deal = match.record.deal
        self._match = match
        self._moves = list(match.record.moves)
        self.position = replay(match.record)[-1].position
        self.version = len(self._moves)
        self.result: GameOver | None = None
        if self.position.phase == "over" or len(match.seats) != len(match.record.players):
            raise BadRecord("its moves or its seats do not fit an unfinished match")

    @property
    def stored(self) -> StoredMatch:
        return evolve(self._match, record=evolve(self._match.record, moves=tuple(self._moves)))

    def steps(self) -> list[Step]:
        """Played again when asked for, which is seldom, so that no match keeps them in memory."""
        return list(steps_of(self.stored.record))

    def snapshot(self) -> GameUpdate:
        return GameUpdate(self.version, self.position, legal_moves(self.position), [])

    def move(self, move: str) -> Deferred[GameUpdate]:
        """Raises `IllegalMove`. The last move is stored together with the result."""
        position, events = play(self.position, self._deal, move)
        written: Deferred[None]
        if position.phase == "over":
            match = self.stored
            record = evolve(match.record, moves=(*self._moves, move))
            written = self._finish(evolve(match, record=record), "played", position)
        else:
            written = self._store.add_move(self._match.id, self.version, move)
        return written.addCallback(self._adopt, move, position, events)

    def save(self, resigned: tuple[int, ...], waiting: int | None) -> Deferred[None]:
        match = self.stored
        match = evolve(match, record=evolve(match.record, resigned=resigned), waiting=waiting)
        return self._store.save_match(match).addCallback(self._adopt_resignations, resigned)

    def cut_short(
        self, ending: Ending, resigned: tuple[int, ...], winner: int | None = None
    ) -> Deferred[None]:
        match = self.stored
        record = evolve(match.record, resigned=resigned, forfeit_winner=winner)
        return self._finish(evolve(match, record=record), ending, self.position)

    def _adopt(self, _: None, move: str, position: Position, events: list[Event]) -> GameUpdate:
        self._moves.append(move)
        self.position = position
        self.version += 1
        return GameUpdate(self.version, position, legal_moves(position), events)

    def _adopt_resignations(self, _: None, resigned: tuple[int, ...]) -> None:
        self._match = evolve(self._match, record=evolve(self._match.record, resigned=resigned))

    def _finish(self, match: StoredMatch, ending: Ending, position: Position) -> Deferred[None]:
        results = () if ending == "abandoned" else results_of(match.record, position)
        return self._store.finish_match(match, ending, results).addCallback(self._adopt_result)

    def _adopt_result(self, result: GameOver) -> None:
        self.result = result
