"""A seeded state machine of joins, leaves, drops, rejoins, timers, failed writes and restarts.

Unlike the other tests, it lets commits, thoughts and deliveries through one at a time, so that
commands also arrive while a change is waiting for the disk.
"""

import os
from collections import Counter
from random import Random

import pytest

from tests.support.world import Player, move_message

NICKNAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "R2"]
SEEDS = int(os.environ.get("MESOS_CHAOS_SEEDS", 25))


class Chaos:
    def __init__(self, world, seed):
        self.world = world
        self.random = Random(seed)
        self.connections = []
        self.latest = {}
        self.requests = Counter()

    def token(self, nickname):
        tokens = [p.token for p in self.connections if p.nickname == nickname]
        return tokens[-1] if tokens else None

    def connect(self, nickname):
        player = self.latest[nickname] = Player(self.world)
        token = self.token(nickname)
        self.connections.append(player)
        self.send(player, "AUTHENTICATE", nickname=nickname, token=token, bot=nickname == "R2")

    def send(self, player, type_, **payload):
        if not player.cut:
            self.requests[player] += 1
            player.post(type_, self.requests[player], **payload)

    def move(self, player):
        if player.update and player.update["legal"] and player.to_move:
            type_, payload = move_message(player.update, self.random.choice(player.update["legal"]))
            self.send(player, type_, **payload)

    def command(self, player):
        choice = self.random.choice
        codes = [lobby["lobby"] for p in self.latest.values() for lobby in p.heard("LOBBY")[-1:]]
        settings = {
            "players": choice([2, 3, 4]),
            "clock": choice([None, 30]),
            "stand_in": choice([None, "easy"]),
            "private": choice([False, False, True]),
        }
        weighted = [
            (6, "CREATE_LOBBY", settings),
            (1, "CONFIGURE_LOBBY", settings),
            (14, "JOIN_LOBBY", {"lobby": choice(codes or ["NONE"])}),
            (12, "START_LOBBY", {}),
            (3, "QUICK_MATCH", {"players": choice([2, 3])}),
            (3, "ADD_BOT", {}),
            (1, "FILL_WITH_BOTS", {}),
            (1, "REMOVE_MEMBER", {"nickname": choice(NICKNAMES)}),
            (2, "WATCH", {"match": self.random.randint(1, 5)}),
            (2, "SAY", {"text": "hi"}),
            (1, "LEAVE_LOBBY", {}),
            (0.5, "LOGOUT", {}),
            *((2, type_, {}) for type_ in ("RESIGN", "ABANDON", "START_CLOCK", "UNWATCH")),
            *((2, type_, {}) for type_ in ("REMATCH", "LIST_LOBBIES", "LIST_PLAYERS")),
        ]
        [(_, type_, payload)] = self.random.choices(weighted, [w for w, _, _ in weighted])
        self.send(player, type_, **payload)

    def step(self):
        world, random = self.world, self.random
        nickname = random.choice(NICKNAMES)
        player, roll = self.latest.get(nickname), random.random()
        if player is None or not player.open or roll < 0.01:
            if random.random() < 0.4:
                self.connect(nickname)
        elif roll < 0.30:
            self.command(player)
        elif roll < 0.55:
            for each in self.latest.values():
                self.move(each)
        elif roll < 0.58:
            player.lose(cleanly=random.random() < 0.5)
        elif roll < 0.585:
            player.cut = True
        elif roll < 0.588:
            world.crash(downtime=random.choice([1, 1000]))
        elif roll < 0.60:
            world.store.fail_writes = random.random() < 0.25
        elif roll < 0.605:
            world.server.close_match(random.randint(1, 8)).addErrback(lambda _: None)
        elif roll < 0.62:
            world.advance(random.choice([1, 25, 130]))
        elif roll < 0.66:
            world.clock.advance(random.choice([0.5, 4]))
        elif roll < 0.72:
            world.chooser.flush()
        elif roll < 0.86:
            world.store.flush()
        else:
            for link in list(world.links):
                link.flush()

    def finish_every_match(self):
        """With everyone back and moving, every match must come to an end."""
        world = self.world
        world.store.fail_writes = False
        world.advance(21)
        self.check_replies()
        for link in list(world.links):
            link.lose(cleanly=False)
        world.advance(21)
        assert not any(world.server.status()[key] for key in ("players", "lobbies", "bots"))
        assert not world.server.status()["matches"]
        for nickname in NICKNAMES:
            # A token that was issued down a link that then died has reached nobody.
            world.server.free_nickname(nickname)
            self.connect(nickname)
        for _ in range(200):
            world.settle()
            if not world.server.status()["matches"]:
                return
            for player in self.latest.values():
                self.move(player)
        pytest.fail("a match is stuck")

    def check_replies(self):
        for player in self.connections:
            ids = [message["id"] for message in player.inbox if "id" in message]
            assert ids == list(range(1, len(ids) + 1))
            assert not player.open or len(ids) == self.requests[player]

    def check_that_history_is_one(self):
        """Nobody ever saw two states for one version, a gap, or two results for one match."""
        states, results = {}, {}
        for player in self.connections:
            match = expected = None
            for message in player.inbox:
                type_, payload = message["type"], message["payload"]
                if type_ in ("GAME_STARTED", "WATCHING"):
                    match, expected = payload["match"], len(payload["history"]) - 1
                elif type_ == "GAME_UPDATE":
                    assert payload["version"] == expected
                    assert (
                        states.setdefault((match, expected), payload["state"]) == payload["state"]
                    )
                    expected += 1
                elif type_ == "GAME_OVER":
                    assert results.setdefault(payload["match"], payload) == payload
        return states


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_match_gets_stuck_and_no_session_leaks(make_world, seed):
    chaos = Chaos(make_world(seed=seed), seed)
    while not any(player.update for player in chaos.connections):
        chaos.step()
    for _ in range(1300):
        chaos.step()
    chaos.finish_every_match()
    assert chaos.check_that_history_is_one()
