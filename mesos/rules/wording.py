"""The names of the cards, and what each card and tile does, in our own words."""

from mesos.rules.cards import (
    CARDS,
    PRESTIGE_PER_ARTIST_PAIR,
    TILES,
    Building,
    Character,
    EventCard,
)
from mesos.rules.names import BUILDING_NAMES as BUILDING_NAMES
from mesos.rules.names import ERA_NUMERALS as ERA_NUMERALS
from mesos.rules.names import card_name as card_name


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def card_text(card_id: str) -> str:
    """What a card does, in full. A building's cost and printed prestige are not repeated."""
    match card := CARDS[card_id]:
        case Character():
            return _character_text(card)
        case EventCard():
            return _event_text(card)
        case Building():
            return _building_text(card)


def tile_text(tile_id: str) -> str:
    tile = TILES[tile_id]
    if tile.food:
        return f"Gain {tile.food} food and take no card."
    picks = {"upper": tile.upper_picks, "lower": tile.lower_picks}
    parts = [f"{counted(n, 'card')} from the {row} row" for row, n in picks.items() if n]
    return f"Take {' and '.join(parts)}."


def _character_text(card: Character) -> str:
    match card.type:
        case "hunter":
            icon = "When taken, gain 1 food per hunter you have, this one too. "
            return f"{icon if card.food_icon else ''}Brings food and prestige in each Hunt."
        case "builder":
            return (
                f"Your buildings cost {card.building_discount} less food. "
                f"Scores {card.prestige} prestige at the end."
            )
        case "gatherer":
            return f"Each Sustenance costs you {card.sustenance_discount} less food."
        case "artist":
            return (
                "Counts in Cave Paintings. "
                f"Each pair of artists scores {PRESTIGE_PER_ARTIST_PAIR} prestige at the end."
            )
        case "inventor":
            return (
                f"Invents the {card.invention}. "
                "At the end, score your inventors times their different inventions."
            )
        case "shaman":
            return f"Adds {counted(card.stars, 'star')} in each Ritual."


def _event_text(card: EventCard) -> str:
    match card.type:
        case "hunt":
            return (
                f"Gain {card.food_per_hunter} food and "
                f"{card.prestige_per_hunter} prestige per hunter."
            )
        case "paintings":
            return (
                f"With at least {counted(card.min_artists, 'artist')}, gain "
                f"{card.prestige_per_artist} prestige per artist. "
                f"With fewer, lose {card.prestige_loss}."
            )
        case "ritual":
            return (
                f"The most stars gain {card.prestige_gain} prestige; "
                f"the fewest lose {card.prestige_loss}. Ties count in full."
            )
        case "sustenance":
            return (
                f"Pay {card.food_per_character} food per character, less your discounts. "
                f"Lose {card.prestige_loss_per_unfed} prestige per food that you cannot pay."
            )


def _building_text(card: Building) -> str:
    figures = card.params
    match card.effect:
        case "food_per_new_set":
            return f"Gain {figures.food} food whenever you complete a set of all six characters."
        case "food_per_new_inventor_pair":
            return f"Gain {figures.food} food whenever you take an invention you already have."
        case "turn_order_food":
            return f"Gain {figures.food} more food when your totem returns to a slot with food."
        case "extra_upper_pick":
            return "Each round, after all totems return, you may take a card from the upper row."
        case "hunt_bonus":
            return (
                f"In each Hunt, gain {figures.food_per_hunter} more food and "
                f"{figures.prestige_per_hunter} more prestige per hunter."
            )
        case "paintings_food":
            return f"In each Cave Paintings, gain {figures.food_per_artist} food per artist."
        case "ritual_no_loss":
            return "You never lose prestige in a Ritual."
        case "ritual_double_gain":
            return "When you alone have the most stars in a Ritual, gain double."
        case "ritual_extra_stars":
            return f"You have {figures.stars} more stars in each Ritual."
        case "sustenance_discount":
            return f"Each Sustenance costs you {figures.food} less food per {figures.character}."
        case "end_double_builders":
            return "At the end, the prestige on your builders counts twice."
        case "end_per_set":
            return f"At the end, score {figures.prestige} prestige per set of all six characters."
        case "end_per_character":
            return f"At the end, score {figures.prestige} prestige per {figures.character}."
        case "end_flat":
            return f"At the end, score {figures.prestige} prestige."
