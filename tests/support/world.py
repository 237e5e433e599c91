"""The real server and store in memory: a fake clock, no sockets, and nothing until `settle`."""

from random import Random

import orjson
from twisted.internet.defer import Deferred, succeed
from twisted.internet.task import Clock
from zope.interface import implementer

from mesos.protocol.interfaces import IDialer, IListener, IServerProxy
from mesos.protocol.link_faults import LinkFault
from mesos.rules import legal_moves
from mesos.server.config import Config
from mesos.server.interfaces import IMoveChooser
from mesos.server.server import Server
from tests.support.games import NICKNAMES
from tests.support.stores import manual_store
from tests.support.wires import Wire


@implementer(IMoveChooser)
class FirstMoveChooser:
    """Chooses the first legal move when the world settles, unless `stuck` is set."""

    def __init__(self):
        self.stuck = False
        self.thoughts = []
        self.levels = []
        self.sponsors = set()

    def choose(self, position, level, sponsor):
        self.sponsors.add(sponsor)
        self.levels.append(level)
        thought = Deferred()
        self.thoughts.append((thought, legal_moves(position)[0]))
        return thought

    def flush(self):
        if self.stuck:
            return False
        thoughts, self.thoughts = self.thoughts, []
        for thought, move in thoughts:
            if not thought.called:
                thought.callback(move)
        return bool(thoughts)


@implementer(IListener)
class Link:
    """The server's end of a connection. `deliver` and `ended` are the client's."""

    def __init__(self, world, address):
        self.world = world
        self.address = address
        self.open = True
        self.cut = False
        self._closing = False
        self._queued = []
        world.links.append(self)
        if world.transport:
            self.connection = Wire(world, world.transport, self)
        else:
            self.connection = world.server.connect(self)

    def notify(self, data):
        if self.open and not self._closing and not self.cut:
            self._queued.append(data)

    def close(self):
        self._closing = True

    def write(self, data):
        if self.open and not self.cut:
            self.connection.received(data)

    def flush(self):
        queued, self._queued = self._queued, []
        for data in queued:
            if self.open:
                self.deliver(data)
        if self._closing and self.open and not self._queued:
            self.lose(cleanly=not self.cut)
            return True
        return bool(queued)

    def lose(self, cleanly):
        if self.open:
            self.vanish()
            self.connection.lost(cleanly)

    def vanish(self):
        self.open = False
        self.world.links.remove(self)
        self.ended()

    def ended(self):
        pass


class Player(Link):
    """A client that speaks plain JSON, as an outside program would, and answers each PING."""

    def __init__(self, world, address="127.0.0.1"):
        self.raw = []
        self.inbox = []
        self.nickname = self.token = self.match = self.seat = self.update = None
        self._ids = 0
        super().__init__(world, address)

    def deliver(self, data):
        message = orjson.loads(data)
        payload = message["payload"]
        if message["type"] == "PING":
            self.post("PONG")
            return
        self.raw.append(data)
        self.inbox.append(message)
        if message["type"] == "AUTHENTICATION_RESULT":
            self.nickname, self.token = payload["nickname"], payload["token"]
        elif message["type"] == "GAME_STARTED":
            self.match, self.seat = payload["match"], payload["seat"]
        elif message["type"] == "GAME_UPDATE":
            self.update = payload

    def post(self, type_, id=None, **payload):
        """Send without letting the world move on."""
        self.write(orjson.dumps({"type": type_, "id": id, "payload": payload}))

    def request(self, type_, **payload):
        """Send, settle, and return the one reply."""
        self._ids += 1
        start = len(self.inbox)
        self.post(type_, self._ids, **payload)
        self.world.settle()
        [reply] = [message for message in self.inbox[start:] if message.get("id") == self._ids]
        return reply

    def ask(self, type_, **payload):
        reply = self.request(type_, **payload)
        assert reply["type"] != "ERROR", reply
        return reply["payload"]

    def refused(self, type_, **payload):
        """The code of the error that a request gets."""
        reply = self.request(type_, **payload)
        assert reply["type"] == "ERROR", reply
        return reply["payload"]["code"]

    def heard(self, type_):
        return [message["payload"] for message in self.inbox if message["type"] == type_]

    def last(self, type_):
        return self.heard(type_)[-1]

    @property
    def types(self):
        return [message["type"] for message in self.inbox]

    @property
    def to_move(self):
        return self.update["state"]["turn"] == self.seat

    def move(self, move=None):
        type_, payload = move_message(self.update, move or self.update["legal"][0])
        self.ask(type_, **payload)

    def drop(self):
        self.lose(cleanly=False)
        self.world.settle()


def move_message(update, move):
    """The type and payload that make a move."""
    version, phase = update["version"], update["state"]["phase"]
    if move == "pass":
        return "PASS", {"version": version}
    if phase == "place":
        return "MOVE_TOTEM", {"tile": move, "version": version}
    return "EXTRA_DRAW" if phase == "extra" else "CHOOSE_CARD", {"card": move, "version": version}


@implementer(IServerProxy)
class Proxy:
    def __init__(self, link):
        self.send = link.write
        self._link = link

    def close(self):
        self._link.lose(cleanly=True)
        return succeed(None)


@implementer(IDialer)
class MemoryDialer:
    """Connects the real client code to a `World`. `link` is its latest connection."""

    host = "localhost"

    def __init__(self, world):
        self._world = world

    def dial(self, receiver):
        self.link = Link(self._world, "127.0.0.1")
        self.link.deliver = receiver.handle_message
        self.link.ended = lambda: receiver.lost(LinkFault.LOST)
        return succeed(Proxy(self.link))


class World:
    def __init__(self, path, seed=0, transport=None, notifier=None, **config):
        self.notifier = notifier
        self.date_error = 0
        self.transport = transport
        self.path = path
        self.config = Config(**config)
        self.random = Random(seed)
        self.links = []
        self._boot(now=1_800_000_000)

    def _boot(self, now):
        self.clock = Clock()
        self.clock.advance(now)
        self.store = manual_store(self.path, self.clock)
        self.chooser = FirstMoveChooser()
        self.server = Server(
            clock=self.clock,
            store=self.store,
            chooser=self.chooser,
            random=self.random,
            config=self.config,
            date=lambda: self.clock.seconds() + self.date_error,
            notifier=self.notifier,
        )
        self.server.start()
        self.settle()

    def settle(self):
        """Let commits, thoughts and messages through until all is quiet."""
        while True:
            self.clock.advance(0)
            delivered = [link.flush() for link in list(self.links)]
            if not (any(delivered) | self.store.flush() | self.chooser.flush()):
                return

    def advance(self, seconds):
        """Let time pass from one timer to the next, settling after each."""
        end = self.clock.seconds() + seconds
        while self.clock.seconds() < end:
            due = min([end, *(call.getTime() for call in self.clock.getDelayedCalls())])
            self.clock.advance(due - self.clock.seconds())
            self.settle()

    def skip(self, seconds):
        """Let a long time pass in one step, which is quick. Timers that fall due fire late."""
        self.clock.advance(seconds)
        self.settle()

    def crash(self, downtime=0):
        """As kill -9 and a new start: what was not committed is lost, and nobody is told."""
        self.store.crash()
        for link in list(self.links):
            link.vanish()
        self._boot(self.clock.seconds() + downtime)

    def stop(self):
        stopped = self.server.stop()
        self.settle()
        assert stopped.called
        self.store.crash()

    def connect(self, address="127.0.0.1"):
        player = Player(self, address)
        self.settle()
        return player

    def sign_in(self, nickname, address="127.0.0.1", **fields):
        player = self.connect(address)
        player.ask("AUTHENTICATE", nickname=nickname, **fields)
        return player

    def rejoin(self, player):
        return self.sign_in(player.nickname, token=player.token)

    def lobby(self, nicknames, **settings):
        """Its code, and its members with the host first."""
        members = [self.sign_in(nickname) for nickname in nicknames]
        code = members[0].ask("CREATE_LOBBY", **{"players": len(members)} | settings)["lobby"]
        for member in members[1:]:
            member.ask("JOIN_LOBBY", lobby=code)
        return code, members

    def match(self, players=2, nicknames=NICKNAMES, **settings):
        """The players of a new match, in seat order."""
        _, members = self.lobby(nicknames[:players], **settings)
        members[0].ask("START_LOBBY")
        return sorted(members, key=lambda member: member.seat)

    def play(self, players, moves=1000):
        """Make random moves for some players, for as long as one of them is to move."""
        random = Random(len(players))
        for _ in range(moves):
            mover = next((player for player in players if player.open and player.to_move), None)
            if mover is None:
                return
            mover.move(random.choice(mover.update["legal"]))
