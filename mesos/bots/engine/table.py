"""One round as the search sees it: the moves, where they lead, and a quick way to its end."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from mesos.bots.engine import inputs, model
from mesos.bots.engine.evaluation import UNAFFORDABLE, Evaluator, Holding, totals_of
from mesos.bots.engine.inputs import Calendar
from mesos.bots.engine.leads import leads
from mesos.bots.engine.model import FACES, Face, Totals
from mesos.rules import PASS, TILES

_PICKS = {tile.id: (tile.upper_picks, tile.lower_picks) for tile in TILES.values()}
_RICHEST_FIRST = sorted(TILES, key=lambda tile: (-sum(_PICKS[tile]), -_PICKS[tile][0]))
EXTRA = "extra"
"""Stands for a tile in the turn of the extra pick."""


class Draft(NamedTuple):
    """A point in a round."""

    holdings: tuple[Holding, ...]
    left: int
    """The cards on the table, one bit for each."""
    waiting: tuple[int, ...]
    """The seats that have yet to place."""
    track: tuple[tuple[str, int], ...]
    """The tile and the seat of each turn to come, in order."""
    order: tuple[int, ...]
    """The seats whose totems have returned."""
    upper_picks: int
    lower_picks: int

    @property
    def seat(self) -> int | None:
        """The seat to move."""
        if self.waiting:
            return self.waiting[0]
        return self.track[0][1] if self.track else None


class Rows(NamedTuple):
    """The characters and buildings on the table."""

    upper: Sequence[str]
    lower: Sequence[str]
    lower_buildings_stay: bool

    def staying(self) -> list[str]:
        """Those that would still be there in the next round."""
        lower = self.lower if self.lower_buildings_stay else ()
        return [*self.upper, *[card for card in lower if FACES[card].building]]


class End:
    """An end of the round, and how good it is for each seat."""

    __slots__ = ("holdings", "leads", "left", "order", "rows", "worths")

    def __init__(self, draft: Draft, rows: Rows, left: int, worths: list[float], round_: int):
        self.holdings, self.order = draft.holdings, draft.order
        self.rows, self.left = rows, left
        self.worths, self.leads = worths, leads(worths, round_)

    def leftovers(self) -> tuple[list[str], list[str]]:
        """What stays for the next round, of the upper row and of the lower."""
        upper, lower, _ = self.rows
        return (
            [card for place, card in enumerate(upper) if self.left >> place & 1],
            [card for place, card in enumerate(lower, len(upper)) if self.left >> place & 1],
        )

    def revise(self, worths: list[float], round_: int) -> None:
        self.worths, self.leads = worths, leads(worths, round_)


_Stars = tuple[int, int] | None
_Option = tuple[float, int, Face]
"""What a card would gain, its bit and its face."""


class Table:
    """The cards of one round, and what has been worked out about them."""

    def __init__(
        self,
        evaluator: Evaluator,
        rows: Rows,
        calendar: Calendar,
        sums: int,
        skipped: tuple[int, ...] = (),
    ) -> None:
        """`sums` has the encoding of the calendar."""
        self.evaluator, self.calendar = evaluator, calendar
        self.dealt, self._sums, self._skipped = rows, sums, skipped
        self._cards = {1 << place: card for place, card in enumerate((*rows.upper, *rows.lower))}
        self._bits = {card: bit for bit, card in self._cards.items()}
        self._faces = [(bit, FACES[card]) for bit, card in self._cards.items()]
        self.all_cards = (1 << len(self._cards)) - 1
        self._upper = (1 << len(rows.upper)) - 1
        self._lower = self.all_cards ^ self._upper
        self._characters = sum([bit for bit, face in self._faces if not face.building])
        self._with_stars = sum([bit for bit, face in self._faces if face.stars])
        self._staying = self._upper
        if rows.lower_buildings_stay:
            self._staying |= self._lower & ~self._characters
        setup = evaluator.setup
        self._tiles = [tile for tile in _RICHEST_FIRST if tile in setup.tiles]
        self._rewards = [*setup.slot_food[: setup.players - 1], -setup.last_slot_food_cost]
        self._rankings: dict[tuple[Holding, int, _Stars], list[_Option]] = {}
        self._markets: dict[int, tuple[Totals, int]] = {}
        self._ends: dict[tuple[object, ...], End] = {}

    def moves(self, draft: Draft) -> dict[str, float]:
        """The legal moves and what each would gain, best first. Of like cards, only one."""
        if draft.waiting:
            taken = dict(draft.track)
            return {tile: 0.0 for tile in self._tiles if tile not in taken}
        tile, seat = draft.track[0]
        rows = self._rows(draft.upper_picks, draft.lower_picks)
        distinct: dict[tuple[Face, bool], tuple[str, float]] = {}
        rivals = self._stars_against(draft.holdings, seat, draft.left & rows)
        for gain, bit, face in self._ranking(draft.holdings[seat], rows, rivals):
            if bit & draft.left:
                distinct.setdefault((face, bit > self._upper), (self._cards[bit], gain))
        moves = list(distinct.values())
        if tile == EXTRA or not draft.left & rows & self._characters:
            moves.append((PASS, 0.0))
            moves.sort(key=lambda move: -move[1])
        return dict(moves)

    def after(self, draft: Draft, move: str) -> Draft:
        holdings, left, waiting, track, order, upper, lower = draft
        if waiting:
            track = tuple(sorted((*track, (move, waiting[0]))))
            if len(waiting) > 1:
                return Draft(holdings, left, waiting[1:], track, order, 0, 0)
            upper, lower = _PICKS[track[0][0]]
            reward = TILES[track[0][0]].food
            return self._next_choice(list(holdings), left, track, order, upper, lower, reward)
        seats, seat = list(holdings), track[0][1]
        if move == PASS:
            return self._next_choice(seats, left, track, order, 0, 0)
        bit = self._bits[move]
        seats[seat] = self.evaluator.take(seats[seat], FACES[move])
        upper, lower = (upper - 1, lower) if bit & self._upper else (upper, lower - 1)
        return self._next_choice(seats, left ^ bit, track, order, upper, lower)

    def _next_choice(
        self,
        holdings: list[Holding],
        left: int,
        track: tuple[tuple[str, int], ...],
        order: tuple[int, ...],
        upper: int,
        lower: int,
        tile_food: int = 0,
    ) -> Draft:
        """End turns until a seat has a card within reach, or the round is over."""
        while track:
            tile, seat = track[0]
            if (upper or lower) and self._can_take(holdings[seat], left & self._rows(upper, lower)):
                return Draft(tuple(holdings), left, (), track, order, upper, lower)
            track, upper, lower = track[1:], 0, 0
            if tile == EXTRA:
                break
            if reward := self._rewards[len(order)] + tile_food:
                holdings[seat], tile_food = self.evaluator.reward(holdings[seat], reward), 0
            order += (seat,)
            if track:
                upper, lower = _PICKS[track[0][0]]
                continue
            order += self._skipped
            for seat, holding in enumerate(holdings):
                if holding.seat.tribe.buildings & model.EXTRA_PICK:
                    track, upper = ((EXTRA, seat),), 1
        return Draft(tuple(holdings), left, (), track, order, upper, lower)

    def play_out(self, draft: Draft) -> End:
        """The end of the round, if each seat takes the richest tile and the cards it likes best."""
        if draft.waiting:
            tiles = list(self.moves(draft))
            placed = (*draft.track, *zip(tiles, draft.waiting[:-1], strict=False))
            last = Draft(draft.holdings, draft.left, draft.waiting[-1:], placed, (), 0, 0)
            draft = self.after(last, tiles[len(draft.waiting) - 1])
        while draft.track:
            draft = self._greedy_turn(draft)
        return self._end(draft)

    def _greedy_turn(self, draft: Draft) -> Draft:
        holdings, left, _, track, order, upper, lower = draft
        seats, (tile, seat) = list(holdings), track[0]
        while upper or lower:
            rows = self._rows(upper, lower)
            must_pick = tile != EXTRA and left & rows & self._characters
            rivals = self._stars_against(holdings, seat, left & rows)
            for gain, bit, face in self._ranking(seats[seat], rows, rivals):
                if bit & left and (must_pick or gain > 0):
                    seats[seat], left = self.evaluator.take(seats[seat], face), left ^ bit
                    upper, lower = (upper - 1, lower) if bit & self._upper else (upper, lower - 1)
                    break
            else:
                break
        return self._next_choice(seats, left, track, order, 0, 0)

    def _rows(self, upper_picks: int, lower_picks: int) -> int:
        return (self._upper if upper_picks else 0) | (self._lower if lower_picks else 0)

    def _stars_against(self, holdings: Sequence[Holding], seat: int, cards: int) -> _Stars:
        """The most and the fewest stars of a seat's rivals, if any of some cards has stars."""
        if not cards & self._with_stars:
            return None
        stars = [holding.seat.tribe.stars for holding in holdings]
        del stars[seat]
        return max(stars), min(stars)

    def _ranking(self, holding: Holding, rows: int, rivals: _Stars) -> list[_Option]:
        """The cards of some rows that a holding can afford, best first, taken or not."""
        ranking = self._rankings.get((holding, rows, rivals))
        if ranking is None:
            ranking, evaluator = [], self.evaluator
            for bit, face in self._faces:
                if bit & rows and (gain := evaluator.gain(holding, face)) != UNAFFORDABLE:
                    if face.stars and rivals:
                        gain += evaluator.star_gain(holding, face.stars, *rivals)
                    ranking.append((gain, bit, face))
            ranking.sort(key=itemgetter(0), reverse=True)
            self._rankings[holding, rows, rivals] = ranking
        return ranking

    def _can_take(self, holding: Holding, cards: int) -> bool:
        if cards & self._characters:
            return True
        take = self.evaluator.take
        return any(take(holding, face).seat.food >= 0 for bit, face in self._faces if bit & cards)

    def _end(self, draft: Draft) -> End:
        holdings, left, order = draft.holdings, draft.left & self._staying, draft.order
        if left not in self._markets:
            market = totals_of([face for bit, face in self._faces if bit & left])
            encoding = self.evaluator.network.market(inputs.market_inputs(market))
            self._markets[left] = market, self._sums + encoding
        market, sums = self._markets[left]
        end = self._ends.get((holdings, market, order))
        if end is None:
            worths = self.evaluator.worths(holdings, order, market, self.calendar, sums)
            end = End(draft, self.dealt, left, worths, self.calendar.round)
            self._ends[holdings, market, order] = end
        return end
