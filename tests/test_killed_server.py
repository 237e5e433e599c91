"""The real server, killed again and again under players who hold many seats at both paces."""

from collections import defaultdict
from contextlib import suppress
from itertools import count
from random import Random

import orjson
import pytest_twisted
from twisted.internet.task import deferLater

from mesos.protocol.records import decode_record
from mesos.protocol.state import state_of
from mesos.rules import replay
from tests.support.load_players import Client, Refused, table_of, together, until_dropped
from tests.support.world import move_message
from tests.test_end_to_end import server  # noqa: F401

DAY = 86400


class Friend(Client):
    """Goes from one seat that waits for them to the next, and notes every update."""

    def __init__(self, nickname, seen):
        super().__init__(nickname)
        self._seen = seen

    def handle_message(self, data):
        message = orjson.loads(data)
        if message["type"] == "GAME_UPDATE":
            self._seen[self.latest["GAME_STARTED"]["match"]].append(message["payload"])
        super().handle_message(data)

    async def seats(self):
        return (await self.ask("LIST_SEATS"))["results"]

    async def take_turn(self, match, random, on_move):
        await self.ask("OPEN_MATCH", match=match)
        seat = self.latest["GAME_STARTED"]["seat"]
        while (update := self.latest["GAME_UPDATE"])["state"]["turn"] == seat:
            kind, payload = move_message(update, random.choice(update["legal"]))
            await self.ask(kind, **payload)
            on_move()

    async def play(self, server, random, on_move):  # noqa: F811
        while seats := await self.seats():
            if not seats[0]["your_turn"]:
                await deferLater(server.reactor, 0.002)
                continue
            try:
                await self.take_turn(seats[0]["match"], random, on_move)
            except Refused as refusal:
                assert refusal.args[0]["code"] == "RATE_LIMITED"
                await self.close()
                await self.sign_in(server)


async def patient_match(host, guests, bots=0):
    code = (await host.ask("CREATE_LOBBY", players=1 + len(guests) + bots, patience=DAY))["lobby"]
    for guest in guests:
        await guest.ask("JOIN_LOBBY", lobby=code)
        await guest.ask("LEAVE_MATCH")
    for _ in range(bots):
        await host.ask("ADD_BOT", level="easy")
    await host.ask("START_LOBBY")
    await host.ask("LEAVE_MATCH")
    return host.latest["GAME_STARTED"]["match"]


async def try_to_dodge(dodger, matches):
    """Back before anyone else, they ask for each of their matches to be dropped."""
    for seat in (await dodger.ask("LIST_SEATS"))["results"]:
        if seat["match"] in matches:
            await dodger.ask("OPEN_MATCH", match=seat["match"])
            with suppress(Refused):
                await dodger.ask("ABANDON")


@pytest_twisted.ensureDeferred
async def test_every_match_is_played_out_with_no_seen_move_lost_and_no_loss_dodged(server):  # noqa: F811
    random, seen = Random(2), defaultdict(list)
    friends = ada, bo, cy = [Friend(nickname, seen) for nickname in ("Ada", "Bo", "Cy")]
    await together(friend.sign_in(server) for friend in friends)
    rated = [await patient_match(ada, [bo]), await patient_match(bo, [ada, cy])]
    practice = await patient_match(cy, [bo], bots=1)
    live = await table_of("live", ["tcp", "pb"], random).open(server)
    rated.append(live.match)
    everyone = [*friends, *live.clients]

    def count_down():
        nonlocal fuse
        fuse -= 1
        if not fuse:
            server.kill()

    for kills in count(1):
        fuse, live.on_move = random.randint(50, 90), count_down
        playing = [friend.play(server, random, count_down) for friend in friends]
        await until_dropped(server, everyone, [*playing, live.play(15)])
        seen[live.match].append(live.update)
        server.kill()
        await together(client.close() for client in everyone)
        await server.start()
        for dodger in (ada, live.clients[0]):
            await try_to_dodge(await dodger.sign_in(server), rated)
            await dodger.close()
        for client in everyone:
            client.transport = random.choice(["tcp", "pb"])
            await client.sign_in(server)
        await live.catch_up()
        if "GAME_UPDATE" not in live.clients[0].latest:
            live.update = live.update | {"legal": []}  # Its last move was committed.
        if live.over and not any(await together(friend.seats() for friend in friends)):
            break
        assert kills < 20, "a match is stuck"

    assert kills >= 3
    for match in [*rated, practice]:
        record = (await bo.ask("GET_RECORD", match=match))["record"]
        steps = replay(decode_record(orjson.dumps(record)))
        assert steps[-1].position.phase == "over"
        assert "skip" not in record["moves"]
        for update in seen[match]:
            stored = orjson.dumps(state_of(steps[update["version"]].position))
            assert orjson.loads(stored) == update["state"]
    played = {row["nickname"]: row["matches"] for row in (await bo.ask("GET_RATINGS"))["results"]}
    assert played == {"Ada": 2, "Bo": 2, "Cy": 1, "live-0": 1, "live-1": 1}
    await together(client.close() for client in everyone)
    assert "Traceback" not in server.log.read_text()
