"""The real window, shell and client against a `World`, worked by posted mouse and key events."""

from random import Random

import pygame
from pygame import Event, Rect
from twisted.internet.defer import Deferred, succeed
from twisted.internet.task import Clock
from zope.interface import implementer

from mesos.bots.workers.bot_pool import BotPool
from mesos.client.client import Client
from mesos.client.interfaces import IAdvisor, IHosting, LocalServer
from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.tokens import Tokens
from mesos.frontends.gui.kit import Choice, Widget
from mesos.frontends.gui.screen_factory import ScreenFactory
from mesos.frontends.gui.window import RESIZE_PAUSE, Window
from tests.support.world import MemoryDialer

INVITATION = ("Friends join at 192.0.2.7.", "The server stops when you leave.")


@implementer(IHosting)
class WorldHosting:
    def __init__(self, dialer):
        self._dialer = dialer
        self._private = False
        self.unfinished = None

    def practice(self, transport, nickname, resume):
        self._private = True
        return succeed(LocalServer(self._dialer))

    def host(self, transport):
        return succeed(LocalServer(self._dialer, INVITATION))

    def unfinished_practice(self):
        return self.unfinished and self.unfinished[0]

    def mark_practice(self, unfinished):
        if self._private:
            self.unfinished = unfinished

    def stop(self):
        self._private = False
        return succeed(None)


@implementer(IAdvisor)
class QuickAdvisor:
    def __init__(self, clock):
        pool = BotPool(clock, Random(0), workers=0)
        self.hint, self.review = pool.hint, pool.review

    def stop(self):
        return succeed(None)


class Gestures:
    """A player's hands. Events go through SDL's queue; `settle` lets their effects happen."""

    def __init__(self, window):
        self.window = window
        self.app = window.app
        self.client = window.app.client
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
        return [toast.text for toast in self.app.overlays.toasts]

    @property
    def widgets(self):
        """Those that can be seen and reached."""
        group = self.app.dialog or self.screen.group
        return [w for w in (*group.widgets, *self.app.overlays.group.widgets) if w.visible]

    def find(self, label):
        """The place of the one widget, or segment of a choice, with this label or tip."""
        found = [w.rect for w in self.widgets if label in (getattr(w, "label", None), w.tip)]
        for choice in (w for w in self.widgets if isinstance(w, Choice)):
            found += [choice.segment(v) for v, text in choice.options.items() if text == label]
        assert len(found) == 1, (label, [getattr(w, "label", w) for w in self.widgets])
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
        client = Client(
            self.clock,
            make_dialer=lambda address, transport: self.dialer,
            tokens=Tokens(),
            preferences=PreferenceFile(),
            hosting=self.hosting,
            advisor=QuickAdvisor(self.clock),
        )
        super().__init__(Window(self.clock, client, ScreenFactory(), size))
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
        """The result of one of the client's coroutines."""
        results = []
        Deferred.fromCoroutine(action).addBoth(results.append)
        self.settle()
        [result] = results
        if hasattr(result, "raiseException"):
            result.raiseException()
        return result

    def sign_in(self, nickname="Ada"):
        self.run(self.client.connect("localhost", "tcp", nickname))

    def practise(self, players=2, nickname="Ada"):
        self.app.play_solo(self.client.practice.start(nickname, players, "easy"))
        self.settle()

    def resize(self, size):
        self.window.native.size = size
        self.settle()
        self.advance(RESIZE_PAUSE + 0.01)

    def close(self):
        if not self.app.finished.called:
            self.app.finished.callback(None)
        self.client.attempt(self.client.close())
        self.world.settle()
