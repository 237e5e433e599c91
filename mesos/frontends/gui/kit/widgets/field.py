"""A line of text to type in."""

import re
from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content
from mesos.frontends.gui.kit.text.fonts import is_mark, printable
from mesos.frontends.gui.kit.widgets.widget import ENTER_KEYS, Position, Widget

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


class TextField(Widget):
    """The caret does not blink, so a waiting field costs no redraws."""

    draws_own_focus = True

    def __init__(
        self,
        kit: Kit,
        value: str = "",
        *,
        limit: int = 200,
        on_change: Callable[[str], object] | None = None,
        on_submit: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(kit)
        self.placeholder: Content = ""
        self.limit = limit
        self.invalid = False
        self._on_change = on_change
        self._on_submit = on_submit
        self._scroll = 0
        self.value = value

    @property
    def value(self) -> str:
        return self._value

    @value.setter
    def value(self, text: str) -> None:
        self._value = text
        self._composing = ""
        self._caret = self._anchor = len(text)

    def select_all(self) -> None:
        self._anchor, self._caret = 0, len(self._value)

    def press(self, position: Position) -> None:
        self._caret = self._anchor = self._index_at(position)

    def drag(self, position: Position) -> None:
        self._caret = self._index_at(position)

    def blur(self) -> None:
        self._composing = ""

    def key(self, event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._composing = ""
            self._replace(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif not self._composing:
            return self._command(event.key, getattr(event, "mod", 0))
        return True

    def _command(self, key: int, modifiers: int) -> bool:
        # Windows reports AltGr, which types letters, as Ctrl with Alt.
        command = bool(modifiers & _COMMAND) and not modifiers & pygame.KMOD_ALT
        by_word = bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
        moves = {
            pygame.K_LEFT: self._before(by_word),
            pygame.K_RIGHT: self._after(by_word),
            pygame.K_HOME: 0,
            pygame.K_END: len(self._value),
        }
        if key in moves:
            self._caret = moves[key]
            if not modifiers & pygame.KMOD_SHIFT:
                self._anchor = self._caret
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self._caret == self._anchor:
                self._caret = moves[pygame.K_RIGHT if key == pygame.K_DELETE else pygame.K_LEFT]
            self._replace("")
        elif key in ENTER_KEYS and self._on_submit:
            self._on_submit(self._value)
        elif command and key == pygame.K_a:
            self.select_all()
        elif command and key in (pygame.K_c, pygame.K_x, pygame.K_v):
            with suppress(pygame.error):
                self._use_clipboard(key)
        else:
            # A letter arrives again as text, and must not set off a screen's shortcut meanwhile.
            letter = pygame.K_SPACE <= key <= 0x10FFFF
            return not command and (letter or pygame.K_KP_1 <= key <= pygame.K_KP_PERIOD)
        return True

    def _use_clipboard(self, key: int) -> None:
        start, end = self._selection
        if key == pygame.K_v:
            self._replace(pygame.scrap.get_text().strip())
        elif start < end:
            pygame.scrap.put_text(self._value[start:end])
            if key == pygame.K_x:
                self._replace("")

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    def _before(self, by_word: bool) -> int:
        if by_word:
            return self._value[: self._caret].rstrip().rfind(" ") + 1
        return next((n for n in range(self._caret - 1, 0, -1) if not is_mark(self._value[n])), 0)

    def _after(self, by_word: bool) -> int:
        end = len(self._value)
        if by_word:
            return end - len(re.sub(r"^ *[^ ]*", "", self._value[self._caret :]))
        return next((n for n in range(self._caret + 1, end) if not is_mark(self._value[n])), end)

    def _replace(self, text: str) -> None:
        start, end = self._selection
        room = max(0, self.limit - len(self._value) + end - start)
        text, old = printable(text)[:room], self._value
        self._value = old[:start] + text + old[end:]
        self._caret = self._anchor = start + len(text)
        if self._value != old:
            self.invalid = False
            if self._on_change:
                self._on_change(self._value)

    @property
    def _inner(self) -> Rect:
        return self.rect.inflate(-2 * self.kit.px(10), -2 * self.kit.px(2))

    def _shown(self) -> str:
        return self._value[: self._caret] + self._composing + self._value[self._caret :]

    def _offset(self, index: int) -> int:
        return self.kit.text.caret_offset(self._shown(), index, self.kit.style())

    def _index_at(self, position: Position) -> int:
        x = position[0] - self._inner.x + self._scroll
        return min(range(len(self._value) + 1), key=lambda index: abs(self._offset(index) - x))

    def draw(self, surface: Surface) -> None:
        kit, inner = self.kit, self._inner
        edge = theme.OCHRE if self.focused else theme.DUST if self.hovered else theme.EDGE
        edge = theme.BAD if self.invalid else edge
        kit.plate(surface, self.rect, "#17110d", edge, line=2 if self.focused else 1)
        style = kit.style(colour=theme.CHALK if self.enabled else theme.DUST)
        if not self._shown():
            kit.text.draw(surface, self.placeholder, kit.style(colour="#94836d"), inner)
        line = kit.text.line(self._shown(), style)
        caret = self._offset(self._caret + len(self._composing))
        room = inner.width - kit.px(2)
        self._scroll = min(max(self._scroll, caret - room), caret, max(0, line.width - room))
        place = line.get_rect(x=inner.x - self._scroll, centery=inner.centery)

        def between(start: int, end: int) -> Rect:
            left, right = sorted((self._offset(start), self._offset(end)))
            return Rect(place.x + left, place.y, right - left, place.height).clip(inner)

        if self.focused and not self._composing:
            surface.fill("#7a4a24", between(*self._selection))
        visible = place.clip(inner)
        surface.blit(line, visible, visible.move(-place.x, -place.y))
        if self.focused:
            composed = between(self._caret, self._caret + len(self._composing))
            surface.fill(theme.OCHRE, (composed.bottomleft, (composed.width, kit.px(1))))
            surface.fill(theme.OCHRE, (place.x + caret, place.y, kit.px(2), place.height))
