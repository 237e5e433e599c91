"""How well each seat stands, and what a card or a tile would add to that. All in prestige."""

from collections.abc import Iterable, Sequence
from math import exp, log, sqrt

from attrs import astuple, evolve

from mesos.bots.engine.features import Calendar, Profile, buildings_for_sale, market_features
from mesos.bots.engine.network import Network, trained_network
from mesos.bots.engine.placement import Wishes, tile_values
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, PASS, TILES, Position, Tribe, legal_moves
from mesos.rules.cards import ROUNDS, Building
from mesos.rules.event_cards import in_striking_order, strike
from mesos.rules.legality import takeable
from mesos.rules.moves import due_now, reward_slot, take_card
from mesos.rules.position import Draft
from mesos.rules.scoring import tribe_score

_TIE_BREAK = 0.01
"""What a food is worth when the game is over."""


def _kinds() -> dict[str, int]:
    faces = {
        card.id: astuple(evolve(card, id="", era=0, min_players=0)) for card in CHARACTERS.values()
    }
    faces |= {card: (card,) for card in BUILDINGS}
    digits = {face: 16**index for index, face in enumerate(dict.fromkeys(faces.values()))}
    return {card: digits[face] for card, face in faces.items()} | dict.fromkeys([PASS, *EVENTS], 0)


KINDS = _kinds()
"""Cards that play alike share a number, and tribes that play alike share the sum of theirs."""


def kind_of(cards: Iterable[str]) -> int:
    return sum(map(KINDS.__getitem__, cards))


def lead(worths: Sequence[float], seat: int, round_: int) -> float:
    """A seat's lead over its rivals. The nearer the end, the more only the best of them counts."""
    if len(worths) == 2:
        return worths[seat] - worths[1 - seat]
    rivals = [worth for other, worth in enumerate(worths) if other != seat]
    best, doubt = max(rivals), 1 + 3.5 * sqrt(ROUNDS - round_)
    spread = sum([exp((worth - best) / doubt) for worth in rivals]) / len(rivals)
    return worths[seat] - best - doubt * log(spread)


class Memory:
    """What has been worked out for one decision, shared by the rounds that it imagines."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.profiles: dict[int, tuple[Profile, int]] = {}
        self.gains: dict[tuple[int, ...], dict[int, float]] = {}
        self.slots: dict[tuple[int, ...], list[float]] = {}

    def profile(self, tribe: Tribe) -> tuple[Profile, int]:
        """With the encoding of its features."""
        kind = kind_of(tribe.cards)
        known = self.profiles.get(kind)
        if known is None:
            profile = Profile.of(tribe)
            known = self.profiles[kind] = profile, self.network.encode(profile.features)
        return known


class Evaluator:
    """Evaluates the positions of one round."""

    def __init__(self, position: Position, memory: Memory | None = None) -> None:
        self.memory = memory or Memory(trained_network())
        self._network = network = self.memory.network
        self._due = in_striking_order(due_now(position))
        # Until the round is over, a guess at what will be left in the upper row for the next.
        self._leftovers = tuple(card for card in position.upper if card in CHARACTERS)[::2]
        self._wished: dict[int, Wishes] = {}
        self._final = position.round == ROUNDS
        if not self._final:
            self._calendar = Calendar(position)
            self._common = network.bias + network.encode(self._calendar.features)
            self._markets: dict[tuple[object, ...], int] = {}

    def worths(self, position: Position) -> list[float]:
        """At the end of the round: each seat's expected final score, give or take a constant."""
        if self._final:
            totals = zip(position.prestige, position.food, strict=True)
            return [prestige + _TIE_BREAK * food for prestige, food in totals]
        market = self._market(position, position.upper)
        stars = [tribe.stars for tribe in position.tribes]
        slot_of = position.order.index
        return [
            self._worth(position, seat, slot_of(seat), stars, *market) for seat in position.seats
        ]

    def move_values(self, position: Position) -> dict[str, float]:
        """What each legal move is worth to the seat to move, with no search."""
        seat = position.turn
        assert seat is not None
        if position.phase == "place":
            wishes = [self._wishes(position, other) for other in position.seats]
            return tile_values(position, wishes, self._slot_values(position, seat))
        return self.card_values(position, seat, legal_moves(position))

    def card_values(self, position: Position, seat: int, cards: list[str]) -> dict[str, float]:
        """What each card would add for a seat, if the round ended there. A pass adds nothing."""
        known, values = self._known_gains(position, seat), {}
        own = rivals = None
        for card in cards:
            value = known.get(KINDS[card])
            if value is None:
                if own is None:
                    without = Draft(position)
                    own = self._prospect(without, seat, 1)
                draft = Draft(position)
                take_card(draft, seat, card)
                value = self._prospect(draft, seat, 1) - own
                if card in BUILDINGS or CHARACTERS[card].stars:  # These change rivals' worth too.
                    if rivals is None:
                        rivals = self._rivals_prospect(without.position, seat)
                    value += rivals - self._rivals_prospect(draft.position, seat)
                known[KINDS[card]] = value
            values[card] = value
        return values

    def _known_gains(self, position: Position, seat: int) -> dict[int, float]:
        """Shared by positions that differ only in what matters little to the choice of a card."""
        stars = [tribe.stars for tribe in position.tribes]
        del stars[seat]
        own = kind_of(position.tribes[seat].cards), position.food[seat]
        key = (position.round, seat, *own, max(stars), min(stars))
        return self.memory.gains.setdefault(key, {KINDS[PASS]: 0})

    def _wishes(self, position: Position, seat: int) -> Wishes:
        """The rows do not change while totems are placed, so this is worked out once."""
        if seat not in self._wished:
            rows = [takeable(position, seat, row) for row in (position.upper, position.lower)]
            gains = self.card_values(position, seat, rows[0] + rows[1])
            wanted = {card for card, gain in gains.items() if gain > 0 or card in CHARACTERS}
            self._wished[seat] = [
                sorted([(gains[card], card) for card in row if card in wanted], reverse=True)
                for row in rows
            ]
        return self._wished[seat]

    def _slot_values(self, position: Position, seat: int) -> list[float]:
        """For each slot of the turn order; then for the first, with the food of the first tile."""
        key = (position.round, seat, kind_of(position.tribes[seat].cards), position.food[seat])
        if key not in self.memory.slots:
            first_tile = TILES[position.setup.tiles[0]]
            values = []
            for slot, food in [*((slot, 0) for slot in position.seats), (0, first_tile.food)]:
                draft = Draft(position)
                draft.change(seat, "tile", food)
                reward_slot(draft, seat, slot + 1)
                values.append(self._prospect(draft, seat, slot))
            self.memory.slots[key] = values
        return self.memory.slots[key]

    def _prospect(self, draft: Draft, seat: int, slot: int) -> float:
        """What a seat would be worth if the round ended now."""
        position = draft.position
        for event in self._due:
            strike(draft, event)
        stars = [tribe.stars for tribe in position.tribes]
        return self._worth(position, seat, slot, stars, *self._market(position, self._leftovers))

    def _rivals_prospect(self, position: Position, seat: int) -> float:
        """Their average, for a position whose events have struck."""
        stars, market = (
            [tribe.stars for tribe in position.tribes],
            self._market(position, self._leftovers),
        )
        rivals = [other for other in position.seats if other != seat]
        return sum([self._worth(position, r, 1, stars, *market) for r in rivals]) / len(rivals)

    def _market(self, position: Position, leftovers: tuple[str, ...]) -> tuple[list[Building], int]:
        if self._final:
            return [], 0
        for_sale = buildings_for_sale(position)
        key = (leftovers, *[building.id for building in for_sale])
        sums = self._markets.get(key)
        if sums is None:
            encoding = self._network.encode(market_features(for_sale, leftovers))
            sums = self._markets[key] = self._common + encoding
        return for_sale, sums

    def _worth(
        self,
        position: Position,
        seat: int,
        slot: int,
        stars: list[int],
        for_sale: list[Building],
        sums: int,
    ) -> float:
        tribe, food, prestige = position.tribes[seat], position.food[seat], position.prestige[seat]
        if self._final:
            return prestige + tribe_score(tribe) + _TIE_BREAK * food
        profile, encoding = self.memory.profile(tribe)
        rival_stars = stars[:seat] + stars[seat + 1 :]
        features = self._calendar.seat_features(tribe, profile, food, slot, rival_stars, for_sale)
        learnt = self._network.output(sums + encoding + self._network.encode(features))
        return prestige + self._calendar.plain_points(profile) + learnt
