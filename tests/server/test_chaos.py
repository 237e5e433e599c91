"""A seeded state machine of joins, leaves, drops, rejoins, timers, failed writes and restarts.

Unlike the other tests, it lets commits, thoughts and deliveries through one at a time, so that
commands also arrive while a change is waiting for the disk.
"""

import os
from collections import Counter
from random import Random

import pytest

from mesos.protocol.values import DAY
from mesos.server.stored import StoreError
from mesos.storage.finished import record_of
from tests.support.world import Player, move_message

NICKNAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "R2"]
DODGES = [(None, {}), ("LEAVE_MATCH", {}), ("LOOKING", {"looking": False}), ("ABANDON", {})]
SEEDS = int(os.environ.get("MESOS_CHAOS_SEEDS", 12))


class Chaos:
    def __init__(self, world, seed):
        self.world = world
        self.random = Random(seed)
        self.connections = []
        self.latest = {}
        self.requests = Counter()
        self.highest_version = Counter()
        self.closed_by_host = set()
        self.agreed_to_abandon = set()

    def token(self, nickname):
        tokens = [p.token for p in self.connections if p.nickname == nickname]
        return tokens[-1] if tokens else None

    def connect(self, nickname, may_pose=True):
        player = self.latest[nickname] = Player(self.world)
        token = self.token(nickname)
        self.connections.append(player)
        bot = nickname == "R2" or (may_pose and self.random.random() < 0.05)
        self.send(player, "AUTHENTICATE", nickname=nickname, token=token, bot=bot)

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
            **choice([{}, {"clock": 30}, {"patience": 20}, {"patience": 20}]),
            "stand_in": choice([None, "easy"]),
            "private": choice([False, False, True]),
        }
        match = choice([player.match or 1, self.random.randint(1, 6)])
        weighted = [
            (6, "CREATE_LOBBY", settings),
            (2, "CONFIGURE_LOBBY", settings),
            (14, "JOIN_LOBBY", {"lobby": choice(codes or ["NONE"])}),
            (12, "START_LOBBY", {}),
            (3, "QUICK_MATCH", {"players": choice([2, 3])}),
            (3, "ADD_BOT", {}),
            (1, "FILL_WITH_BOTS", {}),
            (1, "REMOVE_MEMBER", {"nickname": choice(NICKNAMES)}),
            (2, "WATCH", {"match": match}),
            (6, "OPEN_MATCH", {"match": match}),
            (1, "RETRY", {"match": match, "moves": choice([0, 2])}),
            (3, "LOOKING", {"looking": choice([False, True])}),
            *((5, type_, {}) for type_ in ("LEAVE_MATCH", "PLAY_ON")),
            *((1, type_, {}) for type_ in ("LIST_SEATS", "GET_RECAP")),
            (2, "SAY", {"text": "hi"}),
            (1, "LEAVE_LOBBY", {}),
            (0.5, "LOGOUT", {}),
            *((2, type_, {}) for type_ in ("RESIGN", "ABANDON", "START_CLOCK", "UNWATCH")),
            *((2, type_, {}) for type_ in ("REMATCH", "LIST_LOBBIES", "LIST_PLAYERS")),
        ]
        [(_, type_, payload)] = self.random.choices(weighted, [w for w, _, _ in weighted])
        if type_ == "ABANDON":
            self.agreed_to_abandon.add(player.nickname)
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
            match = random.randint(1, 8)
            self.closed_by_host.add(match)
            world.server.close_match(match).addErrback(lambda failure: failure.trap(StoreError))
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
        assert not any(world.server.status()[key] for key in ("players", "matches", "bots"))
        for nickname in NICKNAMES:
            # A token that was issued down a link that then died has reached nobody.
            world.server.free_nickname(nickname)
            self.connect(nickname, may_pose=False)
        world.settle()
        for player in self.latest.values():
            while seats := [seat for seat in self.seats(player) if seat["match"]]:
                self.finish(seats[0]["match"])

    def seats(self, player):
        self.send(player, "LIST_SEATS")
        self.world.settle()
        return player.last("SEATS")["results"]

    def finish(self, match):
        for player in self.latest.values():
            self.send(player, "OPEN_MATCH", match=match)
        for _ in range(300):
            self.world.settle()
            table = [player for player in self.latest.values() if player.match == match]
            if any(over["match"] == match for p in table for over in p.heard("GAME_OVER")):
                return
            for player in table:
                self.move(player)
        pytest.fail("a match is stuck")

    def check_the_paces(self):
        """No timer acted at a patient table, and no rated match was dodged."""
        introductions, results = {}, {}
        for player in self.connections:
            introductions |= {start["match"]: start for start in player.heard("GAME_STARTED")}
            results |= {over["match"]: over for over in player.heard("GAME_OVER")}
        for match, start in introductions.items():
            reading = self.world.store.call(record_of, match)
            self.world.settle()
            record, over = reading.result, results.get(match)
            assert len(record.moves) >= self.highest_version[match]
            if start["settings"]["patience"] and not start["practice"]:
                assert not record.clock_moves
                assert record.resigned or (
                    "skip" not in record.moves and record.forfeit_winner is None
                )
            dodged = over and over["ending"] == "abandoned" and match not in self.closed_by_host
            if dodged and not start["practice"]:
                stayed = {name for n, name in enumerate(record.players) if n not in record.resigned}
                assert stayed <= self.agreed_to_abandon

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
                    self.highest_version[match] = max(self.highest_version[match], expected)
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
    chaos.check_the_paces()


def play_against_a_dodger(world, settings, dodger_seat, random):
    """Both always choose the first legal move. With `random`, one also comes and goes."""
    table = world.match(**settings)
    dodger, rival = table[dodger_seat], table[1 - dodger_seat]
    for _ in range(2000):
        if rival.heard("GAME_OVER"):
            return rival.last("GAME_OVER")
        presence = rival.last("PRESENCE")
        roll = random.random() if random else 1
        if rival.to_move and not presence["paused"]:
            rival.move()
        elif presence["late"] == dodger_seat:
            rival.ask("PLAY_ON")
        elif roll < 0.02:  # The dodger is the first to be back after a restart.
            world.crash()
            dodger = world.rejoin(dodger)
            dodger.request("ABANDON")
            rival = world.rejoin(rival)
        elif not dodger.open:
            dodger = world.rejoin(dodger)
        elif roll < 0.2:
            type_, payload = random.choice(DODGES)
            dodger.request(type_, **payload) if type_ else dodger.drop()
            world.skip(random.choice([0, 5, 19, 2 * DAY if "patience" in settings else 70]))
        else:
            if presence["away"] or presence["stand_ins"]:
                dodger.request("OPEN_MATCH", match=1)
            if dodger.to_move and not dodger.heard("GAME_OVER"):
                dodger.move()
    pytest.fail("the match never ends")


@pytest.mark.parametrize("settings", [{}, {"clock": 30}, {"stand_in": "hard"}, {"patience": DAY}])
@pytest.mark.parametrize("seed", range(max(1, SEEDS // 10)))
def test_no_sequence_of_leaving_and_returning_improves_a_result(make_world, settings, seed):
    seat = seed % 2
    honest, dodged = (
        play_against_a_dodger(make_world(seed=seed), settings, seat, random)
        for random in (None, Random(seed))
    )
    assert dodged["ending"] != "abandoned"
    honest, dodged = honest["standings"][seat], dodged["standings"][seat]
    assert dodged["place"] >= honest["place"]
    # A match that is forfeited at once is not rated, for the winner either.
    assert dodged["rating_change"] is None or dodged["rating_change"] <= honest["rating_change"]
