"""What browsers cost the server, and the other tables on it. Linux only.

python -m tests.benchmarks.web_load [--move] [--players N...] [--spectators N...] [--restart N...]
"""

import argparse
import gc
import gzip
import re
import sys
from itertools import chain, cycle
from random import Random
from time import perf_counter
from urllib.parse import urlencode

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.protocol import Protocol
from twisted.internet.task import deferLater, react

from mesos.frontends.web.cookies import Cookies, Credentials
from tests.frontends.web.rig import PatchedPage, open_moves, state_of
from tests.support.load_players import in_parallel, quantile, table_of, together
from tests.support.server_process import allow_many_sockets, scratch_server

SECONDS_A_MOVE = 5
PACED_SECONDS = 20
TABLES = 8
EVERYTHING = "--move --players 1000 2500 --spectators 50 500 --restart 70 700"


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

    def __init__(self, server, cookies=()):
        self._server = server
        self._cookies = dict(cookies)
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

    async def wake(self):
        self._draw(await self._request(f"/{self._query}&poll=now"))
        self._wait()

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


class Bystanders:
    """Tables of JSON lines players, which together move twenty times a second."""

    async def open(self, server):
        self._reactor = server.reactor
        self._tables = [
            await table_of(f"o{n}", ["tcp"] * 4, Random(n)).open(server) for n in range(24)
        ]
        return self

    async def play_during(self, work):
        """Returns the milliseconds that 99% of their moves were within."""
        work, start = Deferred.fromCoroutine(work), perf_counter()
        finished = []
        work.addBoth(lambda result: finished.append(True) or result)
        for number, table in enumerate(cycle(self._tables)):
            await table.play(1)
            await deferLater(self._reactor, max(0, start + number / 20 - perf_counter()))
            if finished:
                break
        await work
        return p99([each for table in self._tables for each in table.latencies])


async def played_by_programs(server, name, players, moves):
    """The clients of a match that they have played so far and then left. It is much quicker."""
    table = table_of(name, ["tcp"] * players, Random(name))
    await (await table.open(server, patience=3600)).play(moves)
    await table.close()
    return table.clients


async def browser_of(server, client):
    """It has the client's token in its cookie, and has come back to its match."""
    credentials = Credentials(client.nickname, client.token)
    browser = Browser(server, Cookies(client.latest["HELLO"]["server"]).of_credentials(credentials))
    await browser.wake()
    await browser.until(lambda browser: browser.state["screen"] == "match")
    return browser


def p99(seconds):
    return round(quantile(seconds, 0.99) * 1000)


async def human_pace(reactor, players):
    """Its tables are at all stages of a match."""

    async def under_way(number):
        table = BrowserTable(server, f"p{number}")
        clients = await played_by_programs(server, f"p{number}", 4, 1 + number * 37 % 85)
        table.browsers = await together(browser_of(server, client) for client in clients)
        return table

    async with scratch_server(reactor) as server:
        tables = await in_parallel(8, under_way, range(players // 4))
        others = await Bystanders().open(server)
        cpu, start = server.cpu_seconds(), perf_counter()
        delay = await others.play_during(together(t.play_slowly(PACED_SECONDS) for t in tables))
        share = (server.cpu_seconds() - cpu) / (perf_counter() - start)
        own = p99([each for table in tables for each in table.latencies])
        print(
            f"{players:,} at a human pace: {share:.0%} of a core, {server.memory_mib():.0f} MiB, "
            f"their p99 {own} ms, other tables' p99 {delay} ms"
        )
        for table in tables:
            table.close()


async def watched(reactor, spectators, moves=12):
    async with scratch_server(reactor) as server:
        [table] = await open_tables(server, "s", 1)

        async def watch(number):
            browser = await Browser(server).enter(f"eye {number}")
            await browser.act(f"watch:{table.code}")
            return browser

        async def play():
            for _ in range(moves):
                await table.move()
                version = table.browsers[0].state["version"]
                await together(b.until(lambda b, v=version: b.state["version"] == v) for b in crowd)

        crowd = await in_parallel(5, watch, range(spectators))
        others = await Bystanders().open(server)
        await deferLater(reactor, 2)
        cpu = server.cpu_seconds()
        delay = await others.play_during(play())
        print(
            f"{spectators} spectators: {(server.cpu_seconds() - cpu) / moves * 1000:.0f} ms a move,"
            f" which the players see after {quantile(table.latencies, 0.5) * 1000:.0f} ms,"
            f" other tables' p99 {delay} ms"
        )
        for browser in (*crowd, *table.browsers):
            browser.close()


async def after_a_restart(reactor, players):
    """All come back at once, to matches that are half played."""

    async with scratch_server(reactor) as server:
        names = [f"r{number}" for number in range(players // 5)]
        tables = await in_parallel(8, lambda name: played_by_programs(server, name, 5, 60), names)
        browsers = []

        async def come_back():
            browsers.extend(await together(browser_of(server, each) for each in chain(*tables)))

        server.kill()
        await server.start()
        others = await Bystanders().open(server)
        cpu, start = server.cpu_seconds(), perf_counter()
        delay = await others.play_during(come_back())
        seconds, cpu = perf_counter() - start, server.cpu_seconds() - cpu
        print(
            f"{players} after a restart: all at their boards in {seconds:.1f} s,"
            f" {cpu / players * 1000:.1f} ms of CPU each, other tables' p99 {delay} ms"
        )
        for browser in browsers:
            browser.close()


async def main(reactor, options):
    if options.move:
        async with scratch_server(reactor) as server:
            await cost_of_a_move(server, "warm")
            cost = await cost_of_a_move(server, "m")
            print(f"CPU a move, with four browsers: {cost * 1000:.1f} ms")
    for players in options.players:
        await human_pace(reactor, players)
    for spectators in options.spectators:
        await watched(reactor, spectators)
    for players in options.restart:
        await after_a_restart(reactor, players)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--move", action="store_true")
    for option in ("--players", "--spectators", "--restart"):
        parser.add_argument(option, type=int, nargs="+", default=[])
    allow_many_sockets()
    gc.disable()  # The driver's own pauses would count as the server's.
    react(main, [parser.parse_args(sys.argv[1:] or EVERYTHING.split())])
