"""A scrap of hide at the foot of the board, for a lesson, a hint or the coach's remark."""

from collections.abc import Sequence

from pygame import Rect, Surface

from mesos.frontends.gui.board.geometry import side_by_side, stacked
from mesos.frontends.gui.board.paint.lettering import largest_style
from mesos.frontends.gui.kit import Hotspot, Kit, Parts, Styled, Widget, on_lines, theme
from mesos.presentation.message import Message


class Note:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._sheet = Hotspot(kit, lambda: None)
        self._buttons: Sequence[Widget] = ()
        self._lowest = self._words = Rect()
        self.text: Parts = ()
        self.subject: Rect | None = None
        """The part of the board that it speaks of."""

    @property
    def widgets(self) -> list[Widget]:
        return [self._sheet, *self._buttons] if self.text else []

    @property
    def rect(self) -> Rect:
        return self._sheet.rect

    def place(self, rect: Rect) -> None:
        """It grows upward from this if its words need the room."""
        self._lowest = rect

    def show(
        self,
        title: Message,
        lines: Sequence[Message],
        buttons: Sequence[Widget],
        subject: Rect | None = None,
    ) -> None:
        kit, px = self._kit, self._kit.px
        self.text = on_lines((Styled(title, theme.RED, "Black"),), *lines, between=" ")
        self._buttons, self.subject = buttons, subject
        words, column = side_by_side(self._lowest.inflate(-px(26), -px(14)), (7, 2), px(8))
        if not buttons:
            words.union_ip(column)
        style = kit.style(14, theme.INK)
        lacking = (
            len(kit.text.wrap(self.text, style, words.width)) * style.line_height - words.height
        )
        rise = min(max(0, lacking), px(90))
        self._sheet.rect = self._lowest.union(self._lowest.move(0, -rise))
        self._words = words.union(words.move(0, -rise))
        rows = stacked(column.inflate(0, -px(16)), len(buttons), px(6), px(32))
        for button, row in zip(buttons, rows, strict=True):
            button.rect = row

    def hide(self) -> None:
        self.text, self.subject = (), None

    def draw(self, surface: Surface) -> None:
        if not self.text:
            return
        kit, room = self._kit, self._words
        if self.subject:
            kit.ring(surface, self.subject, theme.HIDE)
        kit.shadow(surface, self.rect, 8)
        kit.panel(surface, self.rect, "hide")
        style = largest_style(kit, self.text, room, (15, 14, 13, 12, 11), theme.INK)
        block = kit.text.paragraph(self.text, style, room.width)
        surface.blit(block, block.get_rect(midleft=room.midleft))
