import pytest

TRANSPORTS_TO_TRY = ["lines", "pb"]
DAY = 24 * 60 * 60


def status(player):
    return player.last("PRESENCE")["status"]


def test_a_silent_player_is_pinged_and_dropped_after_four_heartbeats(world):
    table = world.match(3)
    table[0].cut = True
    world.advance(19.9)
    assert table[1].last("PRESENCE")["away"] == []
    world.advance(0.2)
    [absence] = table[1].last("PRESENCE")["away"]
    assert absence == {"seat": 0, "resigned": False, "grace": 20, "idle": False}
    assert table[1].open


def test_turns_are_skipped_after_the_grace_until_the_player_returns(world):
    first, *others = world.match(3)
    first.drop()
    world.advance(19.9)
    assert others[0].update["version"] == 0
    world.advance(0.2)
    assert others[0].update["events"] == [{"kind": "skip", "seat": 0}]
    world.play(others, moves=20)
    first = world.rejoin(first)
    assert first.types[-4:] == ["AUTHENTICATION_RESULT", "GAME_STARTED", "GAME_UPDATE", "PRESENCE"]
    world.play(others)
    world.advance(100)
    assert first.to_move


def test_a_return_within_the_grace_costs_nothing(world):
    first, second, _ = world.match(3)
    first.drop()
    world.advance(15)
    first = world.rejoin(first)
    world.advance(100)
    assert (first.update["version"], second.last("PRESENCE")["away"]) == (0, [])


def test_signing_out_of_a_match_is_an_absence(world):
    first, second, _ = world.match(3)
    first.ask("LOGOUT")
    assert [absence["seat"] for absence in second.last("PRESENCE")["away"]] == [0]
    assert first.refused("SAY", text="hi") == "WRONG_PHASE"
    assert first.ask("AUTHENTICATE", nickname=first.nickname, token=first.token)["match"]


def test_the_one_who_stays_wins_by_forfeit(world):
    stayer, leaver = world.match()
    leaver.drop()
    assert stayer.last("PRESENCE")["forfeit_in"] == 120
    assert stayer.refused("MOVE_TOTEM", tile="B", version=0) == "PAUSED"
    world.advance(119.9)
    assert not stayer.heard("GAME_OVER")
    world.advance(0.2)
    over = stayer.last("GAME_OVER")
    assert (over["ending"], [r["place"] for r in over["standings"]]) == ("forfeit", [1, 2])
    assert stayer.ask("GET_RECORD", match=stayer.match)["record"]["forfeit_winner"] == 0
    assert stayer.ask("GET_RANKING", players=2)["total"] == 0
    assert stayer.ask("GET_MATCHES")["results"][0]["place"] == 1
    leaver = world.rejoin(leaver)
    assert leaver.heard("GAME_OVER") == [over]
    leaver.ask("PING")
    leaver.drop()
    assert not world.rejoin(leaver).heard("GAME_OVER")


def test_a_result_sent_down_a_dead_link_comes_again(world):
    first, second = world.match()
    first.cut = True
    second.ask("RESIGN")
    assert world.rejoin(first).last("GAME_OVER")["standings"][0]["place"] == 1


def test_a_return_calls_off_the_forfeit(world):
    stayer, leaver = world.match()
    leaver.drop()
    world.advance(100)
    world.rejoin(leaver)
    world.advance(1000)
    stayer.move()


@pytest.mark.parametrize("silently", [False, True])
def test_a_match_that_everyone_drops_from_waits_unchanged(world, silently):
    table = world.match()
    world.play(table, moves=7)
    for player in table:
        player.cut = True
        if not silently:
            player.lose(cleanly=False)
    world.advance(1000)
    assert world.server.status()["matches"] == 0
    alone = world.rejoin(table[1])
    world.advance(1000)
    assert status(alone) == "paused"
    assert world.rejoin(table[0]).update == table[0].update | {"events": []}
    assert status(alone) == "playing"


@pytest.mark.parametrize("restart", [False, True])
def test_a_forfeit_countdown_goes_on_for_one_who_was_waiting(world, restart):
    stayer, leaver = world.match()
    leaver.drop()
    world.advance(70)
    world.crash() if restart else stayer.drop()
    world.advance(500)
    stayer = world.rejoin(stayer)
    assert stayer.last("PRESENCE")["forfeit_in"] == 50
    world.advance(120)
    assert stayer.last("GAME_OVER")["standings"][0]["place"] == 1


def test_after_a_restart_grace_starts_when_play_does(world):
    table = world.match(3)
    world.crash(downtime=DAY)
    second = world.rejoin(table[1])
    world.advance(300)
    world.rejoin(table[2])
    world.advance(19.9)
    assert second.update["version"] == 0
    world.advance(0.2)
    assert second.update["version"] == 1


def test_one_who_returns_alone_may_abandon_a_practice_match(world):
    table = world.match(hints=True)
    assert table[0].refused("ABANDON") == "NOT_ALLOWED"
    world.crash()
    alone = world.rejoin(table[0])
    alone.ask("ABANDON")
    assert (alone.last("GAME_OVER")["ending"], alone.last("GAME_OVER")["standings"]) == (
        "abandoned",
        [],
    )
    assert alone.ask("GET_MATCHES")["total"] == 0
    assert world.rejoin(table[1]).heard("GAME_OVER") == alone.heard("GAME_OVER")


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
def test_a_paused_match_is_kept_for_thirty_days(world, days, kept):
    table = world.match()
    world.stop()
    world.crash(downtime=365 * DAY)
    world.clock.advance(days * DAY)
    world.settle()
    assert (world.rejoin(table[0]).match is not None) == kept


def test_a_program_is_not_kept_waiting_for_ever(make_world):
    world = make_world(keep_paused=7000, heartbeat=1000)
    code, [ada] = world.lobby(["Ada"], players=2)
    program = world.sign_in("R2", bot=True)
    program.ask("JOIN_LOBBY", lobby=code)
    ada.ask("START_LOBBY")
    ada.drop()
    world.advance(6999)
    assert not program.heard("GAME_OVER")
    world.advance(3600)
    assert program.last("GAME_OVER")["ending"] == "abandoned"


def test_programs_do_not_play_on_without_a_person(world):
    code, [ada] = world.lobby(["Ada"], players=3)
    programs = [world.sign_in(name, bot=True) for name in ("R1", "R2")]
    for program in programs:
        program.ask("JOIN_LOBBY", lobby=code)
    ada.ask("START_LOBBY")
    ada.drop()
    world.advance(1000)
    assert status(programs[0]) == "paused"
    assert programs[0].refused("ABANDON") == "NOT_ALLOWED"
    assert world.rejoin(ada).last("GAME_STARTED")["practice"]
    assert status(programs[0]) == "playing"


def test_one_who_resigns_is_skipped_at_once_places_last_and_is_free(world):
    first, *others = world.match(3)
    first.ask("RESIGN")
    assert first.last("PRESENCE")["away"][0]["resigned"]
    assert others[0].update["events"] == [{"kind": "skip", "seat": 0}]
    first.ask("CREATE_LOBBY", players=2)
    world.crash()
    assert world.rejoin(first).match is None
    others = [world.rejoin(player) for player in others]
    world.play(others)
    over = others[0].last("GAME_OVER")
    assert (over["ending"], over["standings"][0]["place"]) == ("played", 3)


def test_resignations_that_leave_one_seat_end_the_match(world):
    table = world.match(3)
    table[1].ask("RESIGN")
    table[0].ask("RESIGN")
    assert [result["place"] for result in table[2].last("GAME_OVER")["standings"]] == [2, 3, 1]
    record = table[2].ask("GET_RECORD", match=table[2].match)["record"]
    assert (record["resigned"], record["forfeit_winner"]) == ([1, 0], 2)


def test_the_last_person_to_resign_ends_a_match_of_bots(world):
    _, [ada] = world.lobby(["Ada"], players=4)
    ada.ask("FILL_WITH_BOTS")
    ada.ask("START_LOBBY")
    ada.ask("RESIGN")
    assert ada.last("GAME_OVER")["standings"][ada.seat]["place"] == 4
    assert "forfeit_winner" in ada.ask("GET_RECORD", match=ada.match)["record"]


def test_a_stand_in_plays_for_the_absent_and_the_match_stays_rated(world):
    leaver, stayer = world.match(stand_in="easy")
    leaver.drop()
    world.advance(20)
    assert stayer.update["made_by"] == "stand-in"
    world.play([stayer])
    assert set(world.chooser.levels) == {"easy"}
    assert stayer.last("GAME_OVER")["ending"] == "played"
    assert stayer.ask("GET_RATINGS")["total"] == 2


@pytest.mark.parametrize("restart", [False, True])
def test_one_who_was_playing_on_with_a_stand_in_does_so_again_after_a_drop(world, restart):
    leaver, stayer = world.match(stand_in="easy")
    leaver.drop()
    world.advance(20)
    world.crash() if restart else stayer.drop()
    stayer = world.rejoin(stayer)
    world.advance(20)
    world.play([stayer])
    assert stayer.last("GAME_OVER")["ending"] == "played"


def test_a_return_takes_the_seat_back_from_a_stand_in_that_is_thinking(world):
    leaver, stayer = world.match(stand_in="hard")
    world.chooser.stuck = True
    leaver.drop()
    world.advance(25)
    assert world.chooser.levels == ["hard"]
    leaver = world.rejoin(leaver)
    world.chooser.stuck = False
    world.advance(100)
    assert stayer.update["version"] == 0
    leaver.move("F")
