"""Malformed and out-of-order input on each transport crashes nothing and changes nothing."""

from random import Random

import orjson
import pytest

from mesos.protocol.codec import COMMANDS
from tests.support.wires import TRANSPORTS, feed, stream

# These would be proper for a player in a match, and so would rightly change something.
PROPER = {"RESIGN", "SAY", "ABANDON", "LEAVE_MATCH"}
FIELDS = {
    "version": [1, 3, 3, -1, "3", None],
    "tile": ["B", "A", "skip", 7],
    "card": ["hunt-1", "skip", "pass", []],
    "players": [2, 9],
    "lobby": ["", "x" * 500],
    "match": [1, 2**70 / 1],
    "nickname": ["Ada", "\x1b"],
}


def message(type_, **payload):
    return orjson.dumps({"type": type_, "id": 1, "payload": payload})


def out_of_order(random):
    names = random.sample(list(FIELDS), random.choice([0, 0, 1, 1, 2]))
    payload = {name: random.choice(FIELDS[name]) for name in names}
    return message(random.choice(sorted(COMMANDS.keys() - PROPER)), **payload)


def damaged(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data))
        data[start : start + random.randint(0, 8)] = random.randbytes(random.randint(0, 8))
    return bytes(data)


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_the_match_goes_on_untouched(world, transport):
    table = world.match(3)
    world.play(table, moves=3)
    before = table[0].update
    victim = next(player for player in table if not player.to_move)
    watcher = next(player for player in table if player is not victim)
    sign_in = message("AUTHENTICATE", nickname=victim.nickname, token=victim.token)
    random, replies = Random(transport), b""
    for attempt in range(150):
        data = stream(transport, [sign_in, *(out_of_order(random) for _ in range(10))])
        data = damaged(random, data) if attempt % 2 else data
        replies += feed(world, transport, data, chunk=random.choice([40, 512, 9000]))

    for code in b"MALFORMED", b"WRONG_PHASE", b"NOT_ALLOWED":
        assert code in replies
    assert b"GAME_STARTED" in replies
    assert b"INTERNAL" not in replies and b"Traceback" not in replies
    assert watcher.update == before
    assert world.server.status()["players"] == 2
    assert world.rejoin(victim).update == before | {"events": []}
