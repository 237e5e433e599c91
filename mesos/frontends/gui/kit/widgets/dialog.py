"""A question that must be answered, or dismissed, before the screen behind can be used."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.geometry import split_top, stacked
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content
from mesos.frontends.gui.kit.widgets.containers import unpacked
from mesos.frontends.gui.kit.widgets.controls import Button
from mesos.frontends.gui.kit.widgets.group import Group
from mesos.frontends.gui.kit.widgets.static import Label
from mesos.frontends.gui.kit.widgets.widget import Widget, line_up, pressed_key
from mesos.presentation.message import Message

_CLEAR = 48
"""The room left above and below it, where the board says whose turn it is."""


class Modal(Group):
    """A panel over a dimmed screen. Escape calls `on_cancel`, and its owner then drops it."""

    def __init__(self, kit: Kit, title: Message, on_cancel: Callable[[], object]) -> None:
        super().__init__(kit)
        self.title = title
        self.rect = Rect()
        self.on_cancel = on_cancel

    def lay_out(self) -> None:
        """Set `rect` and `widgets`."""
        raise NotImplementedError

    def handle(self, event: Event) -> bool:
        """It keeps all input from the screen behind, but for the key of full screen."""
        self.lay_out()
        if not super().handle(event) and pressed_key(event) == pygame.K_ESCAPE:
            self.on_cancel()
        return pressed_key(event) != pygame.K_F11

    def draw(self, surface: Surface, *, tooltip: bool = True) -> None:
        kit = self.kit
        self.lay_out()
        surface.blit(kit.materials.plate(surface.size, theme.faded("#0c0805", 0.62), 0))
        kit.shadow(surface, self.rect, 16)
        kit.panel(surface, self.rect, "solid")
        super().draw(surface, tooltip=tooltip)


class Dialog(Modal):
    """A title, a message, `fields` one to a row, then `buttons` side by side.

    The first field or button has the focus, so put the harmless answer first.
    """

    def __init__(
        self,
        kit: Kit,
        title: Message,
        message: Content,
        buttons: Sequence[Button],
        on_cancel: Callable[[], object],
        *,
        fields: Sequence[Widget] = (),
        width: float = 480,
        row_height: float = 40,
    ) -> None:
        super().__init__(kit, title, on_cancel)
        self._heading = Label(kit, title, 24, theme.OCHRE, "Black")
        self._message = Label(kit, message)
        self.fields, self.buttons = list(fields), list(buttons)
        self._width, self._row_height = width, row_height
        self.by_keyboard = True
        self.lay_out()
        self.focus(next(widget for widget in self.widgets if widget.usable))

    def lay_out(self) -> None:
        kit, px, message = self.kit, self.kit.px, self._message.content
        pad, gap, row, count = px(26), px(10), px(40), len(self.fields)
        width = px(self._width) - 2 * pad
        words = min(kit.text.height(message, kit.style(), width), px(336)) if message else 0
        fixed = row + words + 2 * gap + row
        spare = kit.window.height - 2 * px(_CLEAR) - 2 * pad - fixed
        pitch = min(px(self._row_height) + gap, spare // max(1, count))
        inner = Rect(0, 0, width, fixed + count * pitch).move_to(center=kit.window.center)
        self.rect = inner.inflate(2 * pad, 2 * pad - gap)
        # Beside the dialog, where a tooltip covers none of its buttons.
        self.tip_room = kit.window.clip(kit.window.move_to(left=self.rect.right + gap))
        self._heading.rect, rest = split_top(inner, row - px(6), px(6))
        self._message.rect, rest = split_top(rest, words, gap)
        for field, place in zip(self.fields, stacked(rest, count, gap, pitch - gap), strict=True):
            field.rect = place
        line_up(self.buttons, Rect(inner.x, inner.bottom - row, width, row), gap, "right")
        self.widgets = unpacked([self._heading, self._message, *self.fields, *self.buttons])
