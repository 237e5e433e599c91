"""What each card does, in a line or two of figures and icons (templates for `text.rich`)."""

from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, Building, Card, Character, EventCard


def pictogram(card: Card) -> tuple[str, ...]:
    match card:
        case Character():
            return (_character(card),)
        case EventCard():
            return _event(card)
        case Building():
            return _building(card)


def chip_pictogram(card: Card) -> str:
    """Only what tells a card from others of its kind."""
    match card:
        case Character(type="hunter", food_icon=True):
            return "{food}"
        case Character(type="builder"):
            return f"−{card.building_discount}{{building}}{card.prestige}{{prestige}}"
        case Character(type="inventor"):
            return f"{{{card.invention}}}"
        case Character(type="shaman"):
            return f"{card.stars}{{star}}"
        case Character(type="gatherer"):
            return f"−{card.sustenance_discount}"
        case Character():
            return ""
        case EventCard():
            return f"{{era-{card.era}}}"
        case Building():
            return _building(card)[1]


def _character(card: Character) -> str:
    match card.type:
        case "hunter":
            return "+{food}/{hunter}" if card.food_icon else "{hunt}"
        case "builder":
            return f"−{card.building_discount}{{building}} {card.prestige}{{prestige}}"
        case "gatherer":
            return f"{{sustenance}}−{card.sustenance_discount}{{food}}"
        case "artist":
            return f"{{artist}}{{artist}} {PRESTIGE_PER_ARTIST_PAIR}{{prestige}}"
        case "inventor":
            return f"{{{card.invention}}}"
        case "shaman":
            return "{star}" * card.stars


def _event(card: EventCard) -> tuple[str, str]:
    match card.type:
        case "hunt":
            gain = f"+{card.food_per_hunter}{{food}} +{card.prestige_per_hunter}{{prestige}}"
            return "per {hunter}", gain
        case "paintings":
            return (
                f"{card.min_artists}+: {card.prestige_per_artist}{{prestige}}/{{artist}}",
                f"else −{card.prestige_loss}{{prestige}}",
            )
        case "ritual":
            return (
                f"most +{card.prestige_gain}{{prestige}}",
                f"least −{card.prestige_loss}{{prestige}}",
            )
        case "sustenance":
            return (
                f"pay {card.food_per_character}{{food}}/{{character}}",
                f"or −{card.prestige_loss_per_unfed}{{prestige}}/{{food}}",
            )


def _building(card: Building) -> tuple[str, str]:
    """When it works, then what it gives."""
    figures = card.params
    each = f"/{{{figures.character}}}"
    match card.effect:
        case "food_per_new_set":
            return "new set", f"{{set}} +{figures.food}{{food}}"
        case "food_per_new_inventor_pair":
            return "new pair", f"{{inventor}}={{inventor}} +{figures.food}{{food}}"
        case "turn_order_food":
            return "food slot", f"{{slot}} +{figures.food}{{food}}"
        case "extra_upper_pick":
            return "each round", f"+{figures.cards}{{upper}}"
        case "hunt_bonus":
            gain = f"{figures.food_per_hunter}{{food}}{figures.prestige_per_hunter}{{prestige}}"
            return "Hunt", f"+{gain}/{{hunter}}"
        case "paintings_food":
            return "Paintings", f"+{figures.food_per_artist}{{food}}/{{artist}}"
        case "ritual_no_loss":
            return "Ritual", "{shield} no loss"
        case "ritual_double_gain":
            return "Ritual", f"{{crown}} ×{figures.factor}{{prestige}}"
        case "ritual_extra_stars":
            return "Ritual", f"+{figures.stars}{{star}}"
        case "sustenance_discount":
            return "Sustenance", f"−{figures.food}{{food}}{each}"
        case "end_double_builders":
            return "at the end", f"{{builder}}{{prestige}} ×{figures.factor}"
        case "end_per_set":
            return "at the end", f"{figures.prestige}{{prestige}}/{{set}}"
        case "end_per_character":
            return "at the end", f"{figures.prestige}{{prestige}}{each}"
        case "end_flat":
            return "at the end", f"{figures.prestige}{{prestige}}"
