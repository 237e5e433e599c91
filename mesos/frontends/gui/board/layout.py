"""Where everything on the board goes. Only rectangles: it needs no screen and draws nothing."""

from math import ceil

from attrs import frozen
from pygame import Rect

from mesos.frontends.gui.board.tribe_layout import GROUPS, TribeLayout
from mesos.frontends.gui.kit.geometry import WIDEST, Canvas, grid, side_by_side, split_top, stacked
from mesos.frontends.gui.kit.theme import Size
from mesos.presentation.board.beats import Rows
from mesos.presentation.board.scene import Scene
from mesos.rules import BUILDINGS, Position
from mesos.rules.cards import SETUPS

COUNTS = (*GROUPS[:-1], "star", "building")
"""What a player's row counts."""

_MARGIN, _GAP = 12, 8
_CARD = (81, 113)
_TRACK_HEIGHT = 108
_TRIBE_WIDTH = 546
_WIDEST_RIVAL = 630
_RIVAL_HEIGHTS = (112, 250)
"""The least room in which a rival's tribe is shown, and the most that it takes."""
_READABLE_RIVAL = 150
"""The height at which eight cards of a type can be read. The rows grow only beyond it."""
_LOG_HEIGHTS = (260, 900)
"""The least room in which the log goes across the foot, and the most that it takes."""
_MOST_AIR = 180
_LARGEST_CARDS = 1.5
_TALL_RESULTS = (1350, 1800)
"""The least and the most height of results whose chart is under the score sheet."""
_LEAST_CHART = 190


class Layout(Canvas):
    """The board. Spare height goes to the rivals' tribes, to larger cards, and then to the log.

    With `remarks`, the coach has a place of its own, which covers nothing.
    """

    def __init__(self, window: Size, scale: float, players: int, remarks: bool = False) -> None:
        spare, wanted = window[1] / scale - 720, _most_growth(window[0] / scale, players)
        lines, rivals_height = _rival_room(spare, wanted, players - 1)
        growth = min(wanted, spare - rivals_height)
        card = _CARD[0] * (1 + growth / 2 / _CARD[1]), _CARD[1] + growth / 2
        left_over = spare - growth - rivals_height
        log_height = min(left_over - 40, _LOG_HEIGHTS[1]) if left_over >= _LOG_HEIGHTS[0] else 0
        foot = rivals_height + log_height
        tallest = 720 + growth + foot + _MOST_AIR * (1 + lines)
        super().__init__(window, scale, (WIDEST, tallest))
        box, px, inner = self.box, self.px, self.width - 2 * _MARGIN
        self.calendar = box(_MARGIN, 5, 250, 38)
        self.tools = box(self.width - _MARGIN - 370, 8, 370, 32)
        self.status = box(_MARGIN + 258, 6, inner - 636, 36)
        self.card = (px(card[0]), px(card[1]))

        air = (self.height - foot - growth - 720) / 10
        upper_y = 63 + air
        track_y = upper_y + card[1] + 14 + air
        lower_y = track_y + _TRACK_HEIGHT + 6 + air
        self.mats = [box(_MARGIN, y, inner, card[1] + 8) for y in (upper_y, lower_y)]
        self.row_marks = [Rect(mat.topleft, (px(36), mat.height)) for mat in self.mats]
        self.action_panel = box(self.width - _MARGIN - 376, track_y, 376, _TRACK_HEIGHT)
        self._lay_track(players, track_y, inner - 376 - _GAP)
        self.stage = self.mats[0].union(self.mats[1])
        self.event_panel = box(0, 0, 850, 330).move_to(center=self.stage.center)
        self.event_panel.right = min(self.event_panel.right, self.action_panel.left - px(14))

        bottom_y = lower_y + card[1] + 8 + 20 + air
        self.under_rows = box(_MARGIN, bottom_y, inner, self.height - bottom_y - _GAP)
        """Where tips and notices go, so that they never cover a card on offer."""
        bottom = box(_MARGIN, bottom_y, inner, self.height - foot - bottom_y - _GAP)
        if log_height:
            self.players, own = side_by_side(bottom, (500, 748), px(_GAP))
            self.chat_panel = box(_MARGIN, self.height - log_height, inner, log_height - _GAP)
            self.under_rows.union_ip(self.chat_panel)
        else:
            shares = (408, _TRIBE_WIDTH, 286)
            self.players, own, self.chat_panel = side_by_side(bottom, shares, px(_GAP))
        self.wide_log = bool(log_height)
        self.log_size = 20 if log_height else 13
        """Of the type in the log and in notes."""
        self.remarks, self.note = remarks, self.chat_panel
        if remarks and log_height:
            self.note, self.chat_panel = split_top(self.chat_panel, px(122), px(4))
        elif remarks:
            own, self.note = split_top(own, own.height - px(122), px(4))
        self.tribe = TribeLayout(self, own)
        self.rivals: list[TribeLayout] = []
        if lines:
            room = box(_MARGIN, self.height - foot, inner, rivals_height - _GAP)
            self._lay_rivals(room, players - 1, lines)
        self.legend, seats = split_top(self.inset(self.players, 5, 5), px(15))
        self.seats = stacked(seats, players, px(3), px(62))

    def _lay_rivals(self, room: Rect, count: int, lines: int) -> None:
        gap, across = self.px(_GAP), ceil(count / lines)
        width = min(room.width, across * (self.px(_WIDEST_RIVAL) + gap))
        room = room.inflate(width - room.width, 0)
        cells = grid(room, count, across, gap, room.height)
        self.rivals = [TribeLayout(self, cell) for cell in cells]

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

    def tribes(self, scene: Scene) -> dict[int, TribeLayout]:
        """The place of each tribe on show. With room for all, each keeps its own."""
        if not self.rivals:
            return {scene.shown: self.tribe}
        own = scene.seat or 0
        others = (seat for seat in scene.position.seats if seat != own)
        return {own: self.tribe, **dict(zip(others, self.rivals, strict=True))}

    def area(self, target: str | None, scene: Scene) -> Rect | None:
        """The place of a card, or of a part of the board that a lesson names."""
        areas = {
            "track": self.track,
            "upper": self.mats[0],
            "lower": self.mats[1],
            "actions": self.action_panel,
            "players": self.players,
            "tribe": self.tribe.rect,
        }
        return (areas | self.tiles | self.cards(scene.snapshot.rows)).get(target or "")

    def tip_room(self, note: Rect | None) -> Rect:
        """Where tips go: off the rows, the players' totals and any note on show."""
        room = self.tribe.rect if self.wide_log else self.tribe.rect.union(self.chat_panel)
        if note and room.colliderect(note):
            return self.tribe.rect if self.chat_panel.colliderect(note) else self.chat_panel
        return room

    def foot_room(self, anchor: Rect, note: Rect | None) -> Rect:
        """For the tooltip of something below the player's tribe: its own side of any note."""
        top, bottom = self.players.bottom, self.under_rows.bottom
        if note and note.top > top:
            top, bottom = (top, note.top) if anchor.top < note.top else (note.bottom, bottom)
        return self.under_rows.move_to(top=top, height=bottom - top)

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

    def seat_parts(self, seat: int) -> "SeatParts":
        row, px = self.inset(self.seats[seat], 5, 2), self.px
        totem = Rect(row.topleft, (px(28), row.height))
        score = Rect(row.right - px(44), row.y, px(44), row.height)
        middle = Rect(totem.right + px(4), row.y, score.x - totem.right - px(6), row.height)
        first, details = split_top(middle, middle.height * 11 // 20)
        first = Rect(first.x, first.bottom - px(23), first.width, px(23))
        details.height = min(details.height, px(22))
        name, food, prestige = side_by_side(first, (222, 42, 48), 0)
        counts = dict(zip(COUNTS, side_by_side(details, [1] * len(COUNTS), 0), strict=True))
        return SeatParts(totem, name, food, prestige, details, counts, score)


def _most_growth(width: float, players: int) -> float:
    """The height that both rows would gain if their cards were as large as their width allows."""
    setup = SETUPS[players]
    fullest = setup.upper_row + max(setup.buildings_by_era)
    factor = (min(width, WIDEST) - 2 * _MARGIN - 50) / fullest / (_CARD[0] + 9)
    return 2 * _CARD[1] * (min(max(1, factor), _LARGEST_CARDS) - 1)


def _rival_room(spare: float, for_cards: float, rivals: int) -> tuple[int, float]:
    """On how many lines the rivals' tribes go, if any, and the height that they take."""
    least, most = _RIVAL_HEIGHTS
    if spare < least:
        return 0, 0
    spare = max(min(spare, _READABLE_RIVAL), spare - for_cards)
    lines = 2 if rivals > 2 and spare >= 1.6 * most else 1
    return lines, min(spare, most * lines)


@frozen
class SeatParts:
    totem: Rect
    name: Rect
    food: Rect
    prestige: Rect
    details: Rect
    counts: dict[str, Rect]
    score: Rect


class ResultsLayout(Canvas):
    """The place of a part that is not wanted is empty. `review` is its number of lines."""

    def __init__(self, window: Size, scale: float, players: int, review: int, chat: bool) -> None:
        tall = window[1] / scale >= _TALL_RESULTS[0]
        super().__init__(window, scale, (WIDEST, _TALL_RESULTS[1] if tall else 900))
        px, inner = self.px, self.width - 40
        self.headline = self.box(200, 8, self.width - 400, 48)
        self.tools = self.box(self.width - 196, 12, 180, 38)
        width = min(inner, players * 330)
        podium = self.box((self.width - width) / 2, 64, width, 116)
        self.places = side_by_side(podium, [1] * players, px(10)) if players else []
        middle = self.box(20, 192, inner, self.height - 280)
        self.review, self.chat = Rect(), Rect()
        if chat:
            middle, self.chat = side_by_side(middle, (7, 2), px(12))
        if tall:
            self.sheet, self.graph = split_top(middle, px(540), px(12))
        else:
            self.sheet, self.graph = side_by_side(middle, (1, 1), px(12))
        if review:
            height = min(px(50 + 62 * review), self.graph.height - px(_LEAST_CHART))
            self.graph, self.review = split_top(self.graph, self.graph.height - height, px(10))
        self.status = self.box(20, self.height - 85, inner, 26)
        self.buttons = self.box(20, self.height - 56, inner, 44)
