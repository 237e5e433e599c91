"""What the evaluation is told about a seat, once a round's events have struck."""

from collections import Counter
from collections.abc import Iterable

from attrs import define

from mesos.bots.engine.network import Features
from mesos.rules import BUILDINGS, CHARACTERS, EVENTS, Position, Tribe
from mesos.rules.cards import Building, EventCard, EventType, tribe_cards
from mesos.rules.deal import seen_cards
from mesos.rules.scoring import tribe_score

_LAST_ROUND_OF_FIRST_BUILDINGS = 6


@define
class Profile:
    """The sums over a tribe that the features need."""

    features: Features
    score: int
    stars: int
    bill: int
    hunters: int
    artists: int
    hunt_food: int
    hunt_bonus: int
    """The food in each Hunt, and the prestige that buildings add to it."""
    paintings_food: int

    @staticmethod
    def of(tribe: Tribe) -> "Profile":
        hunters, artists = tribe.counts["hunter"], tribe.counts["artist"]
        sets, stars = tribe.sets, tribe.stars
        appetite = tribe.characters - tribe.sustenance_discount
        features: dict[str, int] = {
            "odd artist": artists % 2,
            "inventions": len(tribe.inventions),
            "discount": tribe.building_discount,
            "builder prestige": tribe.builder_prestige,
            "stars": stars,
            "sets": sets,
            "short of a set": list(tribe.counts.values()).count(sets),
            "appetite": appetite,
        }
        features.update(tribe.counts.items())
        hunt_food, hunt_bonus, paintings_food = hunters, 0, 0
        for building in tribe.buildings:
            features[building.id] = 1
            hunt_food += hunters * building.params.food_per_hunter
            hunt_bonus += hunters * building.params.prestige_per_hunter
            paintings_food += artists * building.params.food_per_artist
        return Profile(
            features,
            tribe_score(tribe),
            stars,
            tribe.sustenance_bill(),
            hunters,
            artists,
            hunt_food,
            hunt_bonus,
            paintings_food,
        )


class Calendar:
    """What will still be to come at the end of a position's round."""

    def __init__(self, position: Position) -> None:
        past = {*position.lower, *position.discarded}
        coming = [event for event in EVENTS.values() if event.id not in past]
        left = Counter(event.type for event in coming)
        self._hunts, self._paintings = left["hunt"], left["paintings"]
        self._meals = left["sustenance"]
        self._per_hunter = sum(event.prestige_per_hunter for event in coming)
        self._per_artist = sum(event.prestige_per_artist for event in coming)
        self._lead = f"lead with {left['ritual']} rituals left"
        self._next: set[EventType] = {event.type for event in coming if event.id in position.upper}
        self._last_slot = len(position.seats) - 1
        self.features = self._features(position, coming)

    def _features(self, position: Position, coming: list[EventCard]) -> Features:
        players, seen = len(position.seats), seen_cards(position)
        undrawn = [card for card in tribe_cards(players, position.era) if card not in seen]
        return {
            f"round {position.round}": 1,
            f"{players} players": 1,
            **{f"{event.id} to come": 1 for event in coming if not event.final},
            **{f"{kind} next": 1 for kind in self._next},
            **_count_characters("undrawn", undrawn),
        }

    def plain_points(self, profile: Profile) -> int:
        """Roughly what a tribe will score with no more cards. The network learns the rest."""
        return (
            profile.score
            + profile.hunters * self._per_hunter
            + profile.hunt_bonus * self._hunts
            + profile.artists * self._per_artist
        )

    def seat_features(
        self,
        tribe: Tribe,
        profile: Profile,
        food: int,
        slot: int,
        rival_stars: list[int],
        for_sale: list[Building],
    ) -> Features:
        income = profile.hunt_food * self._hunts + profile.paintings_food * self._paintings
        features = {
            "food": food,
            "food at the end": food + income - profile.bill * self._meals,
            "slot": slot,
            "last slot": slot == self._last_slot,
            self._lead: profile.stars - max(rival_stars),
            "lead over the last": profile.stars - min(rival_stars),
        }
        if "sustenance" in self._next:
            hunted = profile.hunt_food if "hunt" in self._next else 0
            features["food after the next meal"] = food + hunted - profile.bill
        best = within_reach = spare = 0
        for building in for_sale:
            figures = building.params
            times = tribe.counts[figures.character] if figures.character else 1
            prize = building.prestige + figures.prestige * times
            left = food - tribe.price(building.id)
            if prize > best:
                best, spare = prize, left
            if left >= 0 and prize > within_reach:
                within_reach = prize
        features["best prize"], features["food after the best prize"] = best, spare
        features["prize within reach"] = within_reach
        return features


def buildings_for_sale(position: Position) -> list[Building]:
    """Those on the table that will still be there in the next round."""
    lower = () if position.round == _LAST_ROUND_OF_FIRST_BUILDINGS else position.lower
    return [BUILDINGS[card] for card in position.upper + lower if card in BUILDINGS]


def market_features(for_sale: list[Building], leftovers: Iterable[str]) -> Features:
    features = _count_characters("leftover", leftovers)
    for building in for_sale:
        features[f"{building.id} for sale"] = 1
    return features


def _count_characters(label: str, cards: Iterable[str]) -> dict[str, int]:
    """Shamans count by their stars."""
    counts: dict[str, int] = {}
    for card in cards:
        if character := CHARACTERS.get(card):
            name = f"{label} {character.type}"
            counts[name] = counts.get(name, 0) + (character.stars or 1)
    return counts
