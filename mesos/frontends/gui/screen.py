"""What the shell asks of a screen."""

from typing import TYPE_CHECKING

from pygame import Event, Surface
from zope.interface import implementer

from mesos.client.interfaces import Alert, IClientView, Topic
from mesos.frontends.gui.kit import Group
from mesos.presentation.words.events import Entry
from mesos.rules import Event as GameEvent
from mesos.rules import Position

if TYPE_CHECKING:
    from mesos.frontends.gui.app import App


@implementer(IClientView)
class Screen:
    """Fills the window. It hears of the model, even while another screen covers it.

    It is drawn again after any news of the model, when `group` is dirty, when `tick` says so,
    and after `app.redraw()`. At no other time.
    """

    def __init__(self, app: "App") -> None:
        self.app = app
        self.kit = app.kit
        self.client = app.client
        self.model = app.client.model
        self.group = Group(app.kit)

    def layout(self) -> None:
        """Fit `kit.window`. Called before the first event, on a resize and on being uncovered."""

    def handle(self, event: Event) -> bool:
        """Return whether the event was of use. If not, it may be a shortcut of the shell's."""
        return self.group.handle(event)

    def tick(self, now: float) -> bool:
        """Called 30 to 60 times a second while on top. Return whether time changed the picture."""
        return False

    def draw(self, surface: Surface) -> None:
        """Cover the whole surface, and call `group.draw`."""
        self.kit.background(surface)
        self.group.draw(surface)

    def close(self) -> None:
        """It will not be shown again."""

    def changed(self, topic: Topic) -> None:
        pass

    def logged(self, entry: Entry) -> None:
        pass

    def moved(self, before: Position, after: Position, events: list[GameEvent]) -> None:
        pass

    def alerted(self, alert: Alert) -> None:
        pass
