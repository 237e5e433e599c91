"""Cards, tiles and moves by name, what each does, and the glossary."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from attrs import frozen

from mesos.presentation.message import Amount, Card, Listed, Message, msg, plural
from mesos.rules import BUILDINGS, CARDS, CHARACTERS, EVENTS, TILES, Tribe
from mesos.rules.cards import (
    CHARACTER_TYPES,
    EVENT_TYPES,
    PRESTIGE_PER_ARTIST_PAIR,
    Building,
    Character,
    CharacterType,
    EventCard,
)
from mesos.rules.names import ERA_NUMERALS

Section = Literal["characters", "events", "buildings"]

_INVENTIONS = {
    "arrowhead": msg("arrowhead"),
    "bread": msg("bread"),
    "canoe": msg("canoe"),
    "figurine": msg("figurine"),
    "fishhook": msg("fishhook"),
    "flute": msg("flute"),
    "hide": msg("hide", context="invention"),
    "mortar": msg("mortar"),
    "necklace": msg("necklace"),
    "rope": msg("rope"),
}

_KIND_NAMES = {
    "hunter": msg("Hunters"),
    "builder": msg("Builders"),
    "gatherer": msg("Gatherers"),
    "artist": msg("Artists"),
    "inventor": msg("Inventors"),
    "shaman": msg("Shamans"),
    "building": msg("Buildings"),
}

_KIND_NOUNS: dict[CharacterType | None, Message] = {
    "hunter": msg("hunter"),
    "builder": msg("builder"),
    "gatherer": msg("gatherer"),
    "artist": msg("artist"),
    "inventor": msg("inventor"),
    "shaman": msg("shaman"),
}


def food(amount: int) -> Amount:
    return Amount(amount, "food")


def prestige(amount: int) -> Amount:
    return Amount(amount, "prestige")


def stars(count: int) -> Message:
    return plural("{count} star", "{count} stars", count)


def invention_name(invention: str | None) -> Message:
    return _INVENTIONS[str(invention)]


def kind_name(kind: str) -> Message:
    """A type of character, or "building", as a heading: "Hunters"."""
    return _KIND_NAMES[kind]


def kind_noun(kind: CharacterType | None) -> Message:
    """A type of character after "per": "hunter"."""
    return _KIND_NOUNS[kind]


def kind_count(kind: CharacterType | Literal["building"], count: int) -> Message:
    match kind:
        case "hunter":
            return plural("{count} hunter", "{count} hunters", count)
        case "builder":
            return plural("{count} builder", "{count} builders", count)
        case "gatherer":
            return plural("{count} gatherer", "{count} gatherers", count)
        case "artist":
            return plural("{count} artist", "{count} artists", count)
        case "inventor":
            return plural("{count} inventor", "{count} inventors", count)
        case "shaman":
            return plural("{count} shaman", "{count} shamans", count)
        case "building":
            return plural("{count} building", "{count} buildings", count)


def card_kind(card_id: str) -> str:
    """A character's type, or else "event" or "building"."""
    if card_id in CHARACTERS:
        return CHARACTERS[card_id].type
    return "event" if card_id in EVENTS else "building"


def card_name(card_id: str) -> Message:
    return msg("{card}", card=Card(card_id))


def card_detail(card_id: str) -> Message | None:
    """What tells a character from others of its name."""
    match card := CARDS[card_id]:
        case Character(type="hunter", food_icon=True):
            return msg("with food")
        case Character(type="builder"):
            points = prestige(card.prestige)
            return msg(
                "{points}, discount {discount}", discount=card.building_discount, points=points
            )
        case Character(type="inventor"):
            return invention_name(card.invention)
        case Character(type="shaman"):
            return stars(card.stars)
    return None


@cache
def card_label(card_id: str) -> Message:
    """The name, with whatever tells a card from others of that name."""
    if card_id in EVENTS:
        return msg("{card} {era}", card=Card(card_id), era=ERA_NUMERALS[EVENTS[card_id].era])
    return msg("{card}", card=Card(card_id, card_detail(card_id)))


def the_card(card_id: str) -> Message:
    """The label with its article, for the middle of a sentence."""
    return msg("{card:the}", card=Card(card_id, card_detail(card_id)))


def card_facts(card_id: str) -> Message:
    """What kind of card it is, with a building's printed figures."""
    card = CARDS[card_id]
    era = ERA_NUMERALS[card.era]
    match card:
        case Building():
            cost, points = food(card.food_cost), prestige(card.prestige)
            return msg("Building, era {era}, {cost}, {points}", era=era, cost=cost, points=points)
        case EventCard():
            return msg("Event, era {era}", era=era)
        case Character():
            return msg("Character, era {era}", era=era)


def move_label(move: str) -> Message:
    """A move, written as in a record, as a noun."""
    if move in TILES:
        return msg("tile {tile}", tile=move)
    return card_label(move) if move in CARDS else msg("pass", context="the move")


def like_cards(cards: Iterable[str], details: bool = True) -> list[list[str]]:
    """In groups that play alike. Without `details`, the name alone counts."""
    alike: dict[object, list[str]] = {}
    for card in sorted(cards):
        kind = CHARACTERS[card].type if card in CHARACTERS else card
        alike.setdefault((kind, details and card_detail(card)), []).append(card)
    return list(alike.values())


def tally(cards: Iterable[str], details: bool = True) -> list[Message]:
    """Like cards counted together: "2 × Artist"."""
    name = card_label if details else card_name
    return [
        msg("{count} × {card}", count=1 + len(others), card=name(card)) if others else name(card)
        for card, *others in like_cards(cards, details)
    ]


def tile_text(tile_id: str) -> Message:
    tile = TILES[tile_id]
    upper, lower = tile.upper_picks, tile.lower_picks
    if tile.food:
        return msg("Gain {food} and take no card.", food=food(tile.food))
    if upper and lower:
        return plural(
            "Take {count} card from the upper row and {lower} from the lower.",
            "Take {count} cards from the upper row and {lower} from the lower.",
            upper,
            lower=lower,
        )
    if upper:
        return plural(
            "Take {count} card from the upper row.", "Take {count} cards from the upper row.", upper
        )
    return plural(
        "Take {count} card from the lower row.", "Take {count} cards from the lower row.", lower
    )


@cache
def card_text(card_id: str) -> Message:
    """What a card does, in full. A building's cost and printed prestige are not repeated."""
    match card := CARDS[card_id]:
        case Character():
            return _character_text(card)
        case EventCard():
            return _event_text(card)
        case Building():
            return _building_text(card)


def _character_text(card: Character) -> Message:
    match card.type:
        case "hunter":
            if card.food_icon:
                return msg(
                    "When taken, gain {food} per hunter you have, this one too. "
                    "Brings food and prestige in each Hunt.",
                    food=food(1),
                )
            return msg("Brings food and prestige in each Hunt.")
        case "builder":
            return msg(
                "You save {food} on each building. Scores {points} at the end.",
                food=food(card.building_discount),
                points=prestige(card.prestige),
            )
        case "gatherer":
            return msg(
                "Feeds {count} of your characters at each Sustenance, so you save {food}.",
                count=card.sustenance_discount,
                food=food(card.sustenance_discount),
            )
        case "artist":
            return msg(
                "Counts in Cave Paintings. Each pair of artists scores {points} at the end.",
                points=prestige(PRESTIGE_PER_ARTIST_PAIR),
            )
        case "inventor":
            return msg(
                "Invention: {invention}. "
                "At the end, score your inventors times their different inventions.",
                invention=invention_name(card.invention),
            )
        case "shaman":
            return msg("Adds {stars} in each Ritual.", stars=stars(card.stars))


def _event_text(card: EventCard) -> Message:
    match card.type:
        case "hunt":
            gain, points = food(card.food_per_hunter), prestige(card.prestige_per_hunter)
            return msg("Gain {food} and {points} per hunter.", food=gain, points=points)
        case "paintings":
            return msg(
                "With at least {artists}, gain {points} per artist. With fewer, lose {loss}.",
                artists=kind_count("artist", card.min_artists),
                points=prestige(card.prestige_per_artist),
                loss=prestige(card.prestige_loss),
            )
        case "ritual":
            return msg(
                "The most stars gain {points}; the fewest lose {loss}. "
                "Ties count in full: if all are level, all gain and lose.",
                points=prestige(card.prestige_gain),
                loss=card.prestige_loss,
            )
        case "sustenance":
            return msg(
                "Pay {food} for each character that your gatherers and buildings do not feed. "
                "Lose {loss} for each that goes hungry.",
                food=food(card.food_per_character),
                loss=prestige(card.prestige_loss_per_unfed),
            )


def _building_text(card: Building) -> Message:
    figures = card.params
    gain, points = food(figures.food), prestige(figures.prestige)
    match card.effect:
        case "food_per_new_set":
            return msg("Gain {food} whenever you complete a set of all six characters.", food=gain)
        case "food_per_new_inventor_pair":
            return msg("Gain {food} whenever you take an invention you already have.", food=gain)
        case "turn_order_food":
            return msg("Gain {food} more when your totem returns to a slot with food.", food=gain)
        case "extra_upper_pick":
            return msg(
                "Each round, after all totems return, you may take a card from the upper row."
            )
        case "hunt_bonus":
            gain, points = food(figures.food_per_hunter), prestige(figures.prestige_per_hunter)
            return msg(
                "In each Hunt, gain {food} and {points} more per hunter.", food=gain, points=points
            )
        case "paintings_food":
            gain = food(figures.food_per_artist)
            return msg("In each Cave Paintings, gain {food} per artist.", food=gain)
        case "ritual_no_loss":
            return msg("You never lose prestige in a Ritual.")
        case "ritual_double_gain":
            return msg("When you alone have the most stars in a Ritual, gain double.")
        case "ritual_extra_stars":
            return msg("You have {stars} more in each Ritual.", stars=stars(figures.stars))
        case "sustenance_discount":
            kind = kind_noun(figures.character)
            return msg("At each Sustenance, you save {food} per {kind}.", food=gain, kind=kind)
        case "end_double_builders":
            return msg("At the end, the prestige on your builders counts twice.")
        case "end_per_set":
            return msg("At the end, score {points} per set of all six characters.", points=points)
        case "end_per_character":
            kind = kind_noun(figures.character)
            return msg("At the end, score {points} per {kind}.", points=points, kind=kind)
        case "end_flat":
            return msg("At the end, score {points}.", points=points)


def tribe_summary(tribe: Tribe) -> dict[CharacterType, Message]:
    """What the characters of each type come to, by type."""
    pairs, inventions = tribe.counts["artist"] // 2, sorted(tribe.inventions)
    return {
        "hunter": msg("food and prestige in each Hunt"),
        "builder": msg(
            "{food} off each building, and {points}",
            food=food(tribe.building_discount),
            points=prestige(tribe.builder_prestige),
        ),
        "gatherer": msg("{count} fed at each Sustenance", count=tribe.gatherer_discount),
        "artist": plural(
            "{count} pair, worth {points}",
            "{count} pairs, worth {points}",
            pairs,
            points=prestige(pairs * PRESTIGE_PER_ARTIST_PAIR),
        ),
        "inventor": plural(
            "{count} invention ({names}), worth {points}",
            "{count} different inventions ({names}), worth {points}",
            len(inventions),
            names=Listed(map(invention_name, inventions), "comma"),
            points=prestige(len(inventions) * tribe.counts["inventor"]),
        )
        if inventions
        else msg("no invention yet"),
        "shaman": msg("{stars} for Rituals", stars=stars(tribe.shaman_stars)),
    }


@frozen
class GlossaryEntry:
    section: Section
    section_name: Message
    name: Message
    facts: Message
    text: Message
    card: str
    """One card of this kind, to illustrate it."""


_TEXTS_OF_A_TYPE = {
    "hunter": msg(
        "Brings food and prestige in each Hunt. One with the food icon also brings, "
        "when taken, 1 food for each hunter you have."
    ),
    "builder": msg(
        "Makes all your later buildings 1 or 2 food cheaper, and scores the prestige "
        "printed on it at the end."
    ),
    "inventor": msg(
        "Shows one of ten inventions. At the end, score your inventors times their "
        "different inventions."
    ),
    "shaman": msg("Adds 1 to 3 stars in each Ritual."),
}


def glossary() -> list[GlossaryEntry]:
    """Each type of character, each event and each building."""

    def entry(section: Section, name: Message, card: str) -> GlossaryEntry:
        return GlossaryEntry(
            section, name, card_label(card), card_facts(card), card_text(card), card
        )

    entries = []
    for kind in CHARACTER_TYPES:
        cards = [card.id for card in CHARACTERS.values() if card.type == kind]
        text = _TEXTS_OF_A_TYPE.get(kind) or card_text(cards[0])
        facts = msg("Character, up to {count} in a game", count=len(cards))
        name = card_name(cards[0])
        entries.append(GlossaryEntry("characters", msg("Characters"), name, facts, text, cards[0]))
    events = sorted(EVENTS, key=lambda card: EVENT_TYPES.index(EVENTS[card].type))
    entries += [entry("events", msg("Events"), card) for card in events]
    return entries + [entry("buildings", msg("Buildings"), card) for card in BUILDINGS]
