"""Every card and tile, as `assets/components.json` gives them."""

from functools import cache
from typing import Any, Literal, get_args

import orjson
from attrs import frozen

from mesos.resources import ASSETS

CharacterType = Literal["hunter", "builder", "gatherer", "artist", "inventor", "shaman"]
EventType = Literal["hunt", "paintings", "ritual", "sustenance"]
Effect = Literal[
    "food_per_new_set",
    "food_per_new_inventor_pair",
    "turn_order_food",
    "extra_upper_pick",
    "hunt_bonus",
    "paintings_food",
    "ritual_no_loss",
    "ritual_double_gain",
    "ritual_extra_stars",
    "sustenance_discount",
    "end_double_builders",
    "end_per_set",
    "end_per_character",
    "end_flat",
]

CHARACTER_TYPES: tuple[CharacterType, ...] = get_args(CharacterType)
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
ERAS = (1, 2, 3)


@frozen(kw_only=True)
class Character:
    id: str
    era: int
    type: CharacterType
    min_players: int
    food_icon: bool = False
    building_discount: int = 0
    prestige: int = 0
    sustenance_discount: int = 0
    invention: str | None = None
    stars: int = 0


@frozen(kw_only=True)
class EventCard:
    id: str
    era: int
    type: EventType
    final: bool
    food_per_hunter: int = 0
    prestige_per_hunter: int = 0
    min_artists: int = 0
    prestige_per_artist: int = 0
    prestige_gain: int = 0
    prestige_loss: int = 0
    food_per_character: int = 0
    prestige_loss_per_unfed: int = 0


@frozen(kw_only=True)
class Params:
    """The figures of a building's effect. Each effect reads only its own."""

    character: CharacterType | None = None
    food: int = 0
    prestige: int = 0
    factor: int = 1
    stars: int = 0
    cards: int = 0
    food_per_hunter: int = 0
    prestige_per_hunter: int = 0
    food_per_artist: int = 0


@frozen(kw_only=True)
class Building:
    id: str
    era: int
    food_cost: int
    prestige: int
    effect: Effect
    params: Params


@frozen(kw_only=True)
class Tile:
    id: str
    min_players: int
    upper_picks: int
    lower_picks: int
    food: int


@frozen(kw_only=True)
class Setup:
    """All that depends on the number of players."""

    players: int
    lower_row_at_setup: int
    upper_row: int
    buildings_by_era: list[int]
    starting_food: list[int]
    slot_food: list[int]
    last_slot_food_cost: int
    last_slot_prestige_loss_if_unpaid: int
    tiles: tuple[str, ...]


Card = Character | EventCard | Building

_DATA: dict[str, Any] = orjson.loads((ASSETS / "components.json").read_bytes())

MIN_PLAYERS: int = _DATA["min_players"]
MAX_PLAYERS: int = _DATA["max_players"]
ROUNDS: int = _DATA["rounds"]
PRESTIGE_PER_ARTIST_PAIR: int = _DATA["prestige_per_artist_pair"]

CHARACTERS = {card["id"]: Character(**card) for card in _DATA["characters"]}
EVENTS = {card["id"]: EventCard(**card) for card in _DATA["events"]}
BUILDINGS = {
    card["id"]: Building(**card | {"params": Params(**card["params"])})
    for card in _DATA["buildings"]
}
CARDS: dict[str, Card] = {**CHARACTERS, **EVENTS, **BUILDINGS}
TILES = {tile["id"]: Tile(**tile) for tile in _DATA["offer_tiles"]}
SETUPS = {
    setup["players"]: Setup(
        **setup | order_tile,
        tiles=tuple(tile.id for tile in TILES.values() if tile.min_players <= setup["players"]),
    )
    for setup, order_tile in zip(_DATA["setup"], _DATA["turn_order_tiles"], strict=True)
}


def tribe_cards(players: int, era: int) -> list[str]:
    """The characters and ordinary events of one era that are shuffled together."""
    characters = [c.id for c in CHARACTERS.values() if c.era == era and c.min_players <= players]
    return characters + [e.id for e in EVENTS.values() if e.era == era and not e.final]


def era_buildings(era: int) -> list[str]:
    return [building.id for building in BUILDINGS.values() if building.era == era]


FINAL_EVENTS = tuple(event.id for event in EVENTS.values() if event.final)


@cache
def piles(players: int) -> tuple[tuple[str, ...], ...]:
    """The parts of the deck from top to bottom, each of which is shuffled on its own."""
    return (*(tuple(tribe_cards(players, era)) for era in ERAS), FINAL_EVENTS)
