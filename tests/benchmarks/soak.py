"""Thousands of matches at both paces and over every transport, under a memory cap. Linux only.

Browsers watch them, players drop in mid-move, and strangers stop reading or send garbage.

python -m tests.benchmarks.soak [--matches 5000]
"""

import argparse
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

from twisted.internet.defer import Deferred, FirstError
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.protocol import Protocol
from twisted.internet.task import deferLater, react

from mesos.protocol.values import TONIGHT
from tests.support.http_browser import HttpBrowser
from tests.support.load_players import Dropped, Refused, in_parallel, table_of, together
from tests.support.server_process import allow_many_sockets, scratch_server

MEMORY_CAP = 256 * 2**20
TIME_LIMIT = 60 * 60
AT_ONCE = 40
BROWSERS = 4
TRANSPORTS = ["tcp", "pb", "tcp+tls", "pb+tls", "websocket"]


class Soak:
    def __init__(self, server, matches, browsers):
        self.idle_browsers = browsers
        self.server = server
        self.matches = matches
        self.counts = Counter()
        self.memory = []

    async def raw(self, transport):
        host, port = self.server.addresses[transport].split(":")
        endpoint = TCP4ClientEndpoint(self.server.reactor, host, int(port))
        return (await connectProtocol(endpoint, Protocol())).transport

    async def send_garbage(self, random):
        link = await self.raw(random.choice(["tcp", "pb", "tcp+tls", "web"]))
        link.write(random.choice([random.randbytes(3000), b"[" * 9000 + b"\n", b"x" * 99_000]))
        self.counts["garbage senders"] += 1
        return link

    async def stop_reading(self, match):
        """A spectator who asks for some megabytes of history, and reads none of it."""
        link = await self.raw("tcp")
        link.pauseProducing()
        link.write(b'{"type":"AUTHENTICATE","payload":{"nickname":"slow%d"}}\n' % match)
        link.write(b'{"type":"WATCH","payload":{"match":%d}}\n{"type":"UNWATCH"}\n' % match * 600)
        self.counts["slow readers"] += 1
        return link

    async def drop_in_mid_move(self, table, random):
        client = random.choice(table.clients)
        move = Deferred.fromCoroutine(table.play(moves=1))
        await client.close()
        try:
            await move
        except Dropped:
            pass
        except Refused as refusal:  # The drop has overtaken the move, at a live table of two.
            assert refusal.args[0]["code"] == "PAUSED", refusal
        client.transport = random.choice(TRANSPORTS)
        await client.sign_in(self.server)
        await together(each.ask("SAY", text="back") for each in table.clients)  # After that move.
        await table.catch_up()
        self.counts["drops"] += 1

    async def watch_in_browser(self, table):
        """Follow the rest of a match, while it is played."""
        browser = self.idle_browsers.pop()
        await browser.act(f"watch:{table.match}", leads_to="match")
        playing = Deferred.fromCoroutine(table.play())
        while browser.state("screen") == "match":
            await browser.poll()
        await playing
        await browser.act("tables:", leads_to="tables")
        self.idle_browsers.append(browser)
        self.counts["matches watched"] += 1

    async def play_match(self, number):
        random = Random(number)
        transports = random.choices(TRANSPORTS, k=random.randint(2, 5))
        pace = {"patience": TONIGHT} if number % 3 == 0 else {}
        table = await table_of(f"m{number}", transports, random).open(self.server, **pace)
        nuisances = []
        await table.play(moves=random.randint(20, 40))
        if number % 5 == 0:
            nuisances.append(await self.send_garbage(random))
        if number % 100 == 0:
            nuisances.append(await self.stop_reading(table.match))
        if number % 2 == 0:
            await self.drop_in_mid_move(table, random)
        if self.idle_browsers and not table.over:
            await self.watch_in_browser(table)
        await table.play()
        await table.catch_up()
        assert all(client.latest["GAME_OVER"]["ending"] == "played" for client in table.clients)
        await together(client.ask("LEAVE_MATCH") for client in table.clients)
        await table.close()
        for link in nuisances:
            link.abortConnection()
        self.counts["matches"] += 1
        self.counts["moves"] += table.update["version"]
        if self.counts["matches"] % (self.matches // 10) == 0:
            self.memory.append(round(self.server.memory_mib(), 1))
            print(f"{self.counts['matches']} matches: {self.memory[-1]} MiB", flush=True)


async def soak(reactor, matches):
    async with scratch_server(
        reactor, "--public", "--public-port=0", memory_cap=MEMORY_CAP
    ) as server:
        site = f"http://{server.addresses['web']}"
        browsers = await together(
            HttpBrowser(reactor, site).enter(f"b{n}") for n in range(BROWSERS)
        )
        before, run = server.status(), Soak(server, matches, list(browsers))
        try:
            await in_parallel(AT_ONCE, run.play_match, range(matches))
        except FirstError:
            print("The server's log ends:", *server.log.read_text().splitlines()[-20:], sep="\n")
            raise
        await deferLater(reactor, 3)  # Time for the last connections to close.
        after = server.status()
        with closing(sqlite3.connect(server.database)) as db:
            [unfinished] = db.execute("SELECT count(*) FROM unfinished").fetchone()
        left = {
            key: after[key] - before[key] for key in ("connections", "players", "matches", "timers")
        }
        # The browsers are still signed in, and their heartbeats may share a timer or not.
        left["timers"] = max(0, left["timers"] - BROWSERS)
        left |= {"unfinished": unfinished, "tracebacks": server.log.read_text().count("Traceback")}
        print(dict(run.counts, pages=sum(browser.pages for browser in browsers)))
        print("Left over:", left)
        assert not any(left.values())
        assert run.memory[-1] < run.memory[4] * 1.05, "memory is still growing"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    matches = parser.parse_args().matches
    allow_many_sockets()
    react(lambda r: Deferred.fromCoroutine(soak(r, matches)).addTimeout(TIME_LIMIT, r))
