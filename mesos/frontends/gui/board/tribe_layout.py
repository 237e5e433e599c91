"""Where the cards of one tribe go, in a column for each type."""

from functools import lru_cache
from math import ceil
from typing import Literal

from attrs import frozen
from pygame import Rect

from mesos.frontends.gui.kit.geometry import Canvas, grid, side_by_side, split_top, stacked
from mesos.presentation.words.game.cards import card_kind
from mesos.rules import BUILDINGS, Tribe
from mesos.rules.cards import CHARACTER_TYPES

GROUPS = (*CHARACTER_TYPES, "building")

_CHIPS_ACROSS = {"hunter": 3, "gatherer": 3, "artist": 3, "inventor": 2}
_NARROWEST_FACE = 60


@frozen
class Held:
    """A card in a tribe. `rect` is what shows of it: all, the foot of its face, or a chip."""

    card: str
    rect: Rect
    look: Literal["face", "foot", "chip"]


class TribeLayout:
    def __init__(self, canvas: Canvas, rect: Rect) -> None:
        self.rect, self.px = rect, canvas.px
        title, groups = split_top(canvas.inset(rect, 8, 5), self.px(24))
        self.name, self.mouths, self.sets = side_by_side(title, (10, 6, 4), self.px(4))
        self.groups = dict(zip(GROUPS, side_by_side(groups, [1] * 7, self.px(5)), strict=True))
        room = self.group_parts(GROUPS[0])[1]
        self.has_faces = self.px(_NARROWEST_FACE) <= room.width <= room.height / 1.4
        """Whether there is room for whole cards. If not, all are chips."""
        self.held = lru_cache(maxsize=8)(self._held)

    def group_parts(self, group: str) -> tuple[Rect, Rect]:
        """The heading of one type of a tribe's cards, and the room for them."""
        return split_top(self.groups[group], self.px(22), self.px(2))

    def _held(self, tribe: Tribe) -> list[Held]:
        return [
            held
            for group in GROUPS
            for held in self._pile(cards_of(tribe, group), self.group_parts(group)[1])
        ]

    def _pile(self, cards: list[str], room: Rect) -> list[Held]:
        """Cards tucked under each other as on a real table, or chips when there are too many."""
        if not cards:
            return []
        face, rest = split_top(room, round(room.width * 1.4))
        foot = round(face.height * (0.305 if cards[0] in BUILDINGS else 0.24))
        # An artist's foot names a pair's points, which would seem to add up card by card.
        tucked = card_kind(cards[0]) != "artist" and (len(cards) - 1) * foot <= rest.height
        if self.has_faces and tucked:
            feet = zip(cards[1:], stacked(rest, len(cards) - 1, 0, foot), strict=True)
            return [Held(cards[0], face, "face"), *(Held(c, rect, "foot") for c, rect in feet)]
        gap = self.px(2)
        pitch = self.px(18) + gap
        across = min(_CHIPS_ACROSS.get(card_kind(cards[0]), 1), max(1, room.width // pitch))
        if self.has_faces and len(cards) - 1 <= across * (rest.height // pitch):
            under = split_top(rest, 0, gap)[1]
            return [Held(cards[0], face, "face"), *self._chips(cards[1:], under, across)]
        return self._chips(cards, room, max(across, ceil(len(cards) / (room.height // pitch))))

    def _chips(self, cards: list[str], room: Rect, across: int) -> list[Held]:
        cells = grid(room, len(cards), across, self.px(2), self.px(22 if across > 2 else 18))
        return [Held(card, cell, "chip") for card, cell in zip(cards, cells, strict=True)]


def cards_of(tribe: Tribe, group: str) -> list[str]:
    return [card for card in tribe.cards if card_kind(card) == group]
