"""The real window, shell and client against a `World`, worked by posted mouse and key events."""

from random import Random
from unittest.mock import patch

import pygame
from pygame import Event, Rect
from twisted.internet.defer import Deferred, succeed
from twisted.internet.task import Clock

from mesos.desktop.interfaces import LocalServer
from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.tokens import Tokens
from mesos.frontends.gui.kit import Choice, Icon, Widget
from mesos.frontends.gui.kit.text.content import worded
from mesos.frontends.gui.window import RESIZE_PAUSE, Window
from mesos.hosting.reach import Reach
from mesos.presentation.translator import Translator
from tests.support.clients import NoHosting, finish
from tests.support.presenters import make_desktop
from tests.support.world import MemoryDialer

SITE = "http://192.0.2.7:7470"


def english(content):
    """The words of anything that the window draws, without its icons."""
    parts = worded(Translator(), content, on_dark=True)
    return "".join(part.text for part in parts if not isinstance(part, Icon)).strip()


class WorldHosting(NoHosting):
    def __init__(self, dialer):
        self._dialer = dialer
        self._private = False
        self.unfinished = None

    def practice(self, transport, nickname, resume, **options):
        self._private = True
        return succeed(LocalServer(self._dialer))

    def host(self, transport):
        self.reach = Reach(url=SITE, addresses=("192.0.2.7",))
        return succeed(LocalServer(self._dialer))

    def unfinished_practice(self):
        return self.unfinished and self.unfinished[0]

    def mark_practice(self, unfinished):
        if self._private:
            self.unfinished = unfinished

    def stop(self):
        self._private, self.reach = False, None
        return succeed(None)


class Gestures:
    """A player's hands. Events go through SDL's queue; `settle` lets their effects happen."""

    def __init__(self, window):
        self.window = window
        self.app = window.app
        self.shell = self.app.shell
        self.desktop = self.app.desktop
        self.presenter = self.app.presenter
        self.client = self.presenter.client
        self.model = self.client.model

    def settle(self):
        self.window.step()

    @property
    def screen(self):
        return self.app.screen

    @property
    def surface(self):
        return self.window.native.get_surface()

    @property
    def toasts(self):
        return [english(toast.text) for toast in self.shell.toasts.shown]

    @property
    def widgets(self):
        """Those that can be seen and reached."""
        group = self.shell.dialog or self.screen.group
        return [w for w in (*group.widgets, *self.app.banner.group.widgets) if w.visible]

    @property
    def labels(self):
        """Of the buttons, in English whatever the language."""
        return [english(w.label or w.tip) for w in self.widgets if hasattr(w, "label")]

    def frames_during(self, seconds):
        """How many are drawn."""
        with patch.object(self.app, "draw", wraps=self.app.draw) as draw:
            self.advance(seconds)
        return draw.call_count

    def pixels(self, rect):
        return pygame.image.tobytes(self.surface.subsurface(rect), "RGB")

    def find(self, label):
        """The place of the one button, or segment of a choice, with this English label or tip."""
        found = [
            w.rect
            for w in self.widgets
            if hasattr(w, "label") and english(w.label or w.tip) == label
        ]
        for choice in (w for w in self.widgets if isinstance(w, Choice)):
            found += [
                choice.segment(v) for v, text in choice.options.items() if english(text) == label
            ]
        assert len(found) == 1, (label, self.labels)
        return found[0]

    def post(self, *events):
        for event in events:
            pygame.event.post(event)
        self.settle()

    def hover(self, target):
        self.post(Event(pygame.MOUSEMOTION, pos=self._point(target)))

    def click(self, target, button=pygame.BUTTON_LEFT):
        """`target` is a label, a widget, a rectangle or a point."""
        pos = self._point(target)
        presses = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        clicks = [Event(kind, pos=pos, button=button) for kind in presses]
        self.post(Event(pygame.MOUSEMOTION, pos=pos), *clicks)

    def press(self, *keys, mod=0):
        for key in keys:
            self.post(*(Event(k, key=key, mod=mod) for k in (pygame.KEYDOWN, pygame.KEYUP)))

    def type(self, text):
        self.post(Event(pygame.TEXTINPUT, text=text))

    def _point(self, target):
        if isinstance(target, str):
            target = self.find(target)
        if isinstance(target, Widget):
            target = target.rect
        return target.center if isinstance(target, Rect) else target


class Driver(Gestures):
    """SDL has one queue of events, so only one of these may be open at a time."""

    def __init__(self, world, size=(1280, 720)):
        self.world = world
        self.clock = Clock()
        self.dialer = MemoryDialer(world)
        self.hosting = WorldHosting(self.dialer)
        desktop = make_desktop(
            self.clock,
            self.dialer,
            tokens=Tokens(),
            preferences=PreferenceFile(),
            hosting=self.hosting,
        )
        desktop.presenter.reviews_unasked = True
        super().__init__(Window(self.clock, desktop, size))
        self.running = Deferred.fromCoroutine(self.window.run(begin=lambda app: None))
        self.settle()

    def settle(self):
        """As over a real link, a frame is drawn before the server's answer, and one after it."""
        self._step()
        self.world.settle()
        self._step()

    def _step(self):
        if not self.app.finished.called:
            self.window.step()

    def advance(self, seconds):
        """On the client's clock and the server's, drawing about once a second."""
        while seconds > 0:
            self.clock.advance(min(1, seconds))
            self.world.advance(min(1, seconds))
            seconds -= 1
        self.settle()

    def run(self, action):
        """The result of a coroutine."""
        return finish(action, self.settle)

    def do(self, id, argument="", **values):
        """An action, without the clicks that lead to it."""
        self.run(self.presenter.perform(id, argument, {name: str(values[name]) for name in values}))

    def display(self, **changes):
        self.presenter.change_display(**changes)

    def sign_in(self, nickname="Ada"):
        self.run(self.desktop.connect("localhost", "tcp", nickname))

    def practise(self, players=2, nickname="Ada"):
        self.run(self.desktop.deal(nickname, players, "easy"))

    def meet(self, **settings):
        """Start a match against a person, who is returned."""
        self.display(animation="off", prompts=False)
        self.sign_in()
        self.do("create", players=2, **settings)
        rival = self.world.sign_in("Bo")
        rival.ask("JOIN_LOBBY", lobby=self.model.lobby.lobby)
        self.do("start")
        return rival

    def play_until(self, wanted, rivals=()):
        """At random and without drawing, which is quicker."""
        match, random, turn = self.model.match, Random(0), self.client.turn
        while not wanted(match):
            if mover := next((rival for rival in rivals if rival.to_move), None):
                mover.move()
            elif match.legal:
                turn.stage(random.choice(match.legal))
            else:
                finish(turn.confirm(), self.world.settle)
        self.settle()

    def resize(self, size):
        self.window.native.size = size
        self.settle()
        self.advance(RESIZE_PAUSE + 0.01)

    def close(self):
        if not self.app.finished.called:
            self.app.finished.callback(None)
        self.presenter.attempt(self.desktop.close())
        self.world.settle()
