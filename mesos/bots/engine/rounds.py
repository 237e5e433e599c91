"""The table of a position, and the tables that the next round might bring, from public facts."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from mesos.bots.engine import inputs
from mesos.bots.engine.evaluation import Evaluator, Holding, Seat, totals_of
from mesos.bots.engine.inputs import Calendar
from mesos.bots.engine.model import FACES, Face, Totals
from mesos.bots.engine.network import Network
from mesos.bots.engine.table import EXTRA, Draft, End, Rows, Table
from mesos.rules import BUILDINGS, CARDS, EVENTS, Position
from mesos.rules.cards import ROUNDS, era_buildings, piles
from mesos.rules.deal import seen_cards
from mesos.rules.event_cards import in_striking_order
from mesos.rules.moves import due_now


def _event_bits(cards: Sequence[str]) -> int:
    return sum([FACES[card].event for card in cards])


def _takeable(cards: Sequence[str]) -> list[str]:
    return [card for card in cards if card not in EVENTS]


def _events(cards: Sequence[str]) -> list[str]:
    return [card for card in cards if card in EVENTS]


def _due(cards: Sequence[str]) -> list[Face]:
    return [FACES[event.id] for event in in_striking_order(cards)]


def _unseen_piles(position: Position) -> list[list[str]]:
    seen = seen_cards(position)
    unseen = [[card for card in pile if card not in seen] for pile in piles(len(position.seats))]
    return [pile for pile in unseen if pile]


class _Future(NamedTuple):
    """What a round's table does not show."""

    calendar: Calendar
    sums: int
    era_goes_on: bool


def _future(
    network: Network, round_: int, era: int, upper: Sequence[str], deck: Sequence[str], row: int
) -> _Future:
    next_, inventions = _event_bits(upper) if round_ < ROUNDS else 0, 0
    for card in deck:
        inventions |= FACES[card].invention
    calendar = inputs.calendar_of(round_, next_ | _event_bits(deck), next_, inventions)
    undrawn = totals_of([FACES[card] for card in _takeable(deck) if CARDS[card].era == era])
    sums = network.start + network.calendar(inputs.calendar_inputs(calendar, undrawn))
    return _Future(calendar, sums, not deck or CARDS[deck[row - 1]].era == era)


def _likely_market(rows: Rows) -> Totals:
    """Every building, and every other character."""
    staying = enumerate(rows.staying())
    return totals_of([FACES[card] for place, card in staying if place % 2 or card in BUILDINGS])


def open_table(position: Position, network: Network) -> tuple[Table, Draft]:
    """For any position before the game is over."""
    deck = [card for pile in _unseen_piles(position) for card in pile]
    setup = position.setup
    calendar, sums, era_goes_on = _future(
        network, position.round, position.era, position.upper, deck, setup.upper_row
    )
    due = [] if position.phase == "refill" else _due(due_now(position))
    evaluator = Evaluator(network, setup, due, calendar, sums)
    rows = Rows(_takeable(position.upper), _takeable(position.lower), era_goes_on)
    table = Table(evaluator, rows, calendar, sums, position.skipped)
    tribes = [totals_of([FACES[card] for card in tribe.cards]) for tribe in position.tribes]
    seats = list(map(Seat, tribes, position.food, position.prestige))
    on_slots = tuple(seat for seat in position.order if seat is not None)
    track = tuple(sorted(position.track.items()))
    if position.phase == "extra":
        assert position.turn is not None
        track = ((EXTRA, position.turn),)
    waiting, order = (on_slots, ()) if position.phase == "place" else ((), on_slots)
    holdings = evaluator.holdings(seats, _likely_market(rows))
    picks = position.upper_picks, position.lower_picks
    return table, Draft(holdings, table.all_cards, waiting, track, order, *picks)


class Draw(NamedTuple):
    """The new cards of an imagined next round."""

    cards: list[str]
    """The characters, and the buildings of a new era."""
    events: list[str]
    future: _Future


class NextRound:
    """Deals the round after some round, from any of its ends."""

    def __init__(
        self, before: Evaluator, number: int, era: int, events: list[str], piles: list[list[str]]
    ) -> None:
        """`before` and `era` are of the round before, and `events` are in its upper row."""
        self._before, self.number, self._events, self._piles = before, number, events, piles
        self._evaluator: Evaluator | None = None
        self._starts: dict[End, tuple[Holding, ...]] = {}
        deck, row = [card for pile in piles for card in pile], before.setup.upper_row
        self._era = CARDS[deck[row - 1]].era
        self._new_era = self._era > era
        self.known = len(deck) == row or (len(piles[0]) == row and not self._new_era)
        """Whether only one draw is possible, as when an era's last cards are to come."""

    @staticmethod
    def after(position: Position, table: Table) -> "NextRound":
        events, piles = _events(position.upper), _unseen_piles(position)
        return NextRound(table.evaluator, position.round + 1, position.era, events, piles)

    def following(self, draw: Draw) -> "NextRound":
        """The round after this one, which is known and has been opened."""
        assert self.known and self._evaluator is not None
        return NextRound(self._evaluator, self.number + 1, self._era, draw.events, self._piles[1:])

    def draws(self, random: Random) -> Iterator[Draw]:
        """Without end. Each shuffle is dealt right through, so that luck evens out sooner."""
        setup, network = self._before.setup, self._before.network
        row = setup.upper_row
        while True:
            first, *later = [random.sample(pile, len(pile)) for pile in self._piles[:2]]
            rest = [card for pile in (*later, *self._piles[2:]) for card in pile]
            for top in range(0, max(1, len(first) - row // 2), row):
                deck = first[top:] + first[:top] + rest
                drawn, buildings = deck[:row], []
                if self._new_era:
                    count = setup.buildings_by_era[self._era - 1]
                    buildings = random.sample(era_buildings(self._era), count)
                future = _future(network, self.number, self._era, drawn, deck[row:], row)
                yield Draw(_takeable(drawn) + buildings, _events(drawn), future)

    def open(self, end: End, draw: Draw) -> tuple[Table, Draft]:
        calendar, sums, era_goes_on = draw.future
        was_upper, was_lower = end.leftovers()
        stay_up = [] if self._new_era else [card for card in was_upper if card in BUILDINGS]
        lower = [card for card in was_upper if card not in stay_up] + was_lower
        rows = Rows(draw.cards + stay_up, lower, era_goes_on)
        if self._evaluator is None:
            due = _due(self._events + draw.events if self.number == ROUNDS else self._events)
            before = self._before
            self._evaluator = Evaluator(before.network, before.setup, due, calendar, sums)
        table = Table(self._evaluator, rows, calendar, sums)
        if end not in self._starts:
            seats = self._before.after_events(end.holdings)
            self._starts[end] = self._evaluator.holdings(seats, _likely_market(rows))
        return table, Draft(self._starts[end], table.all_cards, end.order, (), (), 0, 0)
