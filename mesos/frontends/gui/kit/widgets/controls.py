"""Buttons, segmented choices and sliders."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import theme
from mesos.frontends.gui.kit.art.svg import blit_centred
from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content, Icon, on_lines
from mesos.frontends.gui.kit.theme import CHALK, DUST, INK, OCHRE, Colour, faded, mix
from mesos.frontends.gui.kit.widgets.widget import Hotspot, Position, Widget, pressed_key

T = TypeVar("T")
ButtonKind = Literal["normal", "primary", "danger", "quiet"]

_BUTTON_COLOURS = {
    "normal": ("#66503d", CHALK),
    "primary": (OCHRE, INK),
    "danger": (theme.RED, CHALK),
    "quiet": ("#66503d", CHALK),
}
_SPENT = ("#3a3029", "#948571")
_MOST_SQUEEZE = 1.1
"""A label that is wider than its button by more than this does without its icon."""
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


def _label(
    kit: Kit, surface: Surface, label: Content, rect: Rect, colour: Colour, size: float
) -> None:
    style = kit.style(size, colour, "Bold")
    blit_centred(surface, kit.text.shrunk(label, style, rect.width - kit.px(10)), rect)


def _width(kit: Kit, label: Content, size: float) -> int:
    return kit.text.width(label, kit.style(size, weight="Bold"))


def _type_size(kit: Kit, height: int) -> float:
    return min(22, max(theme.SMALL, height / kit.scale * 0.44))


class Button(Hotspot):
    """Its lettering grows with its height. A quiet one has no face until it is pointed at."""

    def __init__(
        self,
        kit: Kit,
        label: Content,
        on_click: Callable[[], object],
        *,
        kind: ButtonKind = "normal",
        icon: str | None = None,
        tip: Content = "",
    ) -> None:
        super().__init__(kit, on_click, tip=tip)
        self.label = label
        self.kind = kind
        self.icon = icon

    def draw(self, surface: Surface) -> None:
        kit, lip = self.kit, self.kit.px(3)
        fill, ink = _BUTTON_COLOURS[self.kind] if self.enabled else _SPENT
        lit = self.hovered and self.enabled
        face = self.rect
        if self.kind != "quiet":
            body = Rect(self.rect.topleft, (self.rect.width, self.rect.height - lip))
            kit.plate(surface, body.move(0, lip), mix(fill, "#000000", 0.55))
            face = body.move(0, lip - 1 if self.pressed else 0)
            fill = mix(fill, CHALK, 0.16 * lit)
            kit.plate(surface, face, fill, mix(fill, CHALK, 0.2 * self.enabled), grained=True)
        elif lit:
            kit.plate(surface, face, faded(CHALK, 0.22 if self.pressed else 0.13))
        if self.icon and not self.label:
            kit.art.draw(surface, self.icon, face.scale_by(0.58), ink)
            return
        label, size = self._lettering(), _type_size(kit, self.rect.height)
        if _width(kit, label, size) > face.width * _MOST_SQUEEZE:
            label = self.label
        _label(kit, surface, label, face, ink, size)

    def natural_width(self, height: int) -> int:
        if not self.label:
            return height * 9 // 8
        kit = self.kit
        return _width(kit, self._lettering(), _type_size(kit, height)) + height * 3 // 4

    def _lettering(self) -> Content:
        return on_lines((Icon(self.icon),) if self.icon else "", self.label, between=" ")


class Choice(Widget, Generic[T]):
    """One of a few values, side by side. `options` maps each to its label."""

    def __init__(
        self,
        kit: Kit,
        options: Mapping[T, Content],
        value: T,
        on_change: Callable[[T], object] = lambda value: None,
    ) -> None:
        super().__init__(kit)
        self.options = options
        self.value = value
        self._on_change = on_change
        self._pointed: T | None = None

    def segment(self, value: T) -> Rect:
        """Segments are equal, unless a label is too long for that."""
        index, shares = list(self.options).index(value), self._widths()
        if max(shares) * len(shares) <= self.rect.width:
            shares = [1] * len(shares)
        unit = self.rect.width / sum(shares)
        left, right = round(sum(shares[:index]) * unit), round(sum(shares[: index + 1]) * unit)
        return Rect(self.rect.x + left, self.rect.y, right - left, self.rect.height)

    def natural_width(self, height: int) -> int:
        return sum(max(height, width) for width in self._widths())

    def _widths(self) -> list[int]:
        return [_width(self.kit, label, 15) + self.kit.px(22) for label in self.options.values()]

    def _at(self, position: Position) -> T:
        return next((v for v in self.options if self.segment(v).collidepoint(position)), self.value)

    def _choose(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self._on_change(value)

    def point(self, position: Position) -> None:
        self._pointed = self._at(position)

    def click(self, position: Position) -> None:
        self._choose(self._at(position))

    def key(self, event: Event) -> bool:
        step = _STEPS.get(pressed_key(event) or 0)
        if step is None:
            return False
        values = list(self.options)
        index = values.index(self.value) + step if self.value in values else 0
        self._choose(values[min(max(index, 0), len(values) - 1)])
        return True

    def draw(self, surface: Surface) -> None:
        kit = self.kit
        kit.plate(surface, self.rect, theme.SLAB, theme.EDGE)
        for value, label in self.options.items():
            cell = self.segment(value)
            inner = cell.inflate(-2 * kit.px(3), -2 * kit.px(3))
            ink = DUST if self.enabled else _SPENT[1]
            if value == self.value:
                fill, ink = (theme.HIDE if self.enabled else _SPENT[1]), INK
                kit.plate(surface, inner, fill, radius=5, grained=True)
            elif self.hovered and self.enabled and value == self._pointed:
                kit.plate(surface, inner, faded(CHALK, 0.12), radius=5)
            _label(kit, surface, label, cell, ink, 15)


class Slider(Widget):
    """A scrubber: a whole number from 0 to `maximum`, with a notch at each of the `marks`."""

    def __init__(
        self, kit: Kit, maximum: int, marks: Sequence[int], on_change: Callable[[int], object]
    ) -> None:
        super().__init__(kit)
        self.value = 0
        self.maximum = maximum
        self._marks = marks
        self.dots: Mapping[int, tuple[Colour, float]] = {}
        """Over the track, by value: a colour and a size."""
        self._on_change = on_change

    @property
    def _track(self) -> Rect:
        return self.rect.inflate(-self.kit.px(20), self.kit.px(8) - self.rect.height)

    def position_of(self, value: int) -> Position:
        track = self._track
        return track.x + round(track.width * value / max(1, self.maximum)), track.centery

    def _slide(self, value: int) -> None:
        value = min(max(value, 0), self.maximum)
        if value != self.value:
            self.value = value
            self._on_change(value)

    def press(self, position: Position) -> None:
        self.drag(position)

    def drag(self, position: Position) -> None:
        track = self._track
        self._slide(round((position[0] - track.x) / max(1, track.width) * self.maximum))

    def draw(self, surface: Surface) -> None:
        kit, track = self.kit, self._track
        knob = Rect(0, 0, kit.px(20), kit.px(20)).move_to(center=self.position_of(self.value))
        for mark in self._marks:
            notch = Rect(0, 0, kit.px(2), kit.px(16)).move_to(center=self.position_of(mark))
            surface.fill(DUST, notch)
        for value, (colour, size) in sorted(self.dots.items(), key=lambda dot: dot[1][1]):
            dot = Rect(0, 0, kit.px(size), kit.px(size))
            dot.center = self.position_of(value)[0], track.top - kit.px(10)
            kit.plate(surface, dot, colour, radius=size / 2)
        kit.plate(surface, track, theme.SLAB, theme.EDGE)
        done = Rect(track.topleft, (knob.centerx - track.x, track.height))
        kit.plate(surface, done, theme.RUST)
        fill = CHALK if self.hovered or self.pressed else theme.HIDE
        kit.plate(surface, knob, fill, INK, radius=10)
