"""No way of leaving, returning or standing idle improves a player's result."""

import pytest

from mesos.protocol.values import DAY


def places(player):
    return [result["place"] for result in player.last("GAME_OVER")["standings"]]


def reason(player, type_, **payload):
    return player.request(type_, **payload)["payload"].get("reason")


def test_a_seat_that_a_stand_in_played_is_not_ranked_and_gains_nothing(world):
    leaver, stayer = world.match(stand_in="hard")
    leaver.drop()
    world.advance(20)
    world.play([stayer])
    result = stayer.last("GAME_OVER")["standings"][0]
    assert result["position"] is None
    assert result["rating_change"] < stayer.last("GAME_OVER")["standings"][1]["rating_change"]
    ranked = stayer.ask("GET_RANKING", players=2)["results"]
    assert [row["nickname"] for row in ranked] == [stayer.nickname]


def test_the_record_marks_the_servers_moves_through_a_restart(world):
    table = world.match(clock=10, stand_in="easy")
    world.advance(10)
    world.crash()
    first, second = map(world.rejoin, table)
    second.drop()
    world.advance(20)
    first.ask("RESIGN")
    record = first.ask("GET_RECORD", match=first.match)["record"]
    assert record["clock_moves"][0] == 0
    assert record["moves"][1:] != []


def test_a_bot_that_plays_on_tonight_changes_nobodys_rating(world):
    _, other = world.match(patience=120)
    world.advance(120)
    other.ask("PLAY_ON")
    world.play([other])
    assert other.ask("GET_RATINGS")["total"] == 0


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("days", [0, 8])
def test_one_who_left_a_rival_waiting_cannot_abandon(world, restart, days):
    loser, winner = world.match()
    loser.drop()
    world.advance(30)
    world.crash() if restart else winner.drop()
    world.skip(days * DAY)
    loser = world.rejoin(loser)
    assert loser.last("PRESENCE")["awaited"] == [0]
    assert reason(loser, "ABANDON") == "forfeit_awaited"
    world.advance(1000)
    assert not loser.heard("GAME_OVER")


@pytest.mark.parametrize("settings", [{}, {"patience": 60}])
def test_a_rated_match_is_abandoned_when_everyone_agrees_even_apart(world, settings):
    table = world.match(3, **settings)
    for player in table:
        world.crash()
        player = world.rejoin(player)
        assert player.last("PRESENCE")["abandoning"] == list(range(player.seat))
        player.ask("ABANDON")
    assert player.last("GAME_OVER")["ending"] == "abandoned"


def test_a_move_takes_back_an_agreement_to_abandon(world):
    first, second = world.match(patience=60)
    first.ask("ABANDON")
    first.move()
    second.ask("ABANDON")
    assert second.last("PRESENCE")["abandoning"] == [1]
    assert not second.heard("GAME_OVER")


@pytest.mark.parametrize("settings", [{}, {"patience": 60}])
@pytest.mark.parametrize(("days", "ends"), [(6.9, False), (7.1, True)])
def test_a_match_that_the_others_have_forgotten_can_be_abandoned(world, settings, days, ends):
    table = world.match(**settings)
    world.crash()
    world.skip(days * DAY)
    alone = world.rejoin(table[1])
    alone.ask("ABANDON")
    assert bool(alone.heard("GAME_OVER")) == ends


@pytest.mark.parametrize("moves_first", [False, True])
def test_holding_ones_own_turn_for_a_week_voids_nothing(world, moves_first):
    staller, rival = world.match(patience=14 * DAY)
    rival.drop()
    world.skip(8 * DAY)
    if moves_first:
        staller.move()
    staller.ask("ABANDON")
    assert not staller.heard("GAME_OVER")


def test_a_resignation_ends_the_agreements_to_abandon(world):
    first, second, third = world.match(3, patience=60)
    first.ask("ABANDON")
    second.ask("ABANDON")
    third.ask("RESIGN")
    assert first.last("PRESENCE")["abandoning"] == []


def test_someone_who_sat_at_the_table_until_a_crash_has_been_seen(world):
    table = world.match(patience=60)
    world.skip(8 * DAY)
    world.crash()
    alone = world.rejoin(table[1])
    alone.ask("ABANDON")
    assert not alone.heard("GAME_OVER")


def test_looking_in_for_an_instant_does_not_restart_the_countdown(world):
    rival, dodger = world.match()
    for left in 120, 70, 20:
        dodger.drop()
        assert rival.last("PRESENCE")["forfeit_in"] == left
        world.advance(50)
        dodger = world.rejoin(dodger)
    assert places(rival) == [1, 2]


def test_the_countdown_starts_afresh_once_the_absentee_has_moved(world):
    absentee, rival = world.match()
    absentee.drop()
    world.advance(100)
    absentee = world.rejoin(absentee)
    absentee.move()
    absentee.drop()
    assert rival.last("PRESENCE")["forfeit_in"] == 120


@pytest.mark.parametrize(
    ("type_", "payload"), [("LEAVE_MATCH", {}), ("LOOKING", {"looking": False})]
)
def test_going_elsewhere_or_looking_away_is_an_absence_at_a_live_table(world, type_, payload):
    stayer, leaver = world.match()
    leaver.ask(type_, **payload)
    world.advance(120)
    assert places(stayer) == places(leaver) == [1, 2]


def test_one_who_is_not_looking_still_hears_and_comes_back_by_moving(world):
    first, second = world.match()
    first.ask("LOOKING", looking=False)
    assert first.last("PRESENCE")["status"] == "suspended"
    first.move()
    assert second.last("PRESENCE")["away"] == []


def test_fresh_nicknames_who_resign_give_no_rating(world):
    farmer = world.sign_in("Farmer")
    for number in range(3):
        fresh = world.sign_in(f"Fresh {number}")
        fresh.ask("JOIN_LOBBY", lobby=farmer.ask("CREATE_LOBBY", players=2)["lobby"])
        fresh.ask("START_LOBBY")
        fresh.ask("RESIGN")
    assert farmer.ask("GET_RATINGS")["total"] == 0


def leave_to_the_clock(world, idler, rival):
    while not rival.last("PRESENCE")["away"]:
        world.play([rival])
        world.advance(60)
    return [update["made_by"] for update in idler.heard("GAME_UPDATE")].count("clock")


def test_walking_away_with_the_client_open_counts_as_absence(world):
    idler, rival = world.match(clock=60)
    assert leave_to_the_clock(world, idler, rival) == 3
    assert rival.last("PRESENCE")["away"][0]["idle"]
    world.advance(120)
    assert places(rival) == [2, 1]


@pytest.mark.parametrize(
    ("type_", "payload"), [("SAY", {"text": "back"}), ("LOOKING", {"looking": True})]
)
def test_an_idle_player_is_back_once_they_act(world, type_, payload):
    idler, rival = world.match(clock=60)
    leave_to_the_clock(world, idler, rival)
    idler.ask(type_, **payload)
    assert (rival.last("PRESENCE")["status"], rival.last("PRESENCE")["away"]) == ("playing", [])


@pytest.mark.parametrize("connected", [False, True])
def test_a_program_cannot_take_a_seat_in_a_rated_match(world, connected):
    first, second = world.match(patience=60)
    if not connected:
        first.drop()
    program = world.sign_in(first.nickname, token=first.token, bot=True)
    assert program.match is None
    assert reason(program, "OPEN_MATCH", match=first.match) == "program_in_rated_match"
    assert program.refused("MOVE_TOTEM", tile="B", version=0) == "WRONG_PHASE"
    assert world.rejoin(first).match == second.match


def test_a_member_who_returns_as_a_program_makes_the_match_practice(world):
    _, (ada, bo) = world.lobby(["Ada", "Bo"])
    world.sign_in("Bo", token=bo.token, bot=True)
    assert not ada.last("LOBBY")["rated"]
    ada.ask("START_LOBBY")
    assert ada.last("GAME_STARTED")["practice"]


def test_programs_and_people_do_not_meet_in_a_quick_match(world):
    ada, program = world.sign_in("Ada"), world.sign_in("R2", bot=True)
    code = ada.ask("QUICK_MATCH", players=2)["lobby"]
    assert reason(program, "JOIN_LOBBY", lobby=code) == "quick_table_mixed"
    assert program.ask("QUICK_MATCH", players=2)["members"] == ["R2"]
    world.sign_in("R3", bot=True).ask("QUICK_MATCH", players=2)
    assert (ada.match, program.match) == (None, 1)


@pytest.mark.parametrize(
    ("people", "bot", "setting", "rated", "hints"),
    [
        (2, False, False, True, False),
        (2, False, True, False, True),
        (2, True, False, False, False),
        (1, True, False, False, True),
    ],
)
def test_the_lobby_says_what_will_hold(world, people, bot, setting, rated, hints):
    _, (ada, *_) = world.lobby(["Ada", "Bo"][:people], players=3, hints=setting)
    if bot:
        ada.ask("ADD_BOT")
    assert (ada.last("LOBBY")["rated"], ada.last("LOBBY")["hints"]) == (rated, hints)
    ada.ask("START_LOBBY")
    started = ada.last("GAME_STARTED")
    assert (not started["practice"], started["hints"]) == (rated, hints)
