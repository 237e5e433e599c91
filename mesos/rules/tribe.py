"""A player's cards, with the sums that the rules keep asking for."""

from collections.abc import Iterable, Mapping
from functools import reduce

from attrs import define

from mesos.rules.cards import (
    BUILDINGS,
    CARDS,
    CHARACTER_TYPES,
    CHARACTERS,
    Building,
    CharacterType,
    Effect,
)


@define
class Tribe:
    """Never changed once made, so positions share it. Not frozen only because that is slower."""

    cards: tuple[str, ...]
    counts: Mapping[CharacterType, int]
    building_discount: int
    builder_prestige: int
    gatherer_discount: int
    shaman_stars: int
    inventions: frozenset[str]
    effects: Mapping[Effect, tuple[Building, ...]]

    def __hash__(self) -> int:
        return hash(self.cards)

    @staticmethod
    def of(cards: Iterable[str]) -> "Tribe":
        return reduce(Tribe.plus, cards, EMPTY_TRIBE)

    def plus(self, card: str) -> "Tribe":
        """This tribe with one more character or building."""
        # It keeps the catalogue's own id, so that all matches share one string for each card.
        character = CHARACTERS.get(card)
        if character is None:
            building = BUILDINGS[card]
            return Tribe(
                (*self.cards, building.id),
                self.counts,
                self.building_discount,
                self.builder_prestige,
                self.gatherer_discount,
                self.shaman_stars,
                self.inventions,
                {**self.effects, building.effect: (*self.having(building.effect), building)},
            )
        return Tribe(
            (*self.cards, character.id),
            {**self.counts, character.type: self.counts[character.type] + 1},
            self.building_discount + character.building_discount,
            self.builder_prestige + character.prestige,
            self.gatherer_discount + character.sustenance_discount,
            self.shaman_stars + character.stars,
            self.inventions | {character.invention} if character.invention else self.inventions,
            self.effects,
        )

    def having(self, effect: Effect) -> tuple[Building, ...]:
        return self.effects.get(effect, ())

    def price(self, card: str) -> int:
        """The food that this tribe pays for a card, by its id. Characters are free."""
        if isinstance(bought := CARDS[card], Building):
            return max(0, bought.food_cost - self.building_discount)
        return 0

    def counted_by(self, building: Building) -> int:
        """How many characters there are of the type that a building's effect names."""
        return self.counts[building.params.character] if building.params.character else 0

    @property
    def buildings(self) -> list[Building]:
        return [building for group in self.effects.values() for building in group]

    @property
    def characters(self) -> int:
        return sum(self.counts.values())

    @property
    def sets(self) -> int:
        return min(self.counts.values())

    @property
    def stars(self) -> int:
        """The stars that count in a Ritual."""
        stars = self.shaman_stars
        for building in self.having("ritual_extra_stars"):
            stars += building.params.stars
        return stars

    @property
    def sustenance_discount(self) -> int:
        discount = self.gatherer_discount
        for building in self.having("sustenance_discount"):
            discount += building.params.food * self.counted_by(building)
        return discount

    def sustenance_bill(self, food_per_character: int = 1) -> int:
        return max(0, self.characters * food_per_character - self.sustenance_discount)


EMPTY_TRIBE = Tribe((), dict.fromkeys(CHARACTER_TYPES, 0), 0, 0, 0, 0, frozenset(), {})
