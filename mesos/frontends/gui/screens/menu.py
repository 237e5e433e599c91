"""What the screens around a match have in common."""

from pygame import Surface

from mesos.frontends.gui.keys import ACTION_KEYS
from mesos.frontends.gui.kit import Button, Content, Label, Panel, Widget, theme
from mesos.frontends.gui.kit.widgets.containers import Row, unpacked
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.screens.layouts import Layout, fitted, spare_height
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.actions.model import Action
from mesos.presentation.message import msg
from mesos.presentation.views.screen import Screen as View

_MOST_TOOLS = 4
"""With more, those that have no key go behind a button."""
_TICK = 30


class Menu(Screen):
    """Named widgets, of which `arrange` places some. A place named "…panel" needs no widget."""

    most_spare = 0
    """How much of a tall window's spare height it can use."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.heading = Label(self.kit, "", theme.HEADING, theme.CHALK, "Black")
        self.subheading = Label(self.kit, "", 15, theme.DUST)
        self._back, self._tools = Row(self.kit), Row(self.kit, "right")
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

    @property
    def spare(self) -> int:
        return min(self.most_spare, spare_height(self.kit.window.size, self.kit.scale))

    def arrange(self) -> Layout:
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the widgets up to date with the view."""

    def show_header(self, view: View) -> list[Action]:
        """Fill in the title, the way back and the menu. Return the view's other actions."""
        others = [action for action in view.actions if action is not view.way_back]
        self.heading.content = view.title
        self._back.widgets = self.actions.of([view.way_back] if view.way_back else [])
        tools = in_group(others, "menu")
        crowded = len(tools) > _MOST_TOOLS
        self._more_tools = [action for action in tools if crowded and action.id not in ACTION_KEYS]
        in_sight = self.actions.of([a for a in tools if a not in self._more_tools], quiet=True)
        self._tools.widgets = [*in_sight, self._more_button] if crowded else in_sight
        return [action for action in others if action not in tools]

    def first_focus(self) -> Widget | None:
        usable = [widget for widget in self.group.widgets if widget.usable]
        primary = [widget for widget in usable if getattr(widget, "kind", "") == "primary"]
        return next((each for each in primary + usable if each is not self.shell.chat_field), None)

    def layout(self) -> None:
        self.refresh()
        places = fitted(self.arrange(), self.kit.window.size, self.kit.scale, self.spare)
        if "heading" in places and not self.subheading.content:
            places["heading"] = places["heading"].union(places.pop("subheading"))
        for name, rect in places.items():
            if name.endswith("panel") and name not in self.parts:
                self.parts[name] = Panel(self.kit)
            self.parts[name].rect = rect
        self.group.widgets = unpacked(self.parts[name] for name in places)
        if self.group.focused is None:
            self.group.focus(self.first_focus())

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
