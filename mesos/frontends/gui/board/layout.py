"""Where everything on the board goes. Only rectangles: it needs no screen and draws nothing."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from attrs import frozen
from pygame import Rect

from mesos.frontends.gui.kit.theme import Size, scale_for
from mesos.presentation.board.beats import Rows
from mesos.presentation.board.scene import Scene
from mesos.rules import BUILDINGS, CHARACTERS, Position, Tribe
from mesos.rules.cards import CHARACTER_TYPES, SETUPS

GROUPS = (*CHARACTER_TYPES, "building")

_MARGIN, _GAP = 12, 8
_CARD = (81, 113)
_TRACK_HEIGHT = 108
_TALLEST, _WIDEST = 900, 1720
_CHIPS_ACROSS = {"hunter": 3, "gatherer": 3, "artist": 3, "inventor": 2}


@frozen
class Held:
    """A card in a tribe. `rect` is what shows of it: all, the foot of its face, or a chip."""

    card: str
    rect: Rect
    look: Literal["face", "foot", "chip"]


class Canvas:
    """Turns lengths designed for 1280×720 into pixels, using some of any spare room."""

    def __init__(self, window: Size) -> None:
        self.scale = scale_for(window)
        self.width = min(window[0] / self.scale, _WIDEST)
        self.height = min(window[1] / self.scale, _TALLEST)
        self._left = (window[0] - self.width * self.scale) / 2
        self._top = (window[1] - self.height * self.scale) / 2

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def box(self, x: float, y: float, width: float, height: float) -> Rect:
        corner = round(self._left + x * self.scale), round(self._top + y * self.scale)
        return Rect(corner, (self.px(width), self.px(height)))

    def inset(self, rect: Rect, across: float, down: float) -> Rect:
        return rect.inflate(-2 * self.px(across), -2 * self.px(down))


def side_by_side(rect: Rect, shares: Sequence[float], gap: int) -> list[Rect]:
    """Divide a rectangle's width."""
    unit, left, cells = (rect.width - gap * (len(shares) - 1)) / sum(shares), float(rect.x), []
    for share in shares:
        cells.append(Rect(round(left), rect.y, int(share * unit), rect.height))
        left += share * unit + gap
    return cells


def stacked(rect: Rect, count: int, gap: int, tallest: int) -> list[Rect]:
    """Equal rows from the top of a rectangle."""
    pitch = min(tallest + gap, (rect.height + gap) // max(1, count))
    return [Rect(rect.x, rect.y + n * pitch, rect.width, pitch - gap) for n in range(count)]


def split_top(rect: Rect, height: int, gap: int = 0) -> tuple[Rect, Rect]:
    """The top of a rectangle, and the rest."""
    rest = Rect(rect.x, rect.y + height + gap, rect.width, rect.height - height - gap)
    return Rect(rect.topleft, (rect.width, height)), rest


class Layout(Canvas):
    def __init__(self, window: Size, players: int) -> None:
        super().__init__(window)
        box, px, inner = self.box, self.px, self.width - 2 * _MARGIN
        self.calendar = box(_MARGIN, 5, 250, 38)
        self.tools = box(self.width - _MARGIN - 350, 8, 350, 32)
        self.status = box(_MARGIN + 258, 6, inner - 616, 36)
        self.card = (px(_CARD[0]), px(_CARD[1]))

        air = (self.height - 720) / 8
        upper_y = 63 + air
        track_y = upper_y + _CARD[1] + 14 + air
        lower_y = track_y + _TRACK_HEIGHT + 6 + air
        self.mats = [box(_MARGIN, y, inner, _CARD[1] + 8) for y in (upper_y, lower_y)]
        self.row_marks = [Rect(mat.topleft, (px(36), mat.height)) for mat in self.mats]
        self.action_panel = box(self.width - _MARGIN - 376, track_y, 376, _TRACK_HEIGHT)
        self._lay_track(players, track_y, inner - 376 - _GAP)
        self.stage = self.mats[0].union(self.mats[1])
        self.event_panel = box(0, 0, 760, 290).move_to(center=self.stage.center)
        self.event_panel.right = min(self.event_panel.right, self.action_panel.left - px(14))

        bottom_y = lower_y + _CARD[1] + 8 + 20 + air
        bottom = box(_MARGIN, bottom_y, inner, self.height - bottom_y - _GAP)
        self.players, self.tribe, self.chat_panel = side_by_side(bottom, (408, 546, 286), px(_GAP))
        self.legend, seats = split_top(self.inset(self.players, 5, 5), px(15))
        self.seats = stacked(seats, players, px(3), px(62))
        self.tribe_title, groups = split_top(self.inset(self.tribe, 8, 5), px(24))
        self.groups = dict(zip(GROUPS, side_by_side(groups, [1] * 7, px(5)), strict=True))
        self.note = split_top(self.inset(self.tribe, 6, 6), self.tribe.height - px(116))[1]

    def _lay_track(self, players: int, y: float, room: float) -> None:
        tiles = SETUPS[players].tiles
        order_width, tiles_width = players * 50 + 10, len(tiles) * 85 + 9
        x = _MARGIN + (room - order_width - tiles_width - _GAP) / 2
        self.order = self.box(x, y, order_width, _TRACK_HEIGHT)
        self.slots = [self.box(x + 7 + n * 50, y + 27, 46, 72) for n in range(players)]
        x += order_width + _GAP
        self.track = self.box(x, y, tiles_width, _TRACK_HEIGHT)
        self.tiles = {t: self.box(x + 8 + n * 85, y + 8, 78, 92) for n, t in enumerate(tiles)}

    def cards(self, rows: Rows) -> dict[str, Rect]:
        """Each row is centred, with its buildings a little apart."""
        places = {}
        for row, mat, mark in zip(rows, self.mats, self.row_marks, strict=True):
            apart = self.px(10) if any(card in BUILDINGS for card in row) else 0
            room = mat.right - mark.right - self.px(4) - apart - self.card[0]
            pitch = min(self.card[0] + self.px(9), room / max(1, len(row) - 1))
            left = mark.right + (room - pitch * (len(row) - 1)) / 2
            for index, card in enumerate(row):
                x = round(left + index * pitch) + apart * (card in BUILDINGS)
                places[card] = Rect((x, 0), self.card).move_to(centery=mat.centery)
        return places

    def area(self, target: str | None, scene: Scene) -> Rect | None:
        """The place of a card, or of a part of the board that a lesson names."""
        areas = {
            "track": self.track,
            "upper": self.mats[0],
            "lower": self.mats[1],
            "actions": self.action_panel,
            "players": self.players,
            "tribe": self.tribe,
        }
        return (areas | self.tiles | self.cards(scene.snapshot.rows)).get(target or "")

    def badge(self, card: Rect) -> Rect:
        """For an event's forecast, on the side of its card that is away from the track."""
        badge = Rect(card.x, 0, card.width, self.px(19))
        if card.centery < self.track.centery:
            return badge.move_to(bottom=card.top - self.px(1))
        return badge.move_to(top=card.bottom + self.px(1))

    def totems(self, position: Position) -> dict[int, Rect]:
        """The tile or slot of each totem. One that was skipped has none."""
        slots = zip(position.order, self.slots, strict=True)
        on_order = {seat: slot for seat, slot in slots if seat is not None}
        return on_order | {seat: self.tiles[tile] for tile, seat in position.track.items()}

    def group_parts(self, group: str) -> tuple[Rect, Rect]:
        """The heading of one type of a tribe's cards, and the room for them."""
        return split_top(self.groups[group], self.px(22), self.px(2))

    def held(self, tribe: Tribe) -> list[Held]:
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
        if (len(cards) - 1) * foot <= rest.height:
            feet = zip(cards[1:], stacked(rest, len(cards) - 1, 0, foot), strict=True)
            return [Held(cards[0], face, "face"), *(Held(c, rect, "foot") for c, rect in feet)]
        across, gap = _CHIPS_ACROSS.get(group_of(cards[0]), 1), self.px(2)
        pitch = self.px(18) + gap
        if len(cards) - 1 <= across * (rest.height // pitch):
            under = split_top(rest, 0, gap)[1]
            return [Held(cards[0], face, "face"), *self._chips(cards[1:], under, across)]
        return self._chips(cards, room, max(across, ceil(len(cards) / (room.height // pitch))))

    def _chips(self, cards: list[str], room: Rect, across: int) -> list[Held]:
        gap = self.px(2)
        lines = stacked(room, ceil(len(cards) / across), gap, self.px(22 if across > 2 else 18))
        cells = (cell for line in lines for cell in side_by_side(line, [1] * across, gap))
        return [Held(card, cell, "chip") for card, cell in zip(cards, cells, strict=False)]

    def seat_parts(self, seat: int) -> "SeatParts":
        row, px = self.inset(self.seats[seat], 5, 2), self.px
        totem = Rect(row.topleft, (px(28), row.height))
        score = Rect(row.right - px(44), row.y, px(44), row.height)
        middle = Rect(totem.right + px(4), row.y, score.x - totem.right - px(6), row.height)
        first, details = split_top(middle, middle.height * 11 // 20)
        first = Rect(first.x, first.bottom - px(23), first.width, px(23))
        details.height = min(details.height, px(22))
        name, food, prestige = side_by_side(first, (222, 42, 48), 0)
        return SeatParts(totem, name, food, prestige, details, score)


@frozen
class SeatParts:
    totem: Rect
    name: Rect
    food: Rect
    prestige: Rect
    details: Rect
    score: Rect


class ResultsLayout(Canvas):
    def __init__(self, window: Size, players: int, review: bool) -> None:
        super().__init__(window)
        px, inner = self.px, self.width - 40
        self.headline = self.box(20, 10, inner, 52)
        width = min(inner, players * 330)
        podium = self.box((self.width - width) / 2, 70, width, 112)
        self.places = side_by_side(podium, [1] * players, px(10))
        middle = self.box(20, 194, inner, self.height - 262)
        self.sheet, self.graph = side_by_side(middle, (1, 1), px(12))
        self.review = Rect(self.graph.bottomleft, (0, 0))
        if review:
            self.graph, self.review = split_top(self.graph, self.graph.height - px(236), px(10))
        self.buttons = self.box(20, self.height - 56, inner, 44)


def card_grid(room: Rect, count: int, gap: int, widest: int) -> list[Rect]:
    """Rows of cards, as large as will all fit."""
    for width in range(widest, 0, -1):
        height, across = round(width * 1.4), max(1, (room.width + gap) // (width + gap))
        if ceil(count / across) * (height + gap) <= room.height + gap:
            break
    corners = (divmod(index, across) for index in range(count))
    return [
        Rect(room.x + column * (width + gap), room.y + row * (height + gap), width, height)
        for row, column in corners
    ]


def cards_of(tribe: Tribe, group: str) -> list[str]:
    return [card for card in tribe.cards if group_of(card) == group]


def group_of(card: str) -> str:
    return CHARACTERS[card].type if card in CHARACTERS else "building"
