"""What the screens around a match have in common."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from mesos.frontends.gui.kit import Button, Content, Kit, Label, Panel, Style, Widget, theme
from mesos.frontends.gui.kit.widgets.containers import Row, unpacked
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.screens.layouts import Layout, columns, fitted
from mesos.frontends.gui.shell.action_widgets import ActionWidgets, in_group
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.actions.model import Action
from mesos.presentation.message import msg
from mesos.presentation.views.screen import Screen as View

_WAYS_BACK = ("back", "tables", "leave", "disconnect")
"""The first of these that a screen has is in its top left corner, and is what Escape does."""
_KEYS = {"guide": "F1", "settings": "F2", "ranking": "F3", "next": "F4"}
_MOST_TOOLS = 4
"""With more, those that have no key go behind a button."""
_TICK = 30


class Menu(Screen):
    """Named widgets, of which `arrange` places some. A place named "…panel" needs no widget."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.actions = ActionWidgets(shell, _KEYS)
        self.heading = Label(self.kit, "", theme.HEADING, theme.CHALK, "Black")
        self.subheading = Label(self.kit, "", 15, theme.DUST)
        self._back, self._tools = Row(self.kit), Row(self.kit, "right")
        self._way_back: Action | None = None
        self._more_tools: list[Action] = []
        self._more_button = Button(
            self.kit, msg("More", context="menu"), self._open_more, kind="quiet", icon="plus"
        )
        self._ticked = 0.0
        self.parts: dict[str, Widget] = {
            "heading": self.heading,
            "subheading": self.subheading,
            "back": self._back,
            "tools": self._tools,
        }

    def arrange(self) -> Layout:
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the widgets up to date with the view."""

    def show_header(self, view: View) -> list[Action]:
        """Fill in the title, the way back and the menu. Return the view's other actions."""
        by_id = {action.id: action for action in view.actions}
        self._way_back = next((by_id[id] for id in _WAYS_BACK if id in by_id), None)
        others = [action for action in view.actions if action is not self._way_back]
        self.heading.content = view.title
        self._back.widgets = self.actions.of(filter(None, [self._way_back]))
        tools = in_group(others, "menu")
        crowded = len(tools) > _MOST_TOOLS
        self._more_tools = [action for action in tools if crowded and action.id not in _KEYS]
        in_sight = self.actions.of(
            (each for each in tools if each not in self._more_tools), quiet=True
        )
        self._tools.widgets = [*in_sight, self._more_button] if crowded else in_sight
        return [action for action in others if action not in tools]

    def first_focus(self) -> Widget | None:
        usable = [widget for widget in self.group.widgets if widget.usable]
        primary = [widget for widget in usable if getattr(widget, "kind", "") == "primary"]
        return next((each for each in primary + usable if each is not self.shell.chat_field), None)

    def leave(self) -> None:
        if self._way_back:
            self.shell.choose(self._way_back)

    def layout(self) -> None:
        self.refresh()
        places = fitted(self.arrange(), self.kit.window.size, self.kit.scale)
        if "heading" in places and not self.subheading.content:
            places["heading"] = places["heading"].union(places.pop("subheading"))
        for name, rect in places.items():
            if name.endswith("panel") and name not in self.parts:
                self.parts[name] = Panel(self.kit)
            self.parts[name].rect = rect
        self.group.widgets = unpacked(self.parts[name] for name in places)
        if self.group.focused is None:
            self.group.focus(self.first_focus())

    def handle(self, event: pygame.Event) -> bool:
        if self.group.handle(event):
            return True
        if pressed_key(event) != pygame.K_ESCAPE:
            return False
        if self.group.focused is self.shell.chat_field:
            self.group.focus(self.first_focus())
        else:
            self.leave()
        return True

    def tick(self, now: float) -> bool:
        """Words such as "2 minutes ago" grow old."""
        if now - self._ticked >= _TICK:
            self._ticked = now
            self.layout()
        return False

    def draw(self, surface: Surface) -> None:
        self.layout()
        super().draw(surface)

    def _open_more(self) -> None:
        self.shell.open_menu(msg("More", context="menu"), self._more_tools)

    def section(self, content: Content) -> Label:
        return Label(self.kit, content, theme.LARGE, theme.OCHRE, "Bold")

    def note(self, content: Content = "") -> Label:
        return Label(self.kit, content, 15, theme.DUST)


class Columns(StaticWidget):
    """The headings over a `ListView`, which also lines up that list's rows."""

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.headings: Sequence[Content] = ()
        self._shares: Sequence[float] = ()

    def fit(self, headings: Sequence[Content], rows: Sequence[Sequence[Content]]) -> None:
        """Give each column a share of the width by its longest cell."""
        style, gap = self.kit.style(), self.kit.px(30)
        self.headings = headings
        self._shares = [
            gap + max(self.kit.text.width(cell, style) for cell in column)
            for column in zip(headings, *rows, strict=True)
        ]

    def draw_row(
        self, surface: Surface, cells: Sequence[Content], rect: Rect, style: Style
    ) -> None:
        for cell, place in zip(cells, columns(rect, self._shares, self.kit.px(12)), strict=True):
            self.kit.text.draw(surface, cell, style, place)

    def draw(self, surface: Surface) -> None:
        px = self.kit.px
        row = Rect(self.rect.x + px(10), self.rect.y, self.rect.width - px(32), self.rect.height)
        if self.headings:
            self.draw_row(surface, self.headings, row, self.kit.style(14, theme.DUST, "Bold"))
            surface.fill(theme.EDGE, (self.rect.bottomleft, (self.rect.width - px(12), px(1))))
