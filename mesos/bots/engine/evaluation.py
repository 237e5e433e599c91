"""How well each seat stands at the end of a round, and what a card would add. All in prestige."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from mesos.bots.engine import inputs, model
from mesos.bots.engine.inputs import Calendar
from mesos.bots.engine.model import NO_CARDS, Face, Totals
from mesos.bots.engine.network import Network
from mesos.rules.cards import ROUNDS, Setup

TIE_BREAK = 0.01
"""What a food is worth when the game is over."""
UNAFFORDABLE = -1e9
LIKELY_SLOT = 1
"""The place in the next turn order, from 0, that a guess takes for granted."""

plus = lru_cache(4096)(model.plus)


def totals_of(faces: Iterable[Face]) -> Totals:
    return reduce(plus, faces, NO_CARDS)


class Seat(NamedTuple):
    tribe: Totals
    food: int
    prestige: int


class Holding:
    """A seat's cards and food at some point of a round, with all that is known to follow."""

    __slots__ = ("after", "ended", "gains", "guess", "last", "parent", "seat", "setting")

    def __init__(self, seat: Seat, setting: "Setting") -> None:
        self.seat, self.setting = seat, setting
        self.parent: Holding | None = None
        self.last: Face | None = None
        """The card that made it from its parent."""
        self.guess: float | None = None
        self.gains: dict[Face, float] = {}
        self.after: dict[Face | int, Holding] = {}
        """By the card taken, or the reward of the slot returned to."""
        self.ended: dict[tuple[int, int], _Ended] = {}


class Setting(NamedTuple):
    """What a seat's guesses take for granted: that its rivals stay as they are."""

    stars: int
    most: int
    fewest: int
    """The seat's stars at the start, and the most and the fewest of its rivals'."""
    market: Totals
    sums: int
    starts: list[Holding]
    """Its own holding at the start, then its rivals'."""
    star_worths: dict[tuple[int, int, int], float]


class _Ended(NamedTuple):
    """A holding after all the events but the Rituals, with the encodings that it alone decides."""

    food: int
    points: float
    own: int
    """Less `as_rival`, since all seats start from the sum of that."""
    as_rival: int


def rivals_stars(seats: Sequence[Seat]) -> list[tuple[int, int]]:
    """For each seat, the most and the fewest."""
    stars = [seat.tribe.stars for seat in seats]
    if len(stars) == 2:
        return [(stars[1], stars[1]), (stars[0], stars[0])]
    fewest, next_fewest, *_, most = ranked = sorted(stars)
    return [
        (ranked[-2] if own == most else most, next_fewest if own == fewest else fewest)
        for own in stars
    ]


class Evaluator:
    """Evaluates one round. The imagined deals of a round share one, and so share its guesses."""

    def __init__(
        self, network: Network, setup: Setup, due: Sequence[Face], calendar: Calendar, sums: int
    ) -> None:
        """`due` is the round's events in order. The calendar and its `sums` serve the guesses."""
        self.network, self.setup = network, setup
        self._calendar, self._sums = calendar, sums
        self._final = calendar.round == ROUNDS
        self._rituals = [event for event in due if event.event_type == model.RITUAL]
        self._other_events = [event for event in due if event.event_type != model.RITUAL]
        self._holdings: dict[tuple[object, ...], Holding] = {}
        self._settings: dict[tuple[Seat, tuple[int, int]], Setting] = {}
        self._tribes: dict[Totals, tuple[int, int, int]] = {}

    def __del__(self) -> None:
        # Holdings refer to each other. Parted, they go at once and need no garbage collection.
        for holding in self._holdings.values():
            holding.parent = None
            holding.after.clear()
            holding.setting.starts.clear()

    def holdings(self, seats: Sequence[Seat], market: Totals) -> tuple[Holding, ...]:
        """Where a search begins. `market` is a guess at what will be left for the next round."""
        network, calendar = self.network, self._calendar
        as_rivals = [
            network.rival_tribe(inputs.tribe_inputs(tribe))
            + network.rival_food(inputs.food_inputs(tribe, food, calendar))
            for tribe, food, _ in seats
        ]
        sums = self._sums + network.market(inputs.market_inputs(market)) + sum(as_rivals)
        holdings = []
        for seat, stars, as_rival in zip(seats, rivals_stars(seats), as_rivals, strict=True):
            if (seat, stars) not in self._settings:
                setting = Setting(seat.tribe.stars, *stars, market, sums - as_rival, [], {})
                self._settings[seat, stars] = setting
            holdings.append(self._holding(seat, self._settings[seat, stars]))
        for number, holding in enumerate(holdings):
            if not holding.setting.starts:
                holding.setting.starts.extend(holdings[number:] + holdings[:number])
        return tuple(holdings)

    def _holding(self, seat: Seat, setting: Setting) -> Holding:
        """Guesses can be compared only within a setting, so each has its own holdings."""
        key = (seat, id(setting))
        holding = self._holdings.get(key)
        if holding is None:
            holding = self._holdings[key] = Holding(seat, setting)
        return holding

    def take(self, holding: Holding, face: Face) -> Holding:
        """Its food is below 0 if the card costs too much."""
        after = holding.after.get(face)
        if after is None:
            before, food, prestige = holding.seat
            tribe = model.plus(before, face)
            seat = Seat(tribe, food + model.food_from(face, before, tribe), prestige)
            after = holding.after[face] = self._holding(seat, holding.setting)
            after.parent, after.last = holding, face
        return after

    def reward(self, holding: Holding, reward: int) -> Holding:
        """After the totem has gone back to a slot."""
        after = holding.after.get(reward)
        if after is None:
            tribe, food, prestige = holding.seat
            penalty = self.setup.last_slot_prestige_loss_if_unpaid
            food, lost = model.after_slot(tribe, food, reward, penalty)
            seat = Seat(tribe, food, prestige + lost)
            after = holding.after[reward] = self._holding(seat, holding.setting)
        return after

    def gain(self, holding: Holding, face: Face) -> float:
        """About what a card would add, its stars apart, or `UNAFFORDABLE`."""
        gain = holding.gains.get(face)
        if gain is None:
            parent, last = holding.parent, holding.last
            if parent and last and not face.building and last.character not in (face.character, -1):
                # A character of another type changes little, and this saves most of the work.
                gain = self.gain(parent, face)
            elif (after := self.take(holding, face)).seat.food < 0:
                gain = UNAFFORDABLE
            else:
                gain = self._guess(after) - self._guess(holding)
            holding.gains[face] = gain
        return gain

    def star_gain(self, holding: Holding, stars: int, most: int, fewest: int) -> float:
        """What more stars would add, and cost the rivals, who now have `most` and `fewest`."""
        setting, held = holding.setting, holding.seat.tribe.stars
        before = self._star_worth(setting, held, most, fewest)
        return self._star_worth(setting, held + stars, most, fewest) - before

    def _star_worth(self, setting: Setting, stars: int, most: int, fewest: int) -> float:
        """The seat's lead by its guesses, if nothing had changed in this round but the stars."""
        worth = setting.star_worths.get((stars, most, fewest))
        if worth is None:
            own, *rivals = setting.starts
            gained = stars - setting.stars
            worth = self._alone(own, most - gained, fewest - gained)
            # For each rival, the stars that it has gained itself count as ours lost.
            ours = stars - (most - setting.most)
            for place, rival in enumerate(rivals):
                others = [ours, *[r.setting.stars for r in rivals[:place] + rivals[place + 1 :]]]
                worth -= self._alone(rival, max(others), min(others)) / len(rivals)
            setting.star_worths[stars, most, fewest] = worth
        return worth

    def _guess(self, holding: Holding) -> float:
        """Its worth if nobody took another card, and its lead in stars were as at the start."""
        if holding.guess is None:
            setting = holding.setting
            gained = holding.seat.tribe.stars - setting.stars
            holding.guess = self._alone(holding, setting.most + gained, setting.fewest + gained)
        return holding.guess

    def _alone(self, holding: Holding, most: int, fewest: int) -> float:
        network, calendar, setting = self.network, self._calendar, holding.setting
        tribe, market = holding.seat.tribe, setting.market
        food, points, own, as_rival = self._ended(holding, calendar, market.buildings)
        for ritual in self._rituals:
            points += model.after_event(tribe, food, ritual, most, fewest)[1]
        if self._final:
            return points
        values = inputs.standing_inputs(tribe, LIKELY_SLOT, most, fewest, market, calendar)
        return points + network.output(setting.sums + own + as_rival + network.standing(values))

    def _ended(self, holding: Holding, calendar: Calendar, for_sale: int) -> _Ended:
        key = (calendar.next & inputs.FOOD_EVENTS, for_sale)
        ended = holding.ended.get(key)
        if ended is not None:
            return ended
        tribe, food, prestige = holding.seat
        for event in self._other_events:
            food, won = model.after_event(tribe, food, event, 0, 0)
            prestige += won
        network, known = self.network, self._tribes.get(tribe)
        if self._final:
            ended = _Ended(food, prestige + model.end_score(tribe) + TIE_BREAK * food, 0, 0)
        else:
            if known is None:
                cards, points = inputs.tribe_inputs(tribe), inputs.plain_points(tribe, calendar)
                known = points, network.tribe(cards), network.rival_tribe(cards)
                self._tribes[tribe] = known
            points, own, as_rival = known
            meals = inputs.food_inputs(tribe, food, calendar)
            as_rival += network.rival_food(meals)
            own += network.food(meals) + network.prizes(inputs.prize_inputs(tribe, food, for_sale))
            ended = _Ended(food, prestige + points, own - as_rival, as_rival)
        holding.ended[key] = ended
        return ended

    def worths(
        self,
        holdings: Sequence[Holding],
        order: Sequence[int],
        market: Totals,
        calendar: Calendar,
        sums: int,
    ) -> list[float]:
        """Each seat's expected final score, give or take a constant, once the events have struck.

        `sums` has the encodings of the calendar and the market.
        """
        seats = [holding.seat for holding in holdings]
        ends = [self._ended(holding, calendar, market.buildings) for holding in holdings]
        for ended in ends:
            sums += ended.as_rival
        network, worths = self.network, []
        for number, (most, fewest) in enumerate(rivals_stars(seats)):
            tribe, ended = seats[number].tribe, ends[number]
            points = ended.points
            for ritual in self._rituals:
                points += model.after_event(tribe, 0, ritual, most, fewest)[1]
            if not self._final:
                slot = order.index(number)
                values = inputs.standing_inputs(tribe, slot, most, fewest, market, calendar)
                points += network.output(sums + ended.own + network.standing(values))
            worths.append(points)
        return worths

    def after_events(self, holdings: Sequence[Holding]) -> list[Seat]:
        seats, after = [holding.seat for holding in holdings], []
        for (tribe, food, prestige), stars in zip(seats, rivals_stars(seats), strict=True):
            for event in self._rituals + self._other_events:
                food, won = model.after_event(tribe, food, event, *stars)
                prestige += won
            after.append(Seat(tribe, food, prestige))
        return after
