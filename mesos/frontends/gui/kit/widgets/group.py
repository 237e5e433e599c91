"""Hands events to widgets, and keeps track of which is pointed at and which has the keyboard."""

from collections.abc import Iterable

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit.kit import Kit
from mesos.frontends.gui.kit.widgets.notices import draw_tooltip
from mesos.frontends.gui.kit.widgets.widget import Position, Widget, pressed_key

_DIRECTIONS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}


class Group:
    """Widgets in Tab order. Where they overlap, the later is on top."""

    def __init__(self, kit: Kit, widgets: Iterable[Widget] = ()) -> None:
        self.kit = kit
        self.focused: Widget | None = None
        self.hovered: Widget | None = None
        self.by_keyboard = False
        self.tip_room: Rect | None = None
        """Where tooltips must stay, if not just anywhere in the window."""
        self._just_clicked = False
        self._held: Widget | None = None
        self._pointer: Position | None = None
        self._widgets = list(widgets)
        self._dirty = True

    @property
    def widgets(self) -> list[Widget]:
        return self._widgets

    @widgets.setter
    def widgets(self, widgets: Iterable[Widget]) -> None:
        before, self._widgets = self._widgets, list(widgets)
        self._dirty |= before != self._widgets
        self._let_go()

    @property
    def dirty(self) -> bool:
        """Whether anything has changed since the last `draw`."""
        return self._dirty or any(widget.dirty for widget in self._widgets)

    @property
    def attended(self) -> Widget | None:
        """The focus if the player last used keys, or else what they point at."""
        return self.focused if self.by_keyboard else self.hovered

    @property
    def explained(self) -> Widget | None:
        """Whose tooltip is due. A pointer left where it clicked must not hide what comes next."""
        return None if self._just_clicked and not self.by_keyboard else self.attended

    def focus(self, widget: Widget | None) -> None:
        if self.focused and self.focused is not widget:
            self.focused.blur()
        self.focused = self._pass("focused", self.focused, widget)

    def handle(self, event: Event) -> bool:
        """Return whether a widget used the event. If not, it is the screen's."""
        self._let_go()
        match event.type:
            case pygame.MOUSEMOTION:
                self._use_keyboard(False)
                if self._just_clicked and not self._held:
                    self._just_clicked, self._dirty = False, True
                self._point(event.pos)
                if self._held:
                    self._held.drag(event.pos)
            case pygame.WINDOWLEAVE:
                self._point(None)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return self._press(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return self._release(event.pos)
            case pygame.MOUSEWHEEL:
                notches = getattr(event, "precise_y", event.y)
                return self.hovered is not None and self.hovered.wheel(notches)
            case pygame.KEYDOWN | pygame.TEXTINPUT | pygame.TEXTEDITING:
                return self._key(event)
        return False

    def draw(self, surface: Surface, *, tooltip: bool = True) -> None:
        self._let_go()
        for widget in self._widgets:
            if widget.visible:
                widget.draw(surface)
            widget.dirty = False
        if self.by_keyboard and self.focused and not self.focused.draws_own_focus:
            self.kit.ring(surface, self.focused.rect)
        self._dirty = False
        if tooltip and (subject := self.explained) and subject.tip:
            draw_tooltip(self.kit, surface, subject.tip, subject.tip_anchor, self.tip_room)

    def _pass(self, state: str, old: Widget | None, new: Widget | None) -> Widget | None:
        if old is not new:
            for widget, value in ((old, False), (new, True)):
                if widget:
                    setattr(widget, state, value)
        return new

    def _let_go(self) -> None:
        """Forget widgets that were removed, hidden or disabled, and notice those that moved."""
        if self.focused and not (self.focused in self._widgets and self.focused.usable):
            self.focus(None)
        if self._held and not (self._held in self._widgets and self._held.usable):
            self._held = self._pass("pressed", self._held, None)
        self._point(self._pointer)

    def _use_keyboard(self, by_keyboard: bool) -> None:
        self._dirty |= by_keyboard != self.by_keyboard
        self.by_keyboard = by_keyboard

    def _point(self, position: Position | None) -> None:
        self._pointer = position
        shown = (widget for widget in reversed(self._widgets) if widget.visible)
        under = next((w for w in shown if position and w.rect.collidepoint(position)), None)
        self.hovered = self._pass("hovered", self.hovered, under)
        if under and position:
            under.point(position)

    def _press(self, position: Position) -> bool:
        self._use_keyboard(False)
        self._point(position)
        self._just_clicked = True
        target = self.hovered if self.hovered and self.hovered.enabled else None
        self.focus(target)
        self._held = self._pass("pressed", self._held, target)
        used = self.hovered is not None
        if target:
            target.press(position)
        return used

    def _release(self, position: Position) -> bool:
        held, self._held = self._held, self._pass("pressed", self._held, None)
        if held and held.rect.collidepoint(position):
            held.click(position)
        return held is not None

    def _key(self, event: Event) -> bool:
        key = pressed_key(event)
        if self.focused and self.focused.key(event):
            self._use_keyboard(True)
            return True
        usable = [widget for widget in self._widgets if widget.usable]
        if not usable or (key != pygame.K_TAB and key not in _DIRECTIONS):
            return False
        self._use_keyboard(True)
        backward = key == pygame.K_TAB and getattr(event, "mod", 0) & pygame.KMOD_SHIFT
        if self.focused is None:
            self.focus(usable[-1 if backward else 0])
        elif key in _DIRECTIONS:
            self.focus(_nearest(self.focused, usable, _DIRECTIONS[key]))
        else:
            self.focus(usable[(usable.index(self.focused) + (-1 if backward else 1)) % len(usable)])
        return True


def _nearest(start: Widget, widgets: list[Widget], direction: tuple[int, int]) -> Widget:
    """The next widget that way, preferring those in line. At the edge the focus stays."""

    def extents(rect: Rect) -> tuple[list[int], tuple[int, int]]:
        across, down = (rect.left, rect.right), (rect.top, rect.bottom)
        along, aside = (across, down) if direction[0] else (down, across)
        return sorted(edge * sum(direction) for edge in along), aside

    (near, far), (low, high) = extents(start.rect)
    costs = {}
    for widget in widgets:
        (other_near, other_far), (other_low, other_high) = extents(widget.rect)
        if other_near >= (near + far) / 2 and other_far > far:
            gap_aside = max(0, other_low - high + 1, low - other_high + 1)
            off_centre = abs(other_low + other_high - low - high)
            out_of_row = bool(direction[0] and gap_aside)
            costs[widget] = (out_of_row, other_near - far + 2 * gap_aside, off_centre)
    return min(costs, key=costs.__getitem__, default=start)
