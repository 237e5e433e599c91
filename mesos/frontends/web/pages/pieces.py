"""The pieces of a board as HTML. Each function takes plain values, so it can be remembered.

Those that are the same at every table remember for themselves. The others are for `Fragments`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from mesos.frontends.web.pages.address import Address
from mesos.frontends.web.pages.templates import Macros, macros
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.board.pictograms import (
    chip_pictogram,
    group_pictogram,
    pictogram,
    slot_pictogram,
    tile_pictogram,
)
from mesos.presentation.message import Amount, Argument, Listed, msg, plural
from mesos.presentation.words.game.cards import (
    card_label,
    card_name,
    card_text,
    invention_name,
    kind_count,
    kind_name,
    tile_text,
)
from mesos.presentation.words.game.explanations import bill_text
from mesos.presentation.words.game.forecasts import outcome_text
from mesos.rules import BUILDINGS, CARDS, CHARACTERS, Tribe
from mesos.rules.cards import CHARACTER_TYPES, Building, Character, EventCard
from mesos.rules.foresight import Outcome

State = tuple[str, ...]
"""The classes that pick a piece out, such as "open" and "staged"."""

_SHORT_NAMES = {"paintings": msg("Paintings", context="on a card")}


def parts(writer: Writer) -> Macros:
    return macros(writer, "board_parts.html")


def joined(fragments: Iterable[Markup]) -> Markup:
    return Markup("".join(fragments))


@lru_cache(512)
def face(writer: Writer, card_id: str, price: int | None = None) -> Markup:
    """`price` is what a building costs this player."""
    faces = macros(writer, "cards.html")
    card, name = CARDS[card_id], card_name(card_id)
    lines = pictogram(card)
    match card:
        case Character():
            invention = card.invention and invention_name(card.invention)
            return faces.character(card, name, lines[0], invention)
        case EventCard():
            return faces.event(card, _SHORT_NAMES.get(card.type, name), lines)
        case Building():
            return faces.building(card, name, *lines, card.food_cost if price is None else price)


@lru_cache(1024)
def card(
    writer: Writer,
    card_id: str,
    state: State,
    here: Address,
    price: int | None,
    outcome: Outcome | None,
) -> Markup:
    """A card in a row. An event's `outcome` for the viewer is shown as its weightiest figure."""
    label: Argument = card_label(card_id)
    tag = None
    if price is not None:
        label = Listed([label, Amount(price, "food")], "comma")
    if outcome is not None:
        label = Listed([label, outcome_text(outcome)], "comma")
        tag = Amount(outcome.prestige, "prestige", signed=True)
        if outcome.food and not outcome.prestige:
            tag = Amount(outcome.food, "food", signed=True)
    return parts(writer).card(card_id, label, state, here, face(writer, card_id, price), tag)


def tile(
    writer: Writer, tile_id: str, state: State, here: Address, seat: int | None, nickname: str
) -> Markup:
    label = msg("Tile {tile}: {text}", tile=tile_id, text=tile_text(tile_id))
    if seat is not None:
        label = msg("{player} is here. {tile}", tile=label, player=nickname)
    return parts(writer).tile(tile_id, label, state, here, tile_pictogram(tile_id), seat)


def slot(writer: Writer, players: int, index: int, seat: int | None, nickname: str) -> Markup:
    return parts(writer).slot(index + 1, slot_pictogram(players, index), seat, nickname)


def counts(writer: Writer, cards: tuple[str, ...]) -> Markup:
    """How many of each kind a tribe has."""
    tribe = Tribe.of(cards)
    kinds: tuple[Any, ...] = *tribe.counts.items(), ("building", len(tribe.buildings))
    label = Listed([kind_count(kind, count) for kind, count in kinds], "comma")
    return parts(writer).counts(kinds, tribe.stars, label)


def chips(writer: Writer, cards: tuple[str, ...]) -> Markup:
    """Each card of a tribe, very small."""
    groups = by_type(cards) | {"building": tuple(each for each in cards if each in BUILDINGS)}
    return parts(writer).chips(
        (kind, [(each, chip_pictogram(CARDS[each])) for each in own])
        for kind, own in groups.items()
    )


def upkeep(writer: Writer, cards: tuple[str, ...]) -> Markup:
    tribe = Tribe.of(cards)
    return parts(writer).upkeep(bill_text(tribe), plural("{count} set", "{count} sets", tribe.sets))


def by_type(cards: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """A tribe's characters."""
    held = [CHARACTERS[each] for each in cards if each in CHARACTERS]
    return {kind: tuple(each.id for each in held if each.type == kind) for kind in CHARACTER_TYPES}


def group(writer: Writer, kind: str, cards: tuple[str, ...]) -> Markup:
    """A tribe's characters of one type, as a column."""
    summary = group_pictogram(Tribe.of(cards), kind, len(cards))
    drawn = tuple(_in_tribe(writer, each) for each in cards)
    return parts(writer).group(kind, kind_name(kind), summary, drawn)


@lru_cache(128)
def building(writer: Writer, card_id: str) -> Markup:
    """One that is in a tribe."""
    return parts(writer).building(*_in_tribe(writer, card_id), card_text(card_id))


@lru_cache(512)
def _in_tribe(writer: Writer, card_id: str) -> tuple[object, ...]:
    return card_id, card_label(card_id), face(writer, card_id), chip_pictogram(CARDS[card_id])
