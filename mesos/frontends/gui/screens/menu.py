"""What the screens around a match have in common."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from mesos.frontends.gui.app import App, Page
from mesos.frontends.gui.kit import Button, Content, Kit, Label, Panel, Style, Widget, theme
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.screens.layouts import Layout, columns, fitted
from mesos.protocol.values import LEVELS
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS

PLAYER_COUNTS = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
LEVEL_NAMES = {level: level.title() for level in LEVELS}

_TOOLS: dict[Page, tuple[str, str]] = {
    "online": ("Online", "people"),
    "rankings": ("Rankings", "ranking"),
    "guide": ("How to play", "help"),
    "settings": ("Settings", "settings"),
}


class Menu(Screen):
    """Named widgets, of which `arrange` places some. A place named "…panel" needs no widget."""

    def __init__(self, app: App, heading: str = "") -> None:
        super().__init__(app)
        self.heading = Label(self.kit, heading, theme.HEADING, theme.CHALK, "Black")
        self.subheading = Label(self.kit, "", 15, theme.DUST)
        self.back = Button(self.kit, "Back", self.leave, icon="back")
        self.parts: dict[str, Widget] = {
            "heading": self.heading,
            "subheading": self.subheading,
            "back": self.back,
        }
        for page, (label, icon) in _TOOLS.items():
            opener = partial(app.open, page)
            self.parts[page] = Button(self.kit, label, opener, kind="quiet", icon=icon)

    def arrange(self) -> Layout:
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the widgets up to date with the model."""

    def first_focus(self) -> Widget:
        return self.back

    def leave(self) -> None:
        self.app.back()

    def layout(self) -> None:
        self.refresh()
        places = fitted(self.arrange(), self.kit.window.size)
        if "heading" in places and not self.subheading.content:
            places["heading"] = places["heading"].union(places.pop("subheading"))
        for name, rect in places.items():
            if name.endswith("panel") and name not in self.parts:
                self.parts[name] = Panel(self.kit)
            self.parts[name].rect = rect
        self.group.widgets = [self.parts[name] for name in places]
        if self.group.focused is None:
            self.group.focus(self.first_focus())

    def handle(self, event: pygame.Event) -> bool:
        used = self.group.handle(event)
        if not used and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.leave()
            return True
        return used

    def draw(self, surface: Surface) -> None:
        self.layout()
        super().draw(surface)

    def section(self, content: Content) -> Label:
        return Label(self.kit, content, theme.LARGE, theme.OCHRE, "Bold")

    def note(self, content: Content = "") -> Label:
        return Label(self.kit, content, 15, theme.DUST)

    def copy(self, text: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            self.app.toast("The clipboard cannot be used here.", "warning")
        else:
            self.app.toast(f"Copied: {text}", "good")


class Columns(StaticWidget):
    """The headings over a `ListView`, which also lines up that list's rows."""

    def __init__(self, kit: Kit, headings: Sequence[str], shares: Sequence[float]) -> None:
        super().__init__(kit)
        self.headings = headings
        self.shares = shares

    def draw_row(
        self, surface: Surface, cells: Sequence[Content], rect: Rect, style: Style | None = None
    ) -> None:
        for cell, place in zip(cells, columns(rect, self.shares, self.kit.px(12)), strict=True):
            self.kit.text.draw(surface, cell, style or self.kit.style(), place)

    def draw(self, surface: Surface) -> None:
        px = self.kit.px
        row = Rect(self.rect.x + px(10), self.rect.y, self.rect.width - px(32), self.rect.height)
        if self.headings:
            self.draw_row(surface, self.headings, row, self.kit.style(14, theme.DUST, "Bold"))
        surface.fill(theme.EDGE, (self.rect.bottomleft, (self.rect.width - px(12), px(1))))


def ignore(value: object) -> None:
    """For a control whose value is read when it is needed."""
