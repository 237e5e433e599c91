"""Real clients around the in-memory server. Each has its own clock, which outlives a crash."""

from random import Random

from twisted.internet.defer import Deferred, fail
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from mesos.bots.workers.bot_pool import BotPool
from mesos.client.client import Client
from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.tokens import Tokens
from mesos.protocol.values import TableSettings
from tests.support.games import NICKNAMES
from tests.support.world import MemoryDialer


class SwitchedDialer(MemoryDialer):
    """Fails with `error` while that is set."""

    error = None
    dials = 0

    def dial(self, receiver):
        self.dials += 1
        return fail(self.error) if self.error else super().dial(receiver)


class NoHosting:
    reach = None

    def mark_practice(self, unfinished):
        pass

    def unfinished_practice(self):
        return None

    async def stop(self):
        pass


class QuickAdvisor(BotPool):
    """Never started, so it answers at once."""

    async def stop(self):
        pass


def make_client(clock, dialer):
    return Client(
        clock,
        make_dialer=lambda address, transport: dialer,
        tokens=Tokens(),
        preferences=PreferenceFile(),
        hosting=NoHosting(),
        advisor=QuickAdvisor(clock, Random(0)),
    )


def finish(coroutine, settle):
    """The result of an action, once `settle` has let it through."""
    outcomes = []
    Deferred.fromCoroutine(coroutine).addBoth(outcomes.append)
    settle()
    [outcome] = outcomes
    if isinstance(outcome, Failure):
        outcome.raiseException()
    return outcome


def said(client):
    return [entry.text for entry in client.model.log]


class Rig:
    def __init__(self, world):
        self.world = world
        self.clock = Clock()
        self.dialers = {}

    def client(self):
        dialer = SwitchedDialer(self.world)
        client = make_client(self.clock, dialer)
        self.dialers[client] = dialer
        return client

    def sign_in(self, nickname):
        client = self.client()
        self.run(client.connect("localhost", "tcp", nickname))
        return client

    def settle(self):
        self.world.settle()
        while any(call.getTime() <= self.clock.seconds() for call in self.clock.getDelayedCalls()):
            self.clock.advance(0)
            self.world.settle()

    def run(self, coroutine):
        return finish(coroutine, self.settle)

    def advance(self, seconds):
        for _ in range(round(seconds * 2)):
            self.world.advance(0.5)
            self.clock.advance(0.5)
            self.settle()

    def drop(self, client):
        self.dialers[client].link.lose(cleanly=False)
        self.settle()

    def match(self, players=2, **settings):
        """The clients of a new match, in seat order."""
        host, *guests = clients = [self.sign_in(name) for name in NICKNAMES[:players]]
        self.run(host.create(TableSettings(players=players, **settings)))
        for guest in guests:
            self.run(guest.join(host.model.lobby.lobby))
        self.run(host.start())
        return sorted(clients, key=lambda client: client.model.match.seat)

    def mover(self, clients):
        return next((client for client in clients if client.model.match.legal), None)

    def play(self, clients, turns=1000):
        """Whole turns of the last legal moves, which take many cards, while one can move."""
        for _ in range(turns):
            if (client := self.mover(clients)) is None:
                return
            while client.model.match.legal:
                client.turn.stage(client.model.match.legal[-1])
            self.run(client.turn.confirm())

    def close(self):
        for client in self.dialers:
            self.run(client.close())
        assert not self.clock.getDelayedCalls()
