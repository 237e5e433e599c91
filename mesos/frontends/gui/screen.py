"""What the app asks of a screen."""

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import Group
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.shell.action_widgets import ActionWidgets
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.interfaces import Alert, Topic
from mesos.presentation.message import Message
from mesos.rules import Event as GameEvent
from mesos.rules import Position

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


class Screen:
    """Fills the window. It hears from the presenter even while another screen covers it.

    It is drawn again after any news, when `group` is dirty, when `tick` says so, and after
    `shell.redraw()`. At no other time.
    """

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.kit = shell.kit
        self.presenter = shell.presenter
        self.group = Group(shell.kit)
        self.actions = ActionWidgets(shell)

    @property
    def caption(self) -> Message:
        """For the window's title."""
        return self.presenter.screen.title

    @property
    def lingering(self) -> bool:
        """Whether it has something to finish showing before the results replace it."""
        return False

    @property
    def typing(self) -> bool:
        """Whether the chat has the keyboard."""
        return self.group.focused is self.shell.chat_field

    @property
    def banner_place(self) -> Rect:
        px = self.kit.px
        return Rect(0, px(10), px(740), px(58)).move_to(left=self.kit.window.centerx - px(126))

    @property
    def toast_room(self) -> Rect:
        px = self.kit.px
        return Rect(0, 0, px(780), 0).move_to(midbottom=self.kit.window.midbottom).move(0, -px(92))

    def layout(self) -> None:
        """Fit `kit.window`. Called on coming to the top, on a resize and for a new language."""

    def handle(self, event: Event) -> bool:
        """Return whether the event was of use. If not, it may be a shortcut of the app's."""
        if self.group.handle(event):
            return True
        key, field = pressed_key(event), self.shell.chat_field
        if key is None or getattr(event, "mod", 0) & _COMMAND:
            return False
        if key == pygame.K_ESCAPE and self.typing:
            self.group.focus(None)
        elif key == pygame.K_t and field in self.group.widgets:
            self.group.focus(field)
        else:
            return self.shortcut(key)
        return True

    def shortcut(self, key: int) -> bool:
        """For a key that no widget has used. Return whether it meant anything."""
        way_back = self.presenter.screen.way_back if key == pygame.K_ESCAPE else None
        if way_back:
            self.shell.choose(way_back)
        return way_back is not None

    def tick(self, now: float) -> bool:
        """Called 30 to 60 times a second while on top. Return whether time changed the picture."""
        return False

    def draw(self, surface: Surface) -> None:
        """Cover the whole surface, and call `group.draw`."""
        self.kit.background(surface)
        self.group.draw(surface)

    def draw_over_dialog(self, surface: Surface) -> None:
        """Whatever must stay in sight while a dialog is open."""

    def changed(self, topic: Topic) -> None:
        pass

    def notice(self, text: Message) -> None:
        """News of the table or the server, while this screen is on top."""
        self.shell.toast(text)

    def moved(self, before: Position, after: Position, events: list[GameEvent]) -> None:
        pass

    def alerted(self, alert: Alert) -> None:
        pass
