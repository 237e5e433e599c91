from mesos.protocol.values import DAY
from mesos.server.config import Limits

TRANSPORTS_TO_TRY = ["lines", "pb"]


def another_match(host, guest, **settings):
    """Both leave their table for a new one, whose number this gives."""
    for player in host, guest:
        player.ask("LEAVE_MATCH")
    guest.ask("JOIN_LOBBY", lobby=host.ask("CREATE_LOBBY", players=2, **settings)["lobby"])
    host.ask("START_LOBBY")
    return host.match


def test_seats_are_listed_with_those_that_wait_for_the_player_first(world):
    ada, bo = world.match(patience=DAY)
    began = world.clock.seconds()
    ada.move()
    world.advance(100)
    another_match(ada, bo, patience=DAY)
    world.play([bo])
    ada.ask("LEAVE_MATCH")
    code = ada.ask("CREATE_LOBBY", players=3, patience=DAY)["lobby"]
    seats = ada.ask("LIST_SEATS")
    rows = [(s["match"], s["your_turn"], s["turn"], s["since"]) for s in seats["results"]]
    assert rows == [
        (2, True, ada.nickname, began + 100),
        (1, False, bo.nickname, began),
        (None, False, None, began + 100),
    ]
    assert (seats["results"][2]["lobby"], seats["now"]) == (code, began + 100)


def test_opening_a_match_is_answered_as_a_rejoin_and_leaves_the_other_table(world):
    ada, bo = world.match(patience=DAY)
    another_match(ada, bo, patience=DAY)
    ada.inbox.clear()
    ada.ask("OPEN_MATCH", match=1)
    assert ada.types == ["GAME_STARTED", "GAME_UPDATE", "PRESENCE", "OK"]
    assert len(bo.last("PRESENCE")["away"]) == 1
    bo.ask("SAY", text="in match 2")
    assert not ada.heard("CHAT")


def test_signing_in_leads_to_the_table_where_the_player_last_was_and_did_not_leave(world):
    ada, bo = world.match(patience=DAY)
    another_match(ada, bo, patience=DAY)
    ada.ask("OPEN_MATCH", match=1)
    bo.ask("LEAVE_MATCH")
    world.crash()
    assert (world.rejoin(ada).match, world.rejoin(bo).match) == (1, None)


def test_nobody_opens_a_seat_that_is_not_theirs(world):
    first, *others = world.match(3, patience=DAY)
    first.ask("RESIGN")
    sam = world.sign_in("Sam")
    for _ in "in memory", "stored":
        for player in sam, first:
            assert player.refused("OPEN_MATCH", match=1) == "NOT_FOUND"
        for other in others:
            other.drop()
    assert sam.refused("OPEN_MATCH", match=99) == "NOT_FOUND"
    assert world.server.status()["matches"] == 0


def test_a_live_lobby_is_not_lost_by_opening_a_match(world):
    ada, _ = world.match(patience=DAY)
    ada.ask("LEAVE_MATCH")
    ada.ask("CREATE_LOBBY", players=2)
    assert ada.refused("OPEN_MATCH", match=1) == "WRONG_PHASE"
    assert ada.refused("LEAVE_MATCH") == "NOT_ALLOWED"


def test_a_player_is_told_once_when_their_turn_comes_at_another_table(world):
    first, second = world.match(patience=DAY)
    second.ask("LEAVE_MATCH")
    first.move()
    assert (second.heard("YOUR_TURN"), first.heard("YOUR_TURN")) == ([{"match": 1}], [])
    assert second.update["version"] == 0


def test_the_end_of_another_match_is_told_and_disturbs_nothing(world):
    ada, bo = world.match(patience=DAY)
    another_match(ada, bo, patience=DAY)
    bo.ask("OPEN_MATCH", match=1)
    bo.ask("RESIGN")
    assert ada.last("GAME_OVER")["match"] == 1
    assert not ada.heard("AFTER_MATCH")
    ada.ask("SAY", text="still here")
    assert not world.rejoin(ada).heard("GAME_OVER")


def test_every_result_that_was_missed_comes_at_the_next_sign_in(world):
    ada, bo = world.match(patience=DAY)
    another_match(ada, bo, patience=DAY)
    another_match(ada, bo, patience=DAY)
    ada.drop()
    for match in 1, 2:
        bo.ask("OPEN_MATCH", match=match)
        bo.ask("RESIGN")
    ada = world.rejoin(ada)
    assert ([over["match"] for over in ada.heard("GAME_OVER")], ada.match) == ([1, 2], 3)


def test_the_code_of_a_started_table_tells_its_player_which_match_to_open(world):
    code, (ada, bo) = world.lobby(["Ada", "Bo"], patience=DAY, private=True)
    ada.ask("START_LOBBY")
    ada.ask("LEAVE_MATCH")
    bo.drop()
    error = ada.request("JOIN_LOBBY", lobby=code)["payload"]
    assert (error["reason"], error["details"]) == ("already_playing", {"match": 1})


def test_an_account_has_a_limited_number_of_seats(make_world):
    world = make_world(limits=Limits(seats=2))
    ada, _ = world.match(patience=DAY)
    ada.ask("LEAVE_MATCH")
    code = ada.ask("CREATE_LOBBY", players=2, patience=DAY)["lobby"]
    ada.ask("LEAVE_MATCH")
    other, _ = world.lobby(["Cy"], players=2)
    for type_, payload in [
        ("CREATE_LOBBY", {"players": 2}),
        ("QUICK_MATCH", {"players": 2}),
        ("JOIN_LOBBY", {"lobby": other}),
    ]:
        assert ada.request(type_, **payload)["payload"]["reason"] == "too_many_seats"
    ada.ask("JOIN_LOBBY", lobby=code)


def test_the_host_closes_a_stored_match_and_its_players_hear_of_it(world):
    table = world.match(patience=DAY)
    for player in table:
        player.ask("LEAVE_MATCH")
    world.server.close_match(1)
    world.settle()
    assert table[0].last("GAME_OVER")["ending"] == "abandoned"


def test_the_code_of_ones_own_match_never_leads_to_a_strangers_lobby(world):
    world.random.seed(1)
    code, (ada, bo) = world.lobby(["Ada", "Bo"], patience=DAY, private=True)
    ada.ask("START_LOBBY")
    ada.ask("LEAVE_MATCH")
    bo.drop()
    world.random.seed(1)
    assert world.lobby(["Sam"], players=2, private=True)[0] == code
    assert ada.request("JOIN_LOBBY", lobby=code)["payload"]["reason"] == "already_playing"


def test_the_end_of_another_match_takes_nobody_from_the_table_where_they_chat(world):
    ada, bo = world.match(patience=DAY)
    another_match(ada, bo, patience=DAY)
    bo.ask("RESIGN")
    world.server.close_match(1)
    ada.ask("SAY", text="gg")
    assert {after["match"] for after in bo.heard("AFTER_MATCH")} == {2}
    assert bo.last("CHAT")["text"] == "gg"
