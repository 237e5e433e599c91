"""A scrap of hide at the foot of the board, for a lesson, a hint or the coach's remark."""

from collections.abc import Callable, Mapping

from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import side_by_side, stacked
from mesos.frontends.gui.board.paint.rich_text import illustrated, largest_style
from mesos.frontends.gui.kit import Button, Hotspot, Kit, Span, Widget, theme


class Note:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._sheet = Hotspot(kit, lambda: None)
        self._buttons: list[Button] = []
        self._words = Rect()
        self.title = self.text = ""
        self.subject: Rect | None = None
        """The part of the board that it speaks of."""

    @property
    def widgets(self) -> list[Widget]:
        return [self._sheet, *self._buttons] if self.text else []

    def show(self, title: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        if (title, text) != (self.title, self.text):
            self.title, self.text = title, text
            self._buttons = [Button(self._kit, *answer) for answer in answers.items()]
            self._buttons[0].kind = "primary"
            self.place(self._sheet.rect)

    def hide(self) -> None:
        self.title, self.text, self.subject = "", "", None

    def place(self, rect: Rect) -> None:
        px, self._sheet.rect = self._kit.px, rect
        self._words, column = side_by_side(rect.inflate(-px(26), -px(14)), (4, 1), px(8))
        rows = stacked(column.inflate(0, -px(16)), len(self._buttons), px(6), px(32))
        for button, row in zip(self._buttons, rows, strict=True):
            button.rect = row

    def draw(self, surface: Surface) -> None:
        if not self.text:
            return
        kit, room = self._kit, self._words
        if self.subject:
            kit.ring(surface, self.subject, theme.HIDE)
        kit.shadow(surface, self._sheet.rect, 8)
        kit.panel(surface, self._sheet.rect, "hide")
        words = (Span(f"{self.title}  ", theme.RED, "Black"), *illustrated(self.text, on_hide=True))
        style = largest_style(kit, words, room, (15, 14, 13, 12, 11), theme.INK)
        block = kit.text.paragraph(words, style, room.width)
        surface.blit(block, block.get_rect(midleft=room.midleft))
