"""The faces of cards."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from mesos.frontends.web.pages.templates import environment
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.board.pictograms import pictogram
from mesos.presentation.message import msg
from mesos.presentation.words.game.cards import card_name, invention_name
from mesos.rules.cards import CARDS, Building, Character, EventCard

_SHORT_NAMES = {"paintings": msg("Paintings", context="on a card")}


@lru_cache(4096)
def face(writer: Writer, card_id: str, price: int | None = None) -> Markup:
    """`price` is what a building costs this player, if that is less than it says."""
    faces: Any = environment().get_template("cards.html").make_module({"w": writer})
    card, name = CARDS[card_id], card_name(card_id)
    lines = pictogram(card)
    match card:
        case Character():
            invention = card.invention and invention_name(card.invention)
            drawn = faces.character(card, name, lines[0], invention)
        case EventCard():
            drawn = faces.event(card, _SHORT_NAMES.get(card.type, name), lines)
        case Building():
            drawn = faces.building(card, name, *lines, card.food_cost if price is None else price)
    return Markup(drawn)
