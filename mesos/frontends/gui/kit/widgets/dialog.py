"""A question that must be answered, or dismissed, before the screen behind can be used."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content
from mesos.frontends.gui.kit.widgets.containers import unpacked
from mesos.frontends.gui.kit.widgets.controls import Button
from mesos.frontends.gui.kit.widgets.group import Group
from mesos.frontends.gui.kit.widgets.widget import Widget, line_up, pressed_key
from mesos.presentation.message import Message

_INPUT = (
    *(pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING),
    *(pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL),
)
_CLEAR = 48
"""The room left above and below it, where the board says whose turn it is."""


class Dialog(Group):
    """Centres itself: a title, a message, `fields` one to a row, then `buttons` side by side.

    The first field or button has the focus, so put the harmless answer first. Escape calls
    `on_cancel`. Its owner closes it, by no longer giving it events or drawing it.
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
        super().__init__(kit)
        self.title, self._message = title, message
        self.fields, self.buttons = fields, buttons
        self._on_cancel = on_cancel
        self._width, self._row_height = width, row_height
        self.by_keyboard = True
        self._lay_out()
        self.focus(next(widget for widget in self.widgets if widget.usable))

    def add_button(self, button: Button) -> None:
        """Just before the last, which is the main answer."""
        self.buttons = [*self.buttons[:-1], button, self.buttons[-1]]
        self._lay_out()

    def _lay_out(self) -> None:
        px, style = self.kit.px, self.kit.style()
        pad, gap, row = px(26), px(10), px(40)
        width = px(self._width) - 2 * pad
        lines = len(self.kit.text.wrap(self._message, style, width)) if self._message else 0
        words = min(lines, 16) * style.line_height
        fixed = row + words + 2 * gap + row
        spare = self.kit.window.height - 2 * px(_CLEAR) - 2 * pad - fixed
        pitch = min(px(self._row_height) + gap, spare // max(1, len(self.fields)))
        inner = Rect(0, 0, width, fixed + len(self.fields) * pitch)
        inner.center = self.kit.window.center
        self.rect = inner.inflate(2 * pad, 2 * pad - gap)
        self._heading = Rect(inner.topleft, (width, row - px(6)))
        self._words = Rect(inner.x, inner.y + row, width, words)
        for number, field in enumerate(self.fields):
            field.rect = Rect(
                inner.x, self._words.bottom + gap + number * pitch, width, pitch - gap
            )
        line_up(self.buttons, Rect(inner.x, inner.bottom - row, width, row), gap, "right")
        self.widgets = unpacked([*self.fields, *self.buttons])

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
        kit.text.draw(surface, self.title, kit.style(24, theme.OCHRE, "Black"), self._heading)
        kit.text.draw_wrapped(surface, self._message, kit.style(), self._words)
        super().draw(surface, tooltip=tooltip)
