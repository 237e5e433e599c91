"""The cards that have not been drawn yet, as pictures."""

from collections import defaultdict

from markupsafe import Markup

from mesos.frontends.web.pages.pieces import face, joined
from mesos.frontends.web.pages.templates import macros
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.words.game.forecasts import to_come_events, to_come_lines
from mesos.rules import CHARACTERS, EVENTS, Position
from mesos.rules.cards import CHARACTER_TYPES, ERAS
from mesos.rules.foresight import still_to_come


def to_come(writer: Writer, position: Position, seat: int | None) -> Markup:
    return joined(_era(writer, position, seat, era) for era in ERAS if era >= position.era)


def _era(writer: Writer, position: Position, seat: int | None, era: int) -> Markup:
    coming = still_to_come(position, era)
    characters = [CHARACTERS[card] for card in coming.cards if card in CHARACTERS]
    characters.sort(key=lambda card: CHARACTER_TYPES.index(card.type))
    events = [card for card in coming.cards if card in EVENTS]
    outcomes = [] if seat is None else to_come_events(position, seat, era)
    buildings = list(coming.buildings) if coming.building_count else []
    return macros(writer, "to_come.html").era(
        to_come_lines(position, era, seat),
        _piles(writer, [card.id for card in characters] + events),
        [(EVENTS[card].type, text) for card, text in outcomes],
        _piles(writer, buildings),
    )


def _piles(writer: Writer, cards: list[str]) -> dict[Markup, list[str]]:
    """The cards that have each face."""
    piles = defaultdict(list)
    for card in cards:
        piles[face(writer, card)].append(card)
    return piles
