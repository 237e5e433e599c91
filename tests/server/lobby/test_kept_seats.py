import pytest

from mesos.protocol.values import DAY


def test_a_host_who_drops_for_a_moment_keeps_the_table_its_code_and_the_nickname(world):
    code, [ada] = world.lobby(["Ada"], players=3)
    ada.drop()
    world.advance(19)
    assert world.connect().refused("AUTHENTICATE", nickname="Ada") == "NICKNAME_TAKEN"
    bo = world.sign_in("Bo")
    assert bo.ask("JOIN_LOBBY", lobby=code)["away"] == ["Ada"]
    back = world.rejoin(ada)
    assert (back.token, back.last("AUTHENTICATION_RESULT")["lobby"]) == (ada.token, code)
    world.advance(100)
    assert (bo.last("LOBBY")["host"], bo.last("LOBBY")["away"]) == ("Ada", [])


def test_a_live_lobby_lets_go_of_the_seat_and_the_nickname_after_the_grace(world):
    code, [ada] = world.lobby(["Ada"], players=2)
    ada.drop()
    world.advance(20)
    assert world.sign_in("Ada").refused("JOIN_LOBBY", lobby=code) == "NOT_FOUND"


def test_a_quick_match_does_not_start_with_someone_who_has_dropped(world):
    ada, bo = world.sign_in("Ada"), world.sign_in("Bo")
    ada.ask("QUICK_MATCH", players=2)
    ada.drop()
    bo.ask("QUICK_MATCH", players=2)
    assert bo.match is None
    assert world.rejoin(ada).match == bo.match == 1


def test_a_patient_lobby_is_kept_through_a_restart_with_its_bots_and_its_removals(world):
    code, (ada, bo, cy) = world.lobby(["Ada", "Bo", "Cy"], players=4, patience=120)
    ada.ask("ADD_BOT", level="hard")
    ada.ask("REMOVE_MEMBER", nickname="Cy")
    before = bo.last("LOBBY")
    world.crash(downtime=100 * DAY)
    assert world.rejoin(bo).last("LOBBY") == before | {"away": ["Ada"]}
    cy = world.rejoin(cy)
    assert cy.ask("LIST_LOBBIES")["lobbies"][0]["patience"] == 120
    assert cy.refused("JOIN_LOBBY", lobby=code) == "NOT_ALLOWED"


@pytest.mark.parametrize(("days", "kept"), [(13.9, True), (14.1, False)])
def test_a_patient_lobby_is_kept_for_fourteen_days(world, days, kept):
    code, [ada] = world.lobby(["Ada"], players=2, patience=120)
    ada.drop()
    world.skip(days * DAY)
    world.crash()
    assert (world.sign_in("Bo").request("JOIN_LOBBY", lobby=code)["type"] == "LOBBY") == kept


def test_a_match_starts_without_those_who_have_stepped_out_and_calls_them(world):
    _, members = world.lobby(["Ada", "Bo", "Cy"], patience=120)
    ada, bo, cy = members
    ada.ask("LEAVE_MATCH")
    bo.drop()
    cy.ask("START_LOBBY")
    assert ada.match is None
    bo = world.rejoin(bo)
    assert bo.match == 1
    world.play([bo, cy])
    assert ada.heard("YOUR_TURN") == [{"match": 1}]
    assert world.rejoin(ada).match is None


def test_stepping_out_keeps_the_seat_and_leaving_gives_it_up(world):
    code, (ada, bo) = world.lobby(["Ada", "Bo"], patience=120)
    bo.ask("LEAVE_MATCH")
    assert bo.ask("JOIN_LOBBY", lobby=code)["members"] == ["Ada", "Bo"]
    bo.ask("LEAVE_LOBBY")
    ada.ask("LEAVE_LOBBY")
    world.crash()
    assert world.server.status()["lobbies"] == 0


def test_a_change_that_cannot_be_stored_changes_nothing(world):
    code, [ada] = world.lobby(["Ada"], players=3, patience=120)
    bo = world.sign_in("Bo")
    world.store.fail_writes = True
    assert bo.refused("JOIN_LOBBY", lobby=code) == ada.refused("ADD_BOT") == "STORAGE_FAILED"
    assert bo.refused("CREATE_LOBBY", players=2, patience=1) == "STORAGE_FAILED"
    assert (ada.last("LOBBY")["members"], world.server.status()["lobbies"]) == (["Ada"], 1)


def test_a_lobby_changes_its_pace(world):
    code, (ada, bo) = world.lobby(["Ada", "Bo"])
    bo.drop()
    ada.ask("CONFIGURE_LOBBY", players=2, patience=120)
    world.advance(100)
    world.crash()
    ada = world.rejoin(ada)
    assert ada.request("CONFIGURE_LOBBY", players=2)["payload"]["reason"] == "member_away"
    assert world.rejoin(bo).last("LOBBY")["lobby"] == code
    ada.ask("CONFIGURE_LOBBY", players=2)
    world.crash()
    assert world.server.status()["lobbies"] == 0


def test_the_lobby_sees_who_is_not_looking(world):
    _, (ada, bo) = world.lobby(["Ada", "Bo"])
    ada.ask("LOOKING", looking=False)
    world.advance(100)
    assert (bo.last("LOBBY")["members"], bo.last("LOBBY")["away"]) == (["Ada", "Bo"], ["Ada"])


def test_the_bots_of_an_empty_lobby_are_not_busy(world):
    _, [ada] = world.lobby(["Ada"], players=5, patience=120)
    ada.ask("FILL_WITH_BOTS")
    assert world.server.status()["bots"] == 4
    ada.drop()
    assert world.server.status()["bots"] == 0


def test_a_lobby_that_is_visited_outlasts_its_fourteen_days_and_a_restart(world):
    code, [ada] = world.lobby(["Ada"], players=2, patience=120)
    for _ in range(4):
        ada.drop()
        world.skip(5 * DAY)
        ada = world.rejoin(ada)
        world.skip(3600)
    world.crash()
    assert world.rejoin(ada).last("LOBBY")["lobby"] == code


def test_in_a_quick_match_someone_who_can_play_takes_the_seat_of_one_who_has_dropped(world):
    ada, bo, cy = map(world.sign_in, ["Ada", "Bo", "Cy"])
    ada.ask("QUICK_MATCH", players=2)
    ada.drop()
    bo.ask("QUICK_MATCH", players=2)
    cy.ask("QUICK_MATCH", players=2)
    assert (bo.match, cy.match, world.rejoin(ada).match) == (1, 1, None)
