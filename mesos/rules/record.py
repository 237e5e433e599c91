"""A match as its deal and its moves: the one form that is stored, exported and replayed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import evolve, frozen

from mesos.rules.cards import ERAS, SETUPS, era_buildings, piles
from mesos.rules.deal import Deal, play, set_up
from mesos.rules.events import Event
from mesos.rules.flaws import BadRecord, Flaw
from mesos.rules.illegal import IllegalMove
from mesos.rules.position import Position

RECORD_FORMAT = 1

MadeBy = Literal["clock", "stand-in"] | None
"""What made a move for a player. None if the seat's own player or bot did."""


@frozen(kw_only=True, repr=False)  # No repr: the record of a live match is secret.
class Record:
    format: int
    players: tuple[str, ...]
    deck: tuple[str, ...]
    buildings: tuple[tuple[str, ...], ...]
    moves: tuple[str, ...]
    resigned: tuple[int, ...] = ()
    forfeit_winner: int | None = None
    clock_moves: tuple[int, ...] = ()
    stand_in_moves: tuple[int, ...] = ()
    """Both are places in `moves`, counted from 0."""

    @staticmethod
    def of(players: tuple[str, ...], deal: Deal, moves: tuple[str, ...] = ()) -> "Record":
        return Record(
            format=RECORD_FORMAT,
            players=players,
            deck=deal.deck,
            buildings=deal.buildings,
            moves=moves,
        )

    @property
    def deal(self) -> Deal:
        return Deal(self.deck, self.buildings)

    def made_by(self, number: int) -> MadeBy:
        if number in self.clock_moves:
            return "clock"
        return "stand-in" if number in self.stand_in_moves else None

    def with_move(self, move: str, made_by: MadeBy = None) -> "Record":
        number, record = len(self.moves), evolve(self, moves=(*self.moves, move))
        if made_by == "clock":
            return evolve(record, clock_moves=(*self.clock_moves, number))
        if made_by == "stand-in":
            return evolve(record, stand_in_moves=(*self.stand_in_moves, number))
        return record


@frozen
class Step:
    """A position, and the move and events that led to it. The first step has no move."""

    move: str | None
    position: Position
    events: list[Event]
    made_by: MadeBy = None


def replay(record: Record) -> list[Step]:
    """Check a record and play it through. Step n is the game after n moves."""
    _check_seats(record)
    _check_deck(record)
    _check_buildings(record)
    _check_marks(record)
    steps = list(steps_of(record))
    if record.forfeit_winner is not None and steps[-1].position.phase == "over":
        raise BadRecord(Flaw.NEEDLESS_FORFEIT)
    return steps


def steps_of(record: Record) -> Iterator[Step]:
    """Play through a record whose seats and deal are known to be sound."""
    deal = record.deal
    position, events = set_up(record.players, deal)
    yield Step(None, position, events)
    for number, move in enumerate(record.moves, 1):
        try:
            position, events = play(position, deal, move)
        except IllegalMove as refusal:
            raise BadRecord(Flaw.ILLEGAL_MOVE, number=number, move=move[:40], why=refusal) from None
        yield Step(move, position, events, record.made_by(number - 1))


def dealt_rows(steps: Sequence[Step]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The upper and the lower row as the last step's round began."""
    dealt = next(step.position for step in steps if step.position.round == steps[-1].position.round)
    return dealt.upper, dealt.lower


def _check_seats(record: Record) -> None:
    if record.format != RECORD_FORMAT:
        raise BadRecord(Flaw.UNKNOWN_FORMAT, found=record.format, known=RECORD_FORMAT)
    players = len(record.players)
    if players not in SETUPS:
        raise BadRecord(Flaw.PLAYER_COUNT, least=min(SETUPS), most=max(SETUPS), found=players)
    winner = () if record.forfeit_winner is None else (record.forfeit_winner,)
    named = record.resigned + winner
    if not set(named) <= set(range(players)) or len(set(named)) < len(named):
        raise BadRecord(Flaw.WRONG_SEATS, last=players - 1)


def _check_marks(record: Record) -> None:
    marked = record.clock_moves + record.stand_in_moves
    if not set(marked) <= set(range(len(record.moves))) or len(set(marked)) < len(marked):
        raise BadRecord(Flaw.WRONG_MARKS)


def _check_deck(record: Record) -> None:
    players = len(record.players)
    wanted, found = Counter(card for pile in piles(players) for card in pile), Counter(record.deck)
    for card in found - wanted:
        fault = Flaw.CARD_TWICE if card in wanted else Flaw.CARD_FOREIGN
        raise BadRecord(fault, id=card[:40], players=players)
    for card in wanted - found:
        raise BadRecord(Flaw.CARD_MISSING, id=card)
    pile_at = (pile for pile in piles(players) for _ in pile)
    for number, (card, pile) in enumerate(zip(record.deck, pile_at, strict=True), 1):
        if card not in pile:
            raise BadRecord(Flaw.CARD_MISPLACED, number=number, id=card)


def _check_buildings(record: Record) -> None:
    if len(record.buildings) != len(ERAS):
        raise BadRecord(Flaw.ERA_COUNT, eras=len(ERAS))
    counts = SETUPS[len(record.players)].buildings_by_era
    for era, drawn, count in zip(ERAS, record.buildings, counts, strict=True):
        for card in drawn:
            if card not in era_buildings(era):
                raise BadRecord(Flaw.BUILDING_FOREIGN, id=card[:40], era=era)
        if not len(drawn) == len(set(drawn)) == count:
            raise BadRecord(Flaw.BUILDING_COUNT, era=era, number=count)
