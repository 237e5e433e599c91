"""A scrap of hide at the foot of the board, for a lesson, a hint or the coach's remark."""

from collections.abc import Sequence

from pygame import Rect

from mesos.frontends.gui.kit import Kit, Label, Panel, Styled, Widget, line_up, on_lines, theme
from mesos.frontends.gui.kit.geometry import split_top
from mesos.presentation.message import Message


class Note:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self.sheet, self.words = Panel(kit, "hide"), Label(kit, "", 15, theme.INK)
        self.widgets: list[Widget] = []
        """Empty while it is hidden."""

    @property
    def rect(self) -> Rect | None:
        return self.sheet.rect if self.widgets else None

    def show(
        self, room: Rect, title: Message, lines: Sequence[Message], buttons: Sequence[Widget] = ()
    ) -> None:
        """It takes as much as it needs from the top of `room`."""
        kit, px, words = self._kit, self._kit.px, self.words
        words.content = on_lines(Styled(title, theme.RED, "Black"), *lines, between=" ")
        inner, foot = room.inflate(-px(26), -px(18)), px(36) if buttons else 0
        needed = kit.text.height(words.content, kit.style(words.size, theme.INK), inner.width)
        words.rect, rest = split_top(inner, min(needed, inner.height - foot), px(6))
        line_up(buttons, rest.move_to(height=px(30)), px(6), "right")
        self.sheet.rect = room.move_to(height=words.rect.height + foot + px(18))
        self.widgets = [self.sheet, words, *buttons]

    def hide(self) -> None:
        self.words.content, self.widgets = "", []
