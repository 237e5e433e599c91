"""The score sheet."""

from textwrap import wrap

from pygame import Rect, Surface

from mesos.frontends.gui.board.paint.table import draw_totem
from mesos.frontends.gui.kit import Kit
from mesos.frontends.gui.kit.geometry import side_by_side, split_top, stacked
from mesos.frontends.gui.kit.theme import CHALK, OCHRE, TOTEM_COLOURS, faded
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.presentation.listing import Listing
from mesos.presentation.message import Player


class ScoreSheet(StaticWidget):
    """Each row has a label and a figure for each player. The last has the totals."""

    def __init__(self, kit: Kit, sheet: Listing) -> None:
        super().__init__(kit)
        self.sheet = sheet

    def draw(self, surface: Surface) -> None:
        kit, sheet = self.kit, self.sheet
        players, rows = [each for each in sheet.headings if isinstance(each, Player)], sheet.rows
        shares = [max(1.6, len(players) / 2.5)] + [1] * len(players)
        head, body = split_top(self.rect, kit.px(58))
        for player, cell in zip(players, side_by_side(head, shares, kit.px(4))[1:], strict=True):
            _draw_heading(kit, surface, player.seat or 0, player.nickname, cell)
        places = stacked(body, len(rows), 0, kit.px(40))
        size = min(16, places[0].height / kit.scale * 0.75)
        for index, ((label, *figures), row) in enumerate(zip(rows, places, strict=True)):
            total = index == len(rows) - 1
            style = kit.style(size * 1.2, OCHRE, "Black") if total else kit.style(size)
            if total or index % 2 == 0:
                kit.plate(
                    surface, row, faded(OCHRE, 0.16) if total else faded(CHALK, 0.05), radius=5
                )
            first, *cells = side_by_side(row, shares, kit.px(4))
            kit.text.draw(surface, label, style, first.inflate(-kit.px(14), 0))
            for figure, cell in zip(figures, cells, strict=True):
                kit.text.draw(surface, figure, style, cell, "centre")


def _draw_heading(kit: Kit, surface: Surface, seat: int, nickname: str, rect: Rect) -> None:
    """A long name is made smaller, and breaks only between its words."""
    totem, room = split_top(rect, kit.px(24))
    draw_totem(kit, surface, seat, totem)
    style, lines = kit.style(14, TOTEM_COLOURS[seat], "Bold"), [nickname]
    if kit.text.width(nickname, style) > room.width:
        style = kit.style(10, TOTEM_COLOURS[seat], "Bold")
        lines = wrap(nickname, 12, break_long_words=False)
    for line, row in zip(lines, stacked(room, len(lines), 0, style.line_height), strict=True):
        kit.text.draw(surface, line, style, row, "centre")
