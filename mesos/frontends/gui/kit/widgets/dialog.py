"""A question that must be answered, or dismissed, before the screen behind can be used."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content
from mesos.frontends.gui.kit.widgets.controls import Button
from mesos.frontends.gui.kit.widgets.group import Group
from mesos.frontends.gui.kit.widgets.widget import Widget, pressed_key

_INPUT = (
    *(pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING),
    *(pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL),
)


class Dialog(Group):
    """Centres itself: a title, a message, `fields` one to a row, then `buttons` side by side.

    The first field or button has the focus, so put the harmless answer first. Escape calls
    `on_cancel`. Its owner closes it, by no longer giving it events or drawing it.
    """

    def __init__(
        self,
        kit: Kit,
        title: str,
        message: Content,
        buttons: Sequence[Button],
        on_cancel: Callable[[], object],
        *,
        fields: Sequence[Widget] = (),
        width: float = 460,
    ) -> None:
        super().__init__(kit, [*fields, *buttons])
        self._title, self._message = title, message
        self._fields, self._buttons = fields, buttons
        self._on_cancel = on_cancel
        self._width = width
        self.by_keyboard = True
        self.focus(self.widgets[0])
        self._lay_out()

    def _lay_out(self) -> None:
        px = self.kit.px
        pad, gap, row = px(26), px(12), px(40)
        width = px(self._width) - 2 * pad
        style = self.kit.style()
        lines = len(self.kit.text.wrap(self._message, style, width)) if self._message else 0
        words = min(lines, 16) * style.line_height
        height = row + words + (len(self._fields) + 1) * (row + gap) + gap
        inner = Rect(0, 0, width, height).move_to(center=self.kit.window.center)
        self.rect = inner.inflate(2 * pad, 2 * pad - gap)
        self._heading = Rect(inner.topleft, (width, row - px(6)))
        self._words = Rect(inner.x, inner.y + row, width, words)
        for number, field in enumerate(self._fields):
            field.rect = Rect(inner.x, self._words.bottom + gap + number * (row + gap), width, row)
        pitch = (width + gap) // max(2, len(self._buttons))
        for number, button in enumerate(reversed(self._buttons), 1):
            left = inner.right + gap - number * pitch
            button.rect = Rect(left, inner.bottom - row, pitch - gap, row)

    def handle(self, event: Event) -> bool:
        self._lay_out()
        if not super().handle(event) and pressed_key(event) == pygame.K_ESCAPE:
            self._on_cancel()
        return event.type in _INPUT

    def draw(self, surface: Surface, *, tooltip: bool = True) -> None:
        kit = self.kit
        self._lay_out()
        surface.blit(kit.materials.plate(surface.size, theme.faded("#0c0805", 0.62), 0))
        kit.shadow(surface, self.rect, 16)
        kit.panel(surface, self.rect, "solid")
        kit.text.draw(surface, self._title, kit.style(24, theme.OCHRE, "Black"), self._heading)
        kit.text.draw_wrapped(surface, self._message, kit.style(), self._words)
        super().draw(surface, tooltip=tooltip)
