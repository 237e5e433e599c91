"""A match as its deal and its moves: the one form that is stored, exported and replayed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import evolve, frozen

from mesos.rules.cards import ERAS, SETUPS, era_buildings, piles
from mesos.rules.deal import Deal, play, set_up
from mesos.rules.events import Event
from mesos.rules.illegal import IllegalMove
from mesos.rules.position import Position

RECORD_FORMAT = 1

MadeBy = Literal["clock", "stand-in"] | None
"""What made a move for a player. None if the seat's own player or bot did."""


class BadRecord(Exception):
    """A record that is not a game of Mesos. Its text names the place and the cause."""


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
        raise BadRecord("a game that was played to its end has no forfeit_winner")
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
            raise BadRecord(f"move {number} ({move[:40]!r}): {refusal}") from refusal
        yield Step(move, position, events, record.made_by(number - 1))


def dealt_rows(steps: Sequence[Step]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The upper and the lower row as the last step's round began."""
    dealt = next(step.position for step in steps if step.position.round == steps[-1].position.round)
    return dealt.upper, dealt.lower


def _check_seats(record: Record) -> None:
    if record.format != RECORD_FORMAT:
        raise BadRecord(f"format {record.format} is unknown; this version reads {RECORD_FORMAT}")
    players = len(record.players)
    if players not in SETUPS:
        raise BadRecord(f"players: Mesos takes {min(SETUPS)} to {max(SETUPS)}, not {players}")
    winner = () if record.forfeit_winner is None else (record.forfeit_winner,)
    named = record.resigned + winner
    if not set(named) <= set(range(players)) or len(set(named)) < len(named):
        raise BadRecord(
            f"resigned and forfeit_winner must name different seats from 0 to {players - 1}"
        )


def _check_marks(record: Record) -> None:
    marked = record.clock_moves + record.stand_in_moves
    if not set(marked) <= set(range(len(record.moves))) or len(set(marked)) < len(marked):
        raise BadRecord("clock_moves and stand_in_moves must name different moves, counted from 0")


def _check_deck(record: Record) -> None:
    players = len(record.players)
    wanted, found = Counter(card for pile in piles(players) for card in pile), Counter(record.deck)
    for card in found - wanted:
        fault = "is there twice" if card in wanted else f"is not in a deck for {players} players"
        raise BadRecord(f"deck: {card[:40]!r} {fault}")
    for card in wanted - found:
        raise BadRecord(f"deck: {card!r} is missing")
    pile_at = (pile for pile in piles(players) for _ in pile)
    for number, (card, pile) in enumerate(zip(record.deck, pile_at, strict=True), 1):
        if card not in pile:
            raise BadRecord(
                f"deck: card {number} ({card!r}) is out of place; "
                "the eras go in order, with the final events last"
            )


def _check_buildings(record: Record) -> None:
    if len(record.buildings) != len(ERAS):
        raise BadRecord(f"buildings: there must be {len(ERAS)} lists, one for each era")
    counts = SETUPS[len(record.players)].buildings_by_era
    for era, drawn, count in zip(ERAS, record.buildings, counts, strict=True):
        for card in drawn:
            if card not in era_buildings(era):
                raise BadRecord(f"buildings: {card[:40]!r} is not a building of era {era}")
        if not len(drawn) == len(set(drawn)) == count:
            raise BadRecord(f"buildings: era {era} needs {count} different ones")
