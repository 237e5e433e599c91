"""What browsers cost the server: a move at a table of four, and many at a human pace. Linux only.

python -m tests.benchmarks.web_load [--players 500 1000] [--spectators 500]
"""

import argparse
import gc
import gzip
import re
from random import Random
from time import perf_counter
from urllib.parse import urlencode

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.protocol import Protocol
from twisted.internet.task import deferLater, react

from tests.frontends.web.rig import PatchedPage, open_moves, state_of
from tests.support.load_players import in_parallel, quantile, table_of, together
from tests.support.server_process import allow_many_sockets, scratch_server

SECONDS_A_MOVE = 5
PACED_SECONDS = 20
TABLES = 8


class Http(Protocol):
    """One kept-alive connection. It does little, so that the driver leaves the server a core."""

    lost = False

    def connectionLost(self, reason):
        self.lost = True

    def request(self, data):
        self._buffer, self._reply = b"", Deferred()
        self.transport.write(data)
        return self._reply

    def dataReceived(self, data):
        self._buffer += data
        head, ended, body = self._buffer.partition(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        if ended and len(body) >= (int(length[1]) if length else 0):
            self._reply.callback((head, gzip.decompress(body) if b": gzip" in head else body))


class Browser:
    """Makes the requests that the script does: one poll always waits, and an action ends it."""

    def __init__(self, server):
        self._server = server
        self._cookies = {}
        self._idle = []
        self._connections = []
        self._poll = None
        self._drawn = Deferred()
        self._page = PatchedPage()
        self.state = {"seen": ""}

    @property
    def moves(self):
        return open_moves(self._page.html)

    @property
    def _query(self):
        return f"?tab=1&seen={self.state['seen']}&base={self._page.name}"

    async def enter(self, nickname, path="/"):
        self._draw(await self._request(path + self._query, {"nickname": nickname}))
        self._wait()
        return self

    async def act(self, action, **values):
        self._poll = None
        form = {"action": action, "version": self.state["version"], "staged": self.state["staged"]}
        form |= {f"value-{name}": value for name, value in values.items()}
        self._draw(await self._request(f"/{self._query}", form))
        assert "refused" not in self.state
        self._wait()

    async def until(self, holds):
        while not holds(self):
            await self._drawn

    def close(self):
        self._poll = None
        for connection in self._connections:
            connection.transport.abortConnection()

    def _wait(self):
        def answered(body):
            if self._poll is poll:
                self._draw(body)
                self._wait()

        path = f"/{self._query}&poll=wait"
        poll = self._poll = Deferred.fromCoroutine(self._request(path))
        poll.addCallback(answered)

    def _draw(self, body):
        if body:
            self.state = state_of(self._page.apply(body))
            drawn, self._drawn = self._drawn, Deferred()
            self._server.reactor.callLater(0, drawn.callback, None)

    async def _request(self, path, form=None):
        host = self._server.addresses["web"]
        self._idle = [connection for connection in self._idle if not connection.lost]
        if self._idle:
            connection = self._idle.pop()
        else:
            endpoint = TCP4ClientEndpoint(self._server.reactor, "127.0.0.1", int(host[10:]))
            connection = await connectProtocol(endpoint, Http())
            self._connections.append(connection)
        body = urlencode(form or {})
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        head, page = await connection.request(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: {host}\r\n"
            f"Origin: http://{host}\r\nAccept-Encoding: gzip\r\nAccept-Language: en\r\n"
            f"Cookie: {cookies}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        self._idle.append(connection)
        self._cookies |= dict(re.findall(r"Set-Cookie: ([^=]+)=([^;]*)", head.decode()))
        assert head[9:12] in (b"200", b"204"), head
        return page


class BrowserTable:
    def __init__(self, server, name):
        self._server, self._name, self._random = server, name, Random(name)
        self.latencies = []

    async def open(self):
        host = await Browser(self._server).enter(f"{self._name} host")
        await host.act("create:", players=4, access="public")
        await host.until(lambda browser: browser.state["screen"] == "lobby")
        self.code = host.state["version"]
        self.browsers = [host]
        for guest in range(3):
            browser = Browser(self._server)
            self.browsers.append(await browser.enter(f"{self._name} {guest}", f"/t/{self.code}"))
        await host.act("start:")
        await self._all(lambda browser: browser.state["screen"] == "match")
        return self

    async def move(self):
        """Select and confirm, and wait until all four show it. False once the match is over."""
        mover = next((browser for browser in self.browsers if browser.moves), None)
        if mover is None:
            return False
        version = mover.state["version"]
        await mover.act(f"select:{self._random.choice(mover.moves)}")
        start = perf_counter()
        await mover.act("confirm:")
        await self._all(lambda b: b.state["version"] != version and not b.state["staged"])
        self.latencies.append(perf_counter() - start)
        return True

    async def play(self):
        while await self.move():
            pass

    async def play_slowly(self, seconds):
        reactor, end = self._server.reactor, perf_counter() + seconds
        while (pause := self._random.expovariate(1 / SECONDS_A_MOVE)) < end - perf_counter():
            await deferLater(reactor, pause)
            await self.move()

    def close(self):
        for browser in self.browsers:
            browser.close()

    def _all(self, holds):
        return together(browser.until(holds) for browser in self.browsers)


async def open_tables(server, name, count):
    return await in_parallel(5, lambda n: BrowserTable(server, f"{name}{n}").open(), range(count))


async def cost_of_a_move(server, name):
    tables = await open_tables(server, name, TABLES)
    cpu = server.cpu_seconds()
    await in_parallel(TABLES, BrowserTable.play, tables)
    cpu = server.cpu_seconds() - cpu
    for table in tables:
        table.close()
    return cpu / sum(len(table.latencies) for table in tables)


async def human_pace(reactor, players):
    """Beside them, tables of JSON lines players move twenty times a second."""
    async with scratch_server(reactor) as server:
        tables = await open_tables(server, "p", players // 4)
        others = [await table_of(f"o{n}", ["tcp"] * 4, Random(n)).open(server) for n in range(8)]

        async def bystanders():
            for number in range(20 * PACED_SECONDS):
                await deferLater(reactor, max(0, start + number / 20 - perf_counter()))
                await others[number % len(others)].play(1)

        cpu, start = server.cpu_seconds(), perf_counter()
        await together([bystanders(), *(table.play_slowly(PACED_SECONDS) for table in tables)])
        share = (server.cpu_seconds() - cpu) / (perf_counter() - start)
        own, other = ([each for t in some for each in t.latencies] for some in (tables, others))
        print(
            f"{players:,} at a human pace: {share:.0%} of a core, {server.memory_mib():.0f} MiB, "
            f"their p99 {quantile(own, 0.99) * 1000:.0f} ms, "
            f"other tables' p99 {quantile(other, 0.99) * 1000:.0f} ms"
        )
        for table in tables:
            table.close()


async def watched(reactor, spectators, moves=20):
    async with scratch_server(reactor) as server:
        [table] = await open_tables(server, "s", 1)

        async def watch(number):
            browser = await Browser(server).enter(f"eye {number}")
            await browser.act(f"watch:{table.code}")
            return browser

        crowd = await in_parallel(5, watch, range(spectators))
        await deferLater(reactor, 2)
        cpu = server.cpu_seconds()
        for _ in range(moves):
            await table.move()
            version = table.browsers[0].state["version"]
            await together(b.until(lambda b, v=version: b.state["version"] == v) for b in crowd)
        print(
            f"{spectators} spectators: {(server.cpu_seconds() - cpu) / moves * 1000:.0f} ms a move,"
            f" which the players see after {quantile(table.latencies, 0.5) * 1000:.0f} ms"
        )
        for browser in (*crowd, *table.browsers):
            browser.close()


async def main(reactor, options):
    async with scratch_server(reactor) as server:
        await cost_of_a_move(server, "warm")
        cost = await cost_of_a_move(server, "m")
        print(f"CPU a move, with four browsers: {cost * 1000:.1f} ms")
    for players in options.players:
        await human_pace(reactor, players)
    if options.spectators:
        await watched(reactor, options.spectators)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="*", default=[500, 1000])
    parser.add_argument("--spectators", type=int, default=500)
    allow_many_sockets()
    gc.disable()  # The driver's own pauses would count as the server's.
    react(main, [parser.parse_args()])
