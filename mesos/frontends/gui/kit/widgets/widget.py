"""What every widget has in common."""

from collections.abc import Callable, Sequence
from typing import ClassVar

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.text.content import Content
from mesos.frontends.gui.kit.text.paragraphs import Align

Position = tuple[int, int]

ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
ACTIVATE_KEYS = (*ENTER_KEYS, pygame.K_SPACE)


class Widget:
    """A `Group` tells it of the pointer and keys. Changing any attribute marks it `dirty`."""

    draws_own_focus: ClassVar[bool] = False

    def __init__(self, kit: Kit, *, tip: Content = "") -> None:
        self.kit = kit
        self.tip = tip
        self.rect = Rect(0, 0, 0, 0)
        self.visible = True
        self.enabled = True
        self.hovered = False
        self.pressed = False
        self.focused = False
        self.dirty = True

    def __setattr__(self, name: str, value: object) -> None:
        # A property is left to the attributes that its setter changes.
        is_state = name != "dirty" and not isinstance(getattr(type(self), name, None), property)
        if is_state and getattr(self, name, None) != value:
            super().__setattr__("dirty", True)
        super().__setattr__(name, value)

    @property
    def usable(self) -> bool:
        return self.visible and self.enabled

    @property
    def tip_anchor(self) -> Rect:
        """What its tooltip goes beside."""
        return self.rect

    def natural_width(self, height: int) -> int:
        """The width that it would like at this height."""
        return 5 * height

    def draw(self, surface: Surface) -> None:
        """Draw inside `rect`."""

    def point(self, position: Position) -> None:
        """The pointer moved over it."""

    def press(self, position: Position) -> None:
        """The left button went down on it."""

    def drag(self, position: Position) -> None:
        """The pointer moved, anywhere, with the button still down."""

    def click(self, position: Position) -> None:
        """The button went down and came up on it."""

    def blur(self) -> None:
        """The keyboard's focus left it."""

    def wheel(self, notches: float) -> bool:
        """Return whether the wheel, turned up by `notches`, was of use."""
        return False

    def key(self, event: Event) -> bool:
        """Return whether a key or text event was of use. Arrows that are not move the focus."""
        return False


def line_up(widgets: Sequence[Widget], rect: Rect, gap: int, align: Align = "left") -> None:
    """Put widgets side by side at their natural widths, or narrower if they would not fit."""
    widths = [widget.natural_width(rect.height) for widget in widgets]
    room = rect.width - gap * (len(widgets) - 1)
    squeeze = min(1, room / max(1, sum(widths)))
    spare = room - sum(widths) * squeeze
    left = rect.x + {"left": 0, "centre": spare / 2, "right": spare}[align]
    for widget, width in zip(widgets, widths, strict=True):
        widget.rect = Rect(round(left), rect.y, int(width * squeeze), rect.height)
        left += width * squeeze + gap


def pressed_key(event: Event) -> int | None:
    return int(event.key) if event.type == pygame.KEYDOWN else None


class Hotspot(Widget):
    """Makes something that a screen draws itself, such as a card, clickable and focusable."""

    def __init__(self, kit: Kit, on_click: Callable[[], object], *, tip: Content = "") -> None:
        super().__init__(kit, tip=tip)
        self._on_click = on_click

    def click(self, position: Position) -> None:
        self._on_click()

    def key(self, event: Event) -> bool:
        if pressed_key(event) not in ACTIVATE_KEYS:
            return False
        self._on_click()
        return True
