import orjson
import pytest
from attrs import asdict

from mesos.protocol.records import decode_record
from mesos.rules import Deal, replay, shuffle, standings
from tests.support.games import CONFORMANCE, conformance_record
from tests.support.world import move_message

TRANSPORTS_TO_TRY = ["lines", "pb"]
UNSKIPPED = [game for game in CONFORMANCE if "skip" not in game["record"]["moves"]]


def deal_with(monkeypatch, deal):
    monkeypatch.setattr("mesos.server.lobby.dealing.shuffle", lambda players, random: deal)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_whole_match_ends_as_its_record_replays(world, players):
    table = world.match(players)
    world.play(table)
    over = table[0].last("GAME_OVER")
    record = table[1].ask("GET_RECORD", match=table[0].match)["record"]
    final = replay(decode_record(orjson.dumps(record)))[-1].position
    assert final.phase == "over"
    for result, standing in zip(over["standings"], standings(final), strict=True):
        assert result.items() >= asdict(standing).items()
        assert sum(line["prestige"] for line in result["sheet"]) == result["prestige"]
        assert result["out_of"] == players
    assert table[0].ask("CREATE_LOBBY", players=2)["host"] == table[0].nickname


def test_a_move_is_answered_by_the_update_and_then_ok(world):
    first, second = world.match()
    first.move()
    assert [(m["type"], "id" in m) for m in first.inbox[-2:]] == [
        ("GAME_UPDATE", False),
        ("OK", True),
    ]
    assert second.raw[-1] == first.raw[-2]


def test_an_update_is_encoded_once_for_all_listeners(make_world):
    first, second = make_world().match()
    first.move()
    assert second.raw[-1] is first.raw[-2]


def test_nobody_hears_of_a_move_before_it_is_committed(world):
    first, second = world.match()
    first.post("MOVE_TOTEM", tile="B", version=0)
    assert not first.flush() and not second.flush()
    world.crash()
    assert world.rejoin(first).update["version"] == 0


def test_a_move_sent_twice_counts_once(world):
    first, second = world.match()
    first.post("MOVE_TOTEM", tile="B", version=0)
    assert first.refused("MOVE_TOTEM", tile="B", version=0) == "STALE_VERSION"
    assert second.update["version"] == 1


@pytest.mark.parametrize(
    ("type_", "payload", "code"),
    [
        ("MOVE_TOTEM", {"tile": "A", "version": 0}, "ILLEGAL_MOVE"),
        ("MOVE_TOTEM", {"tile": "skip", "version": 0}, "ILLEGAL_MOVE"),
        ("CHOOSE_CARD", {"card": "skip", "version": 0}, "ILLEGAL_MOVE"),
        ("CHOOSE_CARD", {"card": "B", "version": 0}, "ILLEGAL_MOVE"),
        ("EXTRA_DRAW", {"card": "hunter-1a", "version": 0}, "ILLEGAL_MOVE"),
        ("PASS", {"version": 0}, "ILLEGAL_MOVE"),
        ("MOVE_TOTEM", {"tile": "B", "version": 1}, "STALE_VERSION"),
        ("MOVE_TOTEM", {"tile": "B"}, "MALFORMED"),
        ("CREATE_LOBBY", {"players": 2}, "WRONG_PHASE"),
        ("PLAY_ON", {}, "NOT_ALLOWED"),
        ("GET_RECORD", {"match": 1}, "NOT_FOUND"),
    ],
)
def test_a_refusal_changes_nothing_and_play_goes_on(world, type_, payload, code):
    first, second = world.match()
    heard = len(second.inbox)
    assert first.refused(type_, **payload) == code
    assert len(second.inbox) == heard
    first.move(" b ")
    assert second.update["state"]["track"] == {"B": 0}


def test_a_move_out_of_turn_says_whose_turn_it_is(world):
    first, second = world.match()
    error = second.request("MOVE_TOTEM", tile="B", version=0)["payload"]
    assert error == {
        "code": "NOT_YOUR_TURN",
        "message": f"It is {first.nickname}'s turn.",
        "reason": "not_your_turn",
        "details": {"player": first.nickname},
    }


def test_a_building_that_costs_too_much_is_refused_with_the_figures(world, monkeypatch):
    deal = shuffle(2, world.random)
    deal_with(monkeypatch, Deal(deal.deck, (("ritual-shield",), *deal.buildings[1:])))
    first, second = world.match()
    first.move("C")
    second.move("F")
    error = first.request("CHOOSE_CARD", card="ritual-shield", version=2)["payload"]
    assert error["message"] == "Spirit Ward costs 5 food, you have 2."
    assert first.refused("EXTRA_DRAW", card=first.update["legal"][0], version=2) == "ILLEGAL_MOVE"
    first.move()


def test_a_restart_after_every_move_gives_the_same_game_ranked_once(world, monkeypatch):
    game = min(
        (game for game in UNSKIPPED if "extra-in-round-10" in game["covers"]),
        key=lambda game: len(game["steps"]),
    )
    record = conformance_record(game)
    deal_with(monkeypatch, record.deal)
    table = world.match(len(record.players))
    for move, step in zip(record.moves, game["steps"], strict=True):
        assert sorted(table[0].update["legal"]) == step["legal"]
        table[step["turn"]].move(move)
        world.crash()
        table = [world.rejoin(player) for player in table]
    results = table[0].last("GAME_OVER")["standings"]
    assert [r["prestige"] for r in results] == [s["prestige"] for s in game["standings"]]
    assert table[0].ask("GET_RANKING", players=len(table))["total"] == len(table)


def test_deals_that_differ_only_in_undrawn_cards_send_the_same_bytes(make_world, monkeypatch):
    deal = shuffle(2, make_world().random)
    deck = deal.deck[:9] + deal.deck[20:8:-1] + deal.deck[21:]
    other = Deal(deck, (deal.buildings[0], *(drawn[::-1] for drawn in deal.buildings[1:])))
    heard = []
    for secret in deal, other:
        deal_with(monkeypatch, secret)
        world = make_world()
        table = world.match()
        spectator = world.sign_in("Sam")
        spectator.ask("WATCH", match=table[0].match)
        world.play(table, moves=3)
        assert table[0].update["state"]["round"] == 1
        heard.append([player.raw[2:] for player in (*table, spectator, world.rejoin(table[0]))])
    assert heard[0] == heard[1]


def test_a_full_disk_refuses_the_move_until_it_has_room_again(world):
    first, second = world.match()
    world.store.fail_writes = True
    assert first.refused("MOVE_TOTEM", tile="B", version=0) == "STORAGE_FAILED"
    assert first.refused("RESIGN") == "STORAGE_FAILED"
    assert second.update["version"] == 0
    world.store.fail_writes = False
    first.move("C")
    world.crash()
    assert world.rejoin(first).update["state"]["track"] == {"C": 0}


def test_a_last_move_that_cannot_be_stored_ends_nothing(world, monkeypatch):
    record = conformance_record(min(UNSKIPPED, key=lambda game: len(game["steps"])))
    deal_with(monkeypatch, record.deal)
    table = world.match(len(record.players))
    for move in record.moves[:-1]:
        table[table[0].update["state"]["turn"]].move(move)
    mover = table[table[0].update["state"]["turn"]]
    world.store.fail_writes = True
    type_, payload = move_message(mover.update, record.moves[-1])
    assert mover.refused(type_, **payload) == "STORAGE_FAILED"
    world.store.fail_writes = False
    mover.move(record.moves[-1])
    assert mover.types[-4:] == ["GAME_UPDATE", "GAME_OVER", "AFTER_MATCH", "OK"]


def test_a_damaged_match_is_reported_and_left_alone(world, logged_errors):
    damaged, healthy = world.match(), world.match(nicknames=["Cy", "Di"])
    world.store.add_move(damaged[0].match, 0, "G")
    world.settle()
    world.crash()
    for _ in range(2):
        player = world.rejoin(damaged[0])
        assert player.last("ERROR")["code"] == "DAMAGED_MATCH"
        assert "move 1 ('G')" in logged_errors.pop()["problem"]
        player.drop()
    healthy = [world.rejoin(player) for player in healthy]
    healthy[0].move()
    assert world.rejoin(damaged[1]).ask("CREATE_LOBBY", players=2)
    logged_errors.pop()


def test_history_on_a_rejoin_is_every_event_so_far(world):
    table = world.match(3)
    world.play(table, moves=40)
    seen = [update["events"] for update in table[0].heard("GAME_UPDATE")[1:]]
    started = world.rejoin(table[0]).last("GAME_STARTED")
    assert started["history"][1:] == seen
    states = [update["state"] for update in table[0].heard("GAME_UPDATE")]
    dealt = next(state for state in states if state["round"] == states[-1]["round"])
    assert started["rows"] == [dealt["upper"], dealt["lower"]]


def test_bots_play_their_seats_and_make_it_practice(world):
    _, [ada] = world.lobby(["Ada"], players=3)
    ada.ask("ADD_BOT", level="hard")
    ada.ask("ADD_BOT", level="easy")
    ada.ask("START_LOBBY")
    world.play([ada], moves=10)
    world.crash()
    ada = world.rejoin(ada)
    world.play([ada])
    assert set(world.chooser.levels) == {"easy", "hard"}
    assert ada.last("GAME_OVER")["practice"]
    assert ada.ask("GET_RANKING", players=3)["total"] == 0
    assert ada.ask("GET_RANKING", players=3, practice=True)["total"] == 1
    assert ada.ask("GET_RATINGS")["total"] == 0


def test_a_bot_tries_again_after_a_failed_write(world):
    _, [ada] = world.lobby(["Ada"], players=2)
    ada.ask("ADD_BOT")
    world.chooser.stuck = True
    ada.ask("START_LOBBY")
    world.play([ada])
    version = ada.update["version"]
    world.chooser.stuck, world.store.fail_writes = False, True
    world.advance(10)
    assert ada.update["version"] == version
    world.store.fail_writes = False
    world.advance(world.config.retry)
    assert ada.to_move


def test_spectators_see_the_match_and_are_not_heard_at_the_table(world):
    table = world.match()
    sam, sue = world.sign_in("Sam"), world.sign_in("Sue")
    assert sam.request("WATCH", match=table[0].match)["type"] == "GAME_UPDATE"
    sue.ask("WATCH", match=table[0].match)
    assert sam.refused("MOVE_TOTEM", tile="B", version=0) == "WRONG_PHASE"
    sam.ask("SAY", text="take the hunter")
    table[0].ask("SAY", text="hello")
    assert [chat["text"] for chat in table[1].heard("CHAT")] == ["hello"]
    assert [chat["text"] for chat in sue.heard("CHAT")] == ["take the hunter", "hello"]
    sue.ask("UNWATCH")
    world.play(table)
    assert sam.raw[-1] in table[0].raw and sam.types[-1] == "GAME_OVER"
    assert sue.update["version"] == 0
    assert sam.ask("LIST_LOBBIES")["lobbies"] == []


def test_an_update_grows_with_neither_the_log_nor_the_spectators(make_world, monkeypatch):
    deal_with(monkeypatch, shuffle(2, make_world().random))
    heard = []
    for crowd in 0, 30:
        world = make_world()
        table = world.match()
        for number in range(crowd):
            world.sign_in(f"Spectator {number}").ask("WATCH", match=table[0].match)
            table[number % 2].post("SAY", text="x" * 100)
        world.play(table)
        heard.append([data for data in table[0].raw if b'"GAME_UPDATE"' in data])
    assert heard[0] == heard[1]
    placements = [orjson.loads(data)["payload"]["events"] for data in heard[0] if b'"tile"' in data]
    assert len(placements[-2]) == len(placements[0]) == 1


def test_a_private_match_is_hidden_from_strangers(world):
    table = world.match(private=True)
    sam = world.sign_in("Sam")
    assert sam.ask("LIST_LOBBIES") == {"lobbies": [], "total": 0}
    assert sam.refused("WATCH", match=table[0].match) == "NOT_FOUND"
    players = sam.ask("LIST_PLAYERS")["results"]
    assert [(p["doing"], p["lobby"], p["match"]) for p in players[:2]] == [
        ("playing", None, None)
    ] * 2
    world.play(table)
    assert sam.refused("GET_RECORD", match=table[0].match) == "NOT_FOUND"
    assert table[0].ask("GET_RECORD", match=table[0].match)["record"]["moves"]


def test_shutdown_tells_everyone_and_keeps_the_match(world):
    table = world.match()
    table[0].move()
    world.stop()
    assert [player.types[-1] for player in table] == ["SHUTDOWN"] * 2
    world.crash()
    back = world.rejoin(table[1])
    assert (back.update["version"], back.last("PRESENCE")["status"]) == (1, "paused")
