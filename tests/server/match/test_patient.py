import pytest

from mesos.protocol.values import DAY

TRANSPORTS_TO_TRY = ["lines", "pb"]


def presence(player):
    return player.last("PRESENCE")


def test_a_table_of_friends_waits_however_long_someone_is_away(world):
    first, second = world.match(patience=120)
    first.drop()
    world.advance(200)
    world.skip(90 * DAY)
    assert (second.update["version"], presence(second)["status"]) == (0, "playing")
    assert [absence["seat"] for absence in presence(second)["away"]] == [0]
    world.rejoin(first).move()
    assert second.update["version"] == 1


def test_friends_who_are_never_online_together_finish_a_match_through_restarts(world):
    table = world.match(patience=2 * DAY)
    for visit in range(200):
        world.crash(downtime=DAY)
        visitor = world.rejoin(table[visit % 2])
        if visitor.match:
            world.play([visitor])
        if visitor.heard("GAME_OVER"):
            break
    over = visitor.last("GAME_OVER")
    assert (over["ending"], over["practice"]) == ("played", False)
    assert all(result["rating"] for result in over["standings"])
    assert world.rejoin(table[(visit + 1) % 2]).heard("GAME_OVER") == [over]


def test_a_match_that_waits_takes_no_memory(world):
    timers = world.server.status()["timers"]
    for player in world.match(patience=60):
        player.drop()
    assert (world.server.status()["matches"], world.server.status()["timers"]) == (0, timers)


@pytest.mark.parametrize("restart", [False, True])
def test_bots_move_with_nobody_looking(world, restart):
    _, [ada] = world.lobby(["Ada"], players=3, patience=60)
    ada.ask("FILL_WITH_BOTS")
    ada.ask("START_LOBBY")
    world.chooser.stuck = True
    world.play([ada])
    ada.drop()
    world.chooser.stuck = False
    world.crash() if restart else world.settle()
    assert world.server.status()["matches"] == 0
    world.chooser.stuck = True
    assert world.rejoin(ada).to_move


def test_a_bot_plays_on_only_for_a_late_player_and_only_when_asked(world):
    late, other = world.match(patience=120, stand_in="easy")
    late.drop()
    world.advance(119)
    assert other.request("PLAY_ON")["payload"]["reason"] == "not_late"
    assert presence(other)["late"] is None
    world.advance(1)
    assert (presence(other)["late"], presence(other)["waited"]) == (0, 120)
    world.advance(500)
    assert other.update["version"] == 0
    other.ask("PLAY_ON")
    assert (other.update["version"], other.update["made_by"]) == (1, "stand-in")
    assert (presence(other)["late"], presence(other)["stand_ins"]) == (None, [0])
    world.play([other])
    assert other.last("GAME_OVER")["ending"] == "played"
    assert set(world.chooser.levels) == {"easy"}


def test_nobody_has_a_bot_play_for_themselves(world):
    late, _ = world.match(patience=1)
    world.advance(2)
    assert late.request("PLAY_ON")["payload"]["reason"] == "your_own_turn"
    assert late.refused("START_CLOCK") == "NOT_ALLOWED"


def test_a_late_player_who_moves_is_no_longer_late(world):
    late, other = world.match(patience=10)
    world.advance(10)
    late.move()
    assert presence(other)["late"] is None
    assert late.refused("PLAY_ON") == "NOT_ALLOWED"


@pytest.mark.parametrize("how", ["sign in", "OPEN_MATCH", "LOOKING", "move"])
def test_a_stand_in_plays_until_its_player_is_back(world, how):
    late, other = world.match(patience=10)
    world.advance(10)
    world.chooser.stuck = True
    other.ask("PLAY_ON")
    late.ask("SAY", text="let it play")
    assert presence(other)["stand_ins"] == [0]
    match how:
        case "sign in":
            late = world.rejoin(late)
        case "OPEN_MATCH":
            late.ask("OPEN_MATCH", match=late.match)
        case "LOOKING":
            late.ask("LOOKING", looking=True)
        case "move":
            late.move()
    world.chooser.stuck = False
    world.play([other])
    assert presence(other)["stand_ins"] == []
    assert late.to_move
    assert not any(update["made_by"] for update in other.heard("GAME_UPDATE"))


def test_a_stand_in_and_lateness_last_through_a_restart(world):
    _, other = world.match(patience=100)
    world.skip(200)
    world.crash()
    other = world.rejoin(other)
    assert presence(other)["late"] == 0
    world.chooser.stuck = True
    other.ask("PLAY_ON")
    world.crash()
    assert world.rejoin(other).update["version"] == 1


def test_one_who_resigns_is_skipped_with_nobody_there(world):
    first, second, third = world.match(3, patience=60, stand_in="hard")
    second.ask("RESIGN")
    third.drop()
    first.move()
    assert first.update["events"] == [{"kind": "skip", "seat": 1}]


def test_a_returning_player_is_told_where_their_news_begins_and_can_replay_it(world):
    away, *others = world.match(3, patience=60)
    away.move()
    away.drop()
    world.play(others)
    away = world.rejoin(away)
    assert away.last("GAME_STARTED")["last_own_move"] == 1
    start, *moves = away.ask("GET_RECAP")["steps"]
    seen = others[0].heard("GAME_UPDATE")
    assert start == seen[1] | {"events": []}
    assert moves == seen[2:] != []


def test_what_a_stand_in_did_is_news_too_up_to_a_limit(world):
    late, *others = world.match(3, patience=1)
    late.drop()
    world.advance(1)
    others[0].ask("PLAY_ON")
    world.play(others, moves=40)
    late = world.rejoin(late)
    assert late.last("GAME_STARTED")["last_own_move"] == 0
    steps = late.ask("GET_RECAP")["steps"]
    assert (len(steps), steps[-1]["version"]) == (41, late.update["version"])
    assert "stand-in" in [step["made_by"] for step in steps]
