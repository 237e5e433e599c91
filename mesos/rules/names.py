"""The English names of the cards. They are also the names' ids in the translation catalogues."""

from mesos.rules.cards import CARDS, Character, EventCard

ERA_NUMERALS = {1: "I", 2: "II", 3: "III"}

CHARACTER_NAMES = {
    "hunter": "Hunter",
    "builder": "Builder",
    "gatherer": "Gatherer",
    "artist": "Artist",
    "inventor": "Inventor",
    "shaman": "Shaman",
}

EVENT_NAMES = {
    "hunt": "Hunt",
    "paintings": "Cave Paintings",
    "ritual": "Ritual",
    "sustenance": "Sustenance",
}

BUILDING_NAMES = {
    "set-food": "Feast Fire",
    "feed-gatherers": "Granary",
    "feed-artists": "Ochre Hut",
    "ritual-shield": "Spirit Ward",
    "slot-food": "Trail Camp",
    "pair-food": "Workshop",
    "ritual-double": "Great Drum",
    "ritual-stars": "Star Circle",
    "feed-inventors": "Kiln",
    "hunt-bonus": "Smokehouse",
    "builders-double": "Quarry",
    "paintings-food": "Painted Cave",
    "score-sets": "Longhouse",
    "score-hunters": "Antler Hall",
    "score-gatherers": "Seed Garden",
    "score-shamans": "Spirit Lodge",
    "score-builders": "Dolmen",
    "score-artists": "Gallery",
    "score-inventors": "Tool Hall",
    "extra-pick": "Lookout",
    "score-25": "Monolith",
}


def card_name(card_id: str) -> str:
    match CARDS[card_id]:
        case Character(type=kind):
            return CHARACTER_NAMES[kind]
        case EventCard(type=kind):
            return EVENT_NAMES[kind]
        case _:
            return BUILDING_NAMES[card_id]
