"""Light clients that play real matches over the real transports, as fast as they are let."""

from contextlib import suppress
from time import monotonic, perf_counter

import orjson
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.task import LoopingCall
from zope.interface import implementer

from mesos.protocol.interfaces import IVirtualServer
from tests.support.world import move_message

_UPDATE = b'{"type":"GAME_UPDATE","payload"'


class Dropped(Exception):
    pass


class Refused(Exception):
    pass


async def together(coroutines):
    return await gatherResults(map(Deferred.fromCoroutine, coroutines), consumeErrors=True)


async def in_parallel(at_once, job, items):
    """`job(item)` for each item, with a bounded number under way. Gives the results in order."""
    results, queue = {}, enumerate(items)

    async def worker():
        for number, item in queue:
            results[number] = await job(item)

    await together(worker() for _ in range(at_once))
    return [results[number] for number in sorted(results)]


async def until_dropped(server, clients, coroutines):
    """Play until each coroutine has ended, or has lost its link to a server that was killed."""

    async def play(coroutine):
        with suppress(Dropped):
            await coroutine

    def hang_up_on_the_dead():
        # Wine now and then keeps a killed process's sockets open.
        if server.killed_at is not None and monotonic() > server.killed_at + 5:
            for client in filter(lambda client: client.proxy, clients):
                client.proxy.close()

    watch = LoopingCall(hang_up_on_the_dead)
    watch.start(1)
    try:
        await together(map(play, coroutines))
    finally:
        watch.stop()


@implementer(IVirtualServer)
class Client:
    def __init__(self, nickname, transport="tcp"):
        self.nickname = nickname
        self.transport = transport
        self.token = self.proxy = None
        self.latest = {}
        """The payload of the last message of each type, but for updates that `table` takes."""
        self.table = None
        self._replies = {}
        self._ids = 0

    async def sign_in(self, server):
        self.latest = {}
        self.proxy = await server.dialer(self.transport).dial(self)
        result = await self.ask("AUTHENTICATE", nickname=self.nickname, token=self.token)
        self.token = result["token"]
        return self

    def send(self, type_, payload):
        self.proxy.send(orjson.dumps({"type": type_, "payload": payload}))

    async def ask(self, type_, **payload):
        if self.proxy is None:
            raise Dropped
        self._ids += 1
        reply = self._replies[self._ids] = Deferred()
        self.proxy.send(orjson.dumps({"type": type_, "id": self._ids, "payload": payload}))
        message = await reply
        if message["type"] == "ERROR":
            raise Refused(message["payload"])
        return message["payload"]

    async def close(self):
        if self.proxy is not None:
            await self.proxy.close()

    def handle_message(self, data):
        if self.table is not None and data.startswith(_UPDATE):
            self.table.updated(data)
            return
        message = orjson.loads(data)
        self.latest[message["type"]] = message["payload"]
        if message["type"] == "PING":
            self.send("PONG", {})
        elif "id" in message:
            self._replies.pop(message["id"]).callback(message)
        elif message["type"] == "ERROR" and self.table is not None:
            self.table.fail(Refused(message["payload"]))

    def lost(self, reason):
        self.proxy = None
        replies, self._replies = self._replies, {}
        for reply in replies.values():
            reply.errback(Dropped(reason))
        if self.table is not None:
            self.table.fail(Dropped(reason))


class Table:
    """Plays random moves, each as soon as all seats have the update for the one before."""

    def __init__(self, clients, random):
        self.clients = clients
        self.random = random
        self.latencies = []
        """From sending each move until the last seat had its update."""
        self.update = None
        """The latest that any seat has seen."""
        self.on_move = None
        self._done = None

    async def open(self, server, **settings):
        await together(client.sign_in(server) for client in self.clients)
        return await self.start(**settings)

    async def start(self, **settings):
        """A new match, for clients that are signed in."""
        self.update = None
        host, *guests = self.clients
        lobby = await host.ask("CREATE_LOBBY", players=len(self.clients), **settings)
        await together(guest.ask("JOIN_LOBBY", lobby=lobby["lobby"]) for guest in guests)
        await host.ask("START_LOBBY")
        await self.catch_up()
        self.clients.sort(key=lambda client: client.latest["GAME_STARTED"]["seat"])
        self.match = host.latest["GAME_STARTED"]["match"]
        return self

    async def catch_up(self):
        """Wait until every seat has read all that it has been sent."""
        await together(client.ask("PING") for client in self.clients)
        heard = [self.update, *(client.latest.get("GAME_UPDATE") for client in self.clients)]
        self.update = max(filter(None, heard), key=lambda update: update["version"])

    async def close(self):
        await together(client.close() for client in self.clients)

    @property
    def over(self):
        return not self.update["legal"]

    async def play(self, moves=1000):
        """Until the end, or for a number of moves."""
        self._done = done = Deferred()
        self._until = self.update["version"] + moves
        for client in self.clients:
            client.table = self
        self._move()
        await done

    def updated(self, data):
        # All seats get the same bytes, so only the first to hear reads them.
        if self._waiting == len(self.clients):
            self.update = orjson.loads(data)["payload"]
        self._waiting -= 1
        if not self._waiting:
            self.latencies.append(perf_counter() - self._sent_at)
            if self.on_move is not None:
                self.on_move()
            self._move()

    def fail(self, error):
        self._finish().errback(error)

    def _move(self):
        if self.over or self.update["version"] >= self._until:
            self._finish().callback(None)
            return
        self._waiting, self._sent_at = len(self.clients), perf_counter()
        mover = self.clients[self.update["state"]["turn"]]
        mover.send(*move_message(self.update, self.random.choice(self.update["legal"])))

    def _finish(self):
        for client in self.clients:
            client.latest.pop("GAME_UPDATE", None)
            client.table = None
        return self._done


def table_of(name, transports, random):
    return Table([Client(f"{name}-{n}", each) for n, each in enumerate(transports)], random)


def quantile(values, share):
    return sorted(values)[int(len(values) * share)]
