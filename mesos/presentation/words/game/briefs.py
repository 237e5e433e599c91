"""What a card does, in a few letters: the pictograms of a client that has no pictures."""

from mesos.presentation.message import Argument, Listed, Message, Signed, msg
from mesos.presentation.words.game.cards import invention_name, kind_noun
from mesos.presentation.words.game.log import Entry
from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, Building, Character
from mesos.rules.foresight import Outcome, outcome


def food_brief(amount: Argument) -> Message:
    return msg("{amount}f", amount=amount)


def prestige_brief(amount: Argument) -> Message:
    return msg("{amount}pp", amount=amount)


def outcome_brief(result: Outcome, full: bool = True) -> Argument:
    """Unless `full`, a Sustenance that cannot be paid shows only the prestige that it costs."""
    points = prestige_brief(Signed(result.prestige))
    if result.short and not full:
        return points
    amounts = [food_brief(Signed(result.food))] if result.food else []
    amounts += [points] if result.prestige else []
    both = Listed(amounts, "comma")
    if result.short:
        return msg("{points} ({count} unfed)", points=both, count=result.short)
    return both if amounts else "±0"


def change_brief(entry: Entry) -> Argument:
    """All that an event or the final scoring did to one tribe."""
    assert entry.seat is not None
    return outcome_brief(outcome(entry.changes, entry.seat))


def character_brief(card: Character, full: bool) -> Argument:
    """Unless `full`, only what tells it from others of its name."""
    match card.type:
        case "hunter" if card.food_icon:
            return msg("with food")
        case "hunter":
            return ""
        case "builder" if full:
            return msg("{food}f off, {points}pp", food=card.building_discount, points=card.prestige)
        case "builder":
            return msg("{food} off/{points}pp", food=card.building_discount, points=card.prestige)
        case "gatherer":
            return msg("feeds {count}", count=card.sustenance_discount) if full else ""
        case "artist":
            return msg("{points}pp a pair", points=PRESTIGE_PER_ARTIST_PAIR) if full else ""
        case "inventor":
            return invention_name(card.invention)
        case "shaman":
            return "★" * card.stars


def building_brief(card: Building, price: int, full: bool) -> Message:
    """Its price, and if `full` its prestige and effect."""
    if not full:
        return food_brief(price)
    effect = _effect_brief(card)
    if card.prestige:
        return msg(
            "{price}f: {points}pp {effect}", price=price, points=card.prestige, effect=effect
        )
    return msg("{price}f: {effect}", price=price, effect=effect)


def _effect_brief(card: Building) -> Message:
    figures = card.params
    match card.effect:
        case "food_per_new_set":
            return msg("+{food}f per new set", food=figures.food)
        case "food_per_new_inventor_pair":
            return msg("+{food}f per twin invention", food=figures.food)
        case "turn_order_food":
            return msg("+{food}f on food slots", food=figures.food)
        case "extra_upper_pick":
            return msg("extra upper pick")
        case "hunt_bonus":
            food, points = figures.food_per_hunter, figures.prestige_per_hunter
            return msg("Hunt +{food}f {points}pp/hunter", food=food, points=points)
        case "paintings_food":
            return msg("+{food}f/artist", food=figures.food_per_artist)
        case "ritual_no_loss":
            return msg("no Ritual loss")
        case "ritual_double_gain":
            return msg("Ritual win ×{factor}", factor=figures.factor)
        case "ritual_extra_stars":
            return msg("+{count} stars", count=figures.stars)
        case "sustenance_discount":
            return msg("feeds each {kind}", kind=kind_noun(figures.character))
        case "end_double_builders":
            return msg("builders ×{factor}", factor=figures.factor)
        case "end_per_set":
            return msg("+{points}pp/set", points=figures.prestige)
        case "end_per_character":
            kind = kind_noun(figures.character)
            return msg("+{points}pp/{kind}", points=figures.prestige, kind=kind)
        case "end_flat":
            return msg("+{points}pp at the end", points=figures.prestige)
