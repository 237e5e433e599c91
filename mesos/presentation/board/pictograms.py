"""What each card, tile and slot does, in a line or two of figures and icons."""

import re

from mesos.presentation.message import Icon, Message, msg, plural
from mesos.rules import Tribe
from mesos.rules.cards import (
    PRESTIGE_PER_ARTIST_PAIR,
    SETUPS,
    TILES,
    Building,
    Card,
    Character,
    EventCard,
)

_PRESTIGE, _STAR = Icon("prestige"), Icon("star")


def figures(template: str) -> Message:
    """A line with no words, so the same in every language. `{name}` is the icon of that name."""
    names = dict.fromkeys(re.findall(r"\{(.+?)\}", template))
    return Message(template, tuple((name, Icon(name)) for name in names))


def pictogram(card: Card) -> tuple[Message, ...]:
    """One line for a character. Two for an event or a building."""
    match card:
        case Character():
            return (_character(card),)
        case EventCard():
            return _event(card)
        case Building():
            return _building(card)


def chip_pictogram(card: Card) -> Message:
    """Only what tells a card from others of its kind."""
    match card:
        case Character(type="hunter", food_icon=True):
            return figures("{food}")
        case Character(type="builder"):
            return figures(f"−{card.building_discount}{{building}}{card.prestige}{{prestige}}")
        case Character(type="inventor"):
            return figures(f"{{{card.invention}}}")
        case Character(type="shaman"):
            return figures(f"{card.stars}{{star}}")
        case Character():
            return figures("")
        case EventCard():
            return figures(f"{{era-{card.era}}}")
        case Building():
            return _building(card)[1]


def tile_pictogram(tile_id: str) -> Message:
    """An arrow for each pick, or the tile's food."""
    tile = TILES[tile_id]
    picks = "{upper}" * tile.upper_picks + "{lower}" * tile.lower_picks
    return figures(picks or f"+{tile.food}{{food}}")


def slot_pictogram(players: int, index: int) -> Message:
    """The food that a slot of the turn order gives or costs. `index` counts from 0."""
    setup = SETUPS[players]
    if index == players - 1:
        return figures(f"−{setup.last_slot_food_cost}{{food}}")
    return figures(f"+{setup.slot_food[index]}{{food}}" if setup.slot_food[index] else "")


def group_pictogram(tribe: Tribe, group: str, count: int) -> Message:
    """What a tribe's `count` cards of one type come to together."""
    match group:
        case "builder":
            return figures(f"−{tribe.building_discount}{{building}}")
        case "gatherer":
            return plural("feeds {fed}", "feed {fed}", count, fed=tribe.gatherer_discount)
        case "artist":
            return figures(f"= {count // 2 * PRESTIGE_PER_ARTIST_PAIR}{{prestige}}")
        case "inventor":
            return figures(f"= {count * len(tribe.inventions)}{{prestige}}")
        case "shaman":
            return figures(f"= {tribe.shaman_stars}{{star}}")
    return figures("")


def _character(card: Character) -> Message:
    match card.type:
        case "hunter":
            # A plus sign would not fit a phone's cards.
            return _per("{food}", "hunter") if card.food_icon else msg("hunts", context="on a card")
        case "builder":
            return figures(f"−{card.building_discount}{{building}} {card.prestige}{{prestige}}")
        case "gatherer":
            fed = card.sustenance_discount
            return msg("feeds {fed}{people}", fed=fed, people=Icon("character"))
        case "artist":
            points = PRESTIGE_PER_ARTIST_PAIR
            return msg("{points}{prestige} a pair", points=points, prestige=_PRESTIGE)
        case "inventor":
            return figures(f"{{{card.invention}}}")
        case "shaman":
            return figures("{star}" * card.stars)


def _per(amount: str, icon: str) -> Message:
    return msg("{amount} per {icon}", amount=figures(amount), icon=Icon(icon))


def _event(card: EventCard) -> tuple[Message, Message]:
    loss = figures(f"−{card.prestige_loss}{{prestige}}")
    match card.type:
        case "hunt":
            gain = f"+{card.food_per_hunter}{{food}} +{card.prestige_per_hunter}{{prestige}}"
            return figures(gain), msg("per {hunter}", hunter=Icon("hunter"))
        case "paintings":
            too_few = (
                msg("none: {loss}", loss=loss)
                if card.min_artists == 1
                else msg("under {least}: {loss}", least=card.min_artists, loss=loss)
            )
            return _per(f"+{card.prestige_per_artist}{{prestige}}", "artist"), too_few
        case "ritual":
            won = figures(f"+{card.prestige_gain}{{prestige}}")
            return (
                msg("most{star} {gain}", star=_STAR, gain=won),
                msg("least{star} {loss}", star=_STAR, loss=loss),
            )
        case "sustenance":
            hunger = figures(f"−{card.prestige_loss_per_unfed}{{prestige}}")
            return (
                _per(f"−{card.food_per_character}{{food}}", "character"),
                msg("{loss} if unfed", loss=hunger),
            )


def _building(card: Building) -> tuple[Message, Message]:
    """When it works, then what it gives."""
    values = card.params
    each = f"/{{{values.character}}}"
    ritual, at_the_end = msg("Ritual", context="on a card"), msg("at the end")
    match card.effect:
        case "food_per_new_set":
            return msg("new set"), figures(f"{{set}} +{values.food}{{food}}")
        case "food_per_new_inventor_pair":
            return msg("new pair"), figures(f"{{inventor}}={{inventor}} +{values.food}{{food}}")
        case "turn_order_food":
            return msg("turn order", context="on a card"), figures(
                f"{{slot}} +{values.food}{{food}}"
            )
        case "extra_upper_pick":
            return msg("each round"), figures(f"+{values.cards}{{upper}}")
        case "hunt_bonus":
            gain = f"{values.food_per_hunter}{{food}}{values.prestige_per_hunter}{{prestige}}"
            return msg("Hunt", context="on a card"), figures(f"+{gain}/{{hunter}}")
        case "paintings_food":
            gain = f"+{values.food_per_artist}{{food}}/{{artist}}"
            return msg("Paintings", context="on a card"), figures(gain)
        case "ritual_no_loss":
            return ritual, msg("{shield} no loss", shield=Icon("shield"))
        case "ritual_double_gain":
            return ritual, figures(f"{{crown}} ×{values.factor}{{prestige}}")
        case "ritual_extra_stars":
            return ritual, figures(f"+{values.stars}{{star}}")
        case "sustenance_discount":
            fed = figures(f"{values.food}{each}")
            return msg("Sustenance", context="on a card"), msg("feeds {some}", some=fed)
        case "end_double_builders":
            return at_the_end, figures(f"{{builder}}{{prestige}} ×{values.factor}")
        case "end_per_set":
            return at_the_end, figures(f"{values.prestige}{{prestige}}/{{set}}")
        case "end_per_character":
            return at_the_end, figures(f"{values.prestige}{{prestige}}{each}")
        case "end_flat":
            return at_the_end, figures(f"{values.prestige}{{prestige}}")
