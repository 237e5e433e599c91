"""Cards and moves by name, and the glossary."""

from collections import Counter
from collections.abc import Callable, Iterable

from attrs import frozen

from mesos.presentation.words.basics import figure
from mesos.rules import BUILDINGS, CARDS, CHARACTERS, EVENTS, TILES, Tribe
from mesos.rules.cards import CHARACTER_TYPES, EVENT_TYPES, Building, Character, EventCard
from mesos.rules.wording import ERA_NUMERALS, card_name, card_text, counted


def card_label(card_id: str) -> str:
    """The name, with whatever tells a card from others of that name."""
    name = card_name(card_id)
    match card := CARDS[card_id]:
        case Character(type="hunter", food_icon=True):
            return f"{name} (food)"
        case Character(type="builder"):
            return f"{name} ({figure(-card.building_discount)} cost, {card.prestige} prestige)"
        case Character(type="inventor"):
            return f"{name} ({card.invention})"
        case Character(type="shaman"):
            return f"{name} ({counted(card.stars, 'star')})"
        case EventCard():
            return f"{name} {ERA_NUMERALS[card.era]}"
    return name


def card_facts(card_id: str) -> str:
    """What kind of card it is, with a building's printed figures."""
    card = CARDS[card_id]
    era = f"era {ERA_NUMERALS[card.era]}"
    if isinstance(card, Building):
        return f"Building, {era}, {card.food_cost} food, {card.prestige} prestige"
    return f"{'Event' if isinstance(card, EventCard) else 'Character'}, {era}"


def move_label(move: str) -> str:
    """A move, written as in a record, as a noun."""
    if move in TILES:
        return f"tile {move}"
    return card_label(move) if move in CARDS else move


def tally(cards: Iterable[str], name: Callable[[str], str] = card_label) -> list[str]:
    """Like cards counted together: "2 × Artist"."""
    counts = Counter(sorted(map(name, cards)))
    return [label if n == 1 else f"{n} × {label}" for label, n in counts.items()]


def tribe_summary(tribe: Tribe) -> dict[str, str]:
    """What the characters of each type come to, by type."""
    counts = tribe.counts
    return {
        "hunter": "food and prestige in each Hunt",
        "builder": f"buildings cost {tribe.building_discount} less, "
        f"{tribe.builder_prestige} prestige",
        "gatherer": f"Sustenance costs {tribe.gatherer_discount} less",
        "artist": counted(counts["artist"] // 2, "pair"),
        "inventor": f"{len(tribe.inventions)} different: {', '.join(sorted(tribe.inventions))}",
        "shaman": counted(tribe.shaman_stars, "star"),
    }


@frozen
class GlossaryEntry:
    section: str
    name: str
    facts: str
    text: str
    card: str
    """One card of this kind, to illustrate it."""


_CHARACTER_TEXTS = {
    "hunter": "Brings food and prestige in each Hunt. One with the food icon also brings, "
    "when taken, 1 food for each hunter you have.",
    "builder": "Makes all your later buildings 1 or 2 food cheaper, and scores the prestige "
    "printed on it at the end.",
    "inventor": "Shows one of ten inventions. At the end, score your inventors times their "
    "different inventions.",
    "shaman": "Adds 1 to 3 stars in each Ritual.",
}


def glossary() -> list[GlossaryEntry]:
    """Each type of character, each event and each building."""
    entries = []
    for kind in CHARACTER_TYPES:
        cards = [card.id for card in CHARACTERS.values() if card.type == kind]
        text = _CHARACTER_TEXTS.get(kind) or card_text(cards[0])
        facts = f"Character, up to {len(cards)} in a game"
        entries.append(GlossaryEntry("Characters", card_name(cards[0]), facts, text, cards[0]))
    events = sorted(EVENTS, key=lambda card: EVENT_TYPES.index(EVENTS[card].type))
    for section, cards in (("Events", events), ("Buildings", list(BUILDINGS))):
        entries += [
            GlossaryEntry(section, card_label(card), card_facts(card), card_text(card), card)
            for card in cards
        ]
    return entries
