"""Real desktops around the in-memory server, driven as a front end drives them."""

from contextlib import contextmanager

import pytest
from twisted.internet.task import Clock

from mesos.client.tokens import MemoryTokens
from mesos.desktop.desktop import Desktop
from mesos.presentation.preferences import MemoryPreferences, Preferences
from mesos.presentation.translator import Translator
from mesos.presentation.words.refusals import explain
from mesos.protocol.errors import Refusal
from tests.support.clients import NoHosting, QuickAdvisor, SwitchedDialer, finish
from tests.support.games import NICKNAMES

text = Translator().text


def texts(messages):
    return [text(message) for message in messages]


def said(presenter):
    return [presenter.translator.text(entry.text) for entry in presenter.log]


@contextmanager
def refused(words):
    """Expects a refusal that a player would read as some words, among others."""
    with pytest.raises(Refusal) as caught:
        yield
    assert words in text(explain(caught.value))


def drawn(view):
    """A view's own actions, by id."""
    return {action.id: action for action in view.actions}


def make_desktop(clock, dialer, *, preferences=None, tokens=None, hosting=None, **options):
    return Desktop(
        clock,
        make_dialer=lambda address, transport: dialer,
        tokens=tokens or MemoryTokens(),
        preferences=preferences or MemoryPreferences(),
        hosting=hosting or NoHosting(),
        advisor=QuickAdvisor(),
        **options,
    )


class _Watcher:
    def __init__(self, look):
        self.changed = self.logged = self.moved = self.alerted = lambda *news: look()


class Club:
    """Hands out presenters. They share a clock of their own, which outlives a server's crash."""

    def __init__(self, world):
        self.world = world
        self.clock = Clock()
        self.desktops = {}
        self.dialers = {}
        self._tokens = {}

    def desktop(self, nickname="", **options):
        """Another with the same nickname has the same token, as a later run would."""
        dialer = SwitchedDialer(self.world)
        options.setdefault("tokens", self._tokens.setdefault(nickname, MemoryTokens()))
        options.setdefault("preferences", MemoryPreferences(Preferences(nickname=nickname)))
        desktop = make_desktop(self.clock, dialer, **options)
        self.desktops[desktop.presenter], self.dialers[desktop.presenter] = desktop, dialer
        return desktop

    def sign_in(self, nickname, **options):
        desktop = self.desktop(nickname, **options)
        self.run(desktop.connect("localhost", "tcp", nickname))
        return desktop.presenter

    def do(self, presenter, id, argument="", version=None, **values):
        values = {name.replace("_", "-"): str(value) for name, value in values.items()}
        self.run(presenter.perform(id, argument, values, version))

    def watch(self, presenter, look):
        """Call `look` at each change, as a front end would draw."""
        presenter.attach(_Watcher(look))

    def settle(self):
        self.world.settle()
        while any(call.getTime() <= self.clock.seconds() for call in self.clock.getDelayedCalls()):
            self.clock.advance(0)
            self.world.settle()

    def run(self, coroutine):
        return finish(coroutine, self.settle)

    def advance(self, seconds, step=0.5):
        for _ in range(round(seconds / step)):
            self.world.advance(step)
            self.clock.advance(step)
            self.settle()

    def drop(self, presenter):
        self.dialers[presenter].link.lose(cleanly=False)
        self.settle()

    def quit(self, presenter):
        self.run(self.desktops.pop(presenter).close())

    def lobby(self, people=2, **fields):
        """The members of a new table, its host first."""
        host, *guests = members = [self.sign_in(name) for name in NICKNAMES[:people]]
        self.do(host, "create", **{"players": max(2, people)} | fields)
        for guest in guests:
            self.do(guest, "join", host.home.code)
        return members

    def match(self, people=2, **fields):
        """The players of a new match, in seat order."""
        members = self.lobby(people, **fields)
        self.do(members[0], "start")
        return sorted(members, key=lambda presenter: presenter.model.match.seat)

    def mover(self, presenters):
        return next((p for p in presenters if p.model.match and p.model.match.legal), None)

    def play(self, presenters, turns=1000):
        """Whole turns of the last legal moves, which take many cards, while one can move."""
        for _ in range(turns):
            if (presenter := self.mover(presenters)) is None:
                return
            while presenter.model.match.legal:
                presenter.client.turn.stage(presenter.model.match.legal[-1])
            self.do(presenter, "confirm")

    def close(self):
        for presenter in list(self.desktops):
            self.quit(presenter)
        assert not self.clock.getDelayedCalls()
