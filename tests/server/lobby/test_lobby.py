import pytest

from mesos.server.config import Limits

TRANSPORTS_TO_TRY = ["lines", "pb"]


def tables(player):
    """The list as a client keeps it from all that it has been sent."""
    known = {}
    for message in player.inbox:
        payload = message["payload"]
        if message["type"] == "LOBBY_LIST":
            known = {table["lobby"]: table for table in payload["lobbies"]}
        elif message["type"] == "LOBBY_CHANGES":
            known |= {table["lobby"]: table for table in payload["changed"]}
            known = {code: t for code, t in known.items() if code not in payload["removed"]}
    return known


def test_the_list_follows_a_table_from_opening_to_its_end(world):
    sam = world.sign_in("Sam")
    sam.ask("LIST_LOBBIES")
    code, (ada, bo) = world.lobby(["Ada", "Bo"], players=3)
    world.advance(1)
    assert (tables(sam)[code]["members"], tables(sam)[code]["playing"]) == (["Ada", "Bo"], False)
    ada.ask("START_LOBBY")
    world.advance(1)
    assert (tables(sam)[code]["playing"], tables(sam)[code]["match"]) == (True, ada.match)
    assert sam.refused("JOIN_LOBBY", lobby=code) == "LOBBY_FULL"
    bo.ask("RESIGN")
    world.advance(1)
    assert tables(sam) == {}


def test_one_who_subscribes_between_two_changes_misses_nothing(world):
    early, late = world.sign_in("Early"), world.sign_in("Late")
    early.ask("LIST_LOBBIES")
    world.lobby(["Bo"], players=2)
    _, [ada] = world.lobby(["Ada"], players=2)
    assert len(late.ask("LIST_LOBBIES")["lobbies"]) == 2
    ada.ask("LEAVE_LOBBY")
    world.advance(1)
    assert tables(late) == tables(early) and len(tables(late)) == 1


def test_the_list_stops_on_leaving_the_pre_lobby(world):
    sam = world.sign_in("Sam")
    sam.ask("LIST_LOBBIES")
    sam.ask("CREATE_LOBBY", players=2)
    world.advance(1)
    assert not sam.heard("LOBBY_CHANGES")


def test_a_long_list_shows_the_newest_tables(make_world):
    world = make_world(limits=Limits(listed_tables=2))
    lobbies = [world.lobby([name], players=2) for name in "ABC"]
    sam = world.sign_in("Sam")
    assert sam.ask("LIST_LOBBIES")["total"] == 3
    assert tables(sam).keys() == {lobbies[1][0], lobbies[2][0]}
    lobbies[2][1][0].ask("LEAVE_LOBBY")
    assert tables(sam).keys() == {lobbies[0][0], lobbies[1][0]}


def test_a_private_table_is_joined_by_its_code_as_typed(world):
    code, [ada] = world.lobby(["Ada"], players=2, private=True)
    bo, cy = world.sign_in("Bo"), world.sign_in("Cy")
    assert bo.ask("LIST_LOBBIES")["lobbies"] == []
    assert bo.refused("JOIN_LOBBY", lobby="AAAAA") == "NOT_FOUND"
    assert bo.ask("JOIN_LOBBY", lobby=f" {code.lower()} ") == ada.last("LOBBY")
    assert len(bo.heard("LOBBY")) == 1
    assert cy.refused("JOIN_LOBBY", lobby=code) == "LOBBY_FULL"


@pytest.mark.parametrize("going", ["LEAVE_LOBBY", "LOGOUT", None])
def test_the_host_role_passes_to_the_first_who_remains(world, going):
    _, (ada, bo, cy) = world.lobby(["Ada", "Bo", "Cy"], players=4)
    assert bo.refused("START_LOBBY") == "NOT_ALLOWED"
    if going:
        ada.ask(going)
    else:
        ada.drop()
        world.advance(world.config.grace)
    assert (cy.last("LOBBY")["host"], cy.last("LOBBY")["members"]) == ("Bo", ["Bo", "Cy"])
    bo.ask("START_LOBBY")
    assert len(cy.update["state"]["players"]) == 2


def test_a_full_table_starts_without_its_host_and_not_by_itself(world):
    _, (ada, bo) = world.lobby(["Ada", "Bo"])
    world.advance(100)
    assert ada.match is None
    bo.ask("START_LOBBY")
    assert ada.match is not None


def test_nobody_plays_alone(world):
    _, [ada] = world.lobby(["Ada"], players=2)
    assert ada.refused("START_LOBBY") == "TOO_FEW_PLAYERS"


def test_a_lobby_with_no_people_closes(world):
    code, [ada] = world.lobby(["Ada"], players=3)
    ada.ask("ADD_BOT")
    program = world.sign_in("R2", bot=True)
    program.ask("JOIN_LOBBY", lobby=code)
    ada.ask("LEAVE_LOBBY")
    assert program.last("LOBBY_LEFT") == {"reason": "closed"}
    assert program.ask("LIST_LOBBIES")["total"] == 0


def test_programs_may_open_a_table_of_their_own(world):
    first, second = world.sign_in("R1", bot=True), world.sign_in("R2", bot=True)
    second.ask("JOIN_LOBBY", lobby=first.ask("CREATE_LOBBY", players=2)["lobby"])
    second.ask("START_LOBBY")
    world.play([first, second])
    assert first.last("GAME_OVER")["practice"]


def test_the_host_adds_and_removes_bots_and_removes_players(world):
    code, (ada, bo) = world.lobby(["Ada", "Bo"], players=3)
    assert bo.refused("ADD_BOT") == bo.refused("REMOVE_MEMBER", nickname="Ada") == "NOT_ALLOWED"
    ada.ask("ADD_BOT", level="Hard")
    assert bo.last("LOBBY")["bots"] == {"Flint (bot)": "hard"}
    assert ada.refused("ADD_BOT") == "LOBBY_FULL"
    ada.ask("REMOVE_MEMBER", nickname="flint")
    ada.ask("REMOVE_MEMBER", nickname=" BO ")
    assert bo.last("LOBBY_LEFT") == {"reason": "removed"}
    assert bo.refused("JOIN_LOBBY", lobby=code) == "NOT_ALLOWED"
    assert ada.refused("REMOVE_MEMBER", nickname="Ada") == "NOT_ALLOWED"
    assert ada.last("LOBBY")["members"] == ["Ada"]


def test_the_host_changes_the_settings(world):
    _, (ada, bo, _) = world.lobby(["Ada", "Bo", "Cy"])
    assert ada.refused("CONFIGURE_LOBBY", players=2) == "LOBBY_FULL"
    assert bo.refused("CONFIGURE_LOBBY", players=4) == "NOT_ALLOWED"
    ada.ask("CONFIGURE_LOBBY", players=4, hints=True, private=True)
    assert world.sign_in("Sam").ask("LIST_LOBBIES")["total"] == 0
    ada.ask("START_LOBBY")
    assert bo.last("GAME_STARTED")["practice"]


def test_a_deal_that_cannot_be_stored_leaves_the_lobby_open(world):
    _, (ada, bo, cy) = world.lobby(["Ada", "Bo", "Cy"])
    world.store.fail_writes = True
    ada.post("START_LOBBY")
    cy.drop()
    assert ada.last("ERROR")["code"] == "STORAGE_FAILED"
    assert bo.last("LOBBY")["away"] == ["Cy"]
    world.store.fail_writes = False
    ada.ask("START_LOBBY")


def test_one_who_drops_during_the_deal_has_a_seat_to_return_to(world):
    _, (ada, bo) = world.lobby(["Ada", "Bo"])
    ada.post("START_LOBBY")
    bo.drop()
    assert world.rejoin(bo).match == ada.match


def test_chat_reaches_the_lobby_and_nobody_else(world):
    _, (ada, bo) = world.lobby(["Ada", "Bo"])
    sam = world.sign_in("Sam")
    ada.ask("SAY", text=" [/b] {0} hi ")
    [line] = bo.heard("CHAT")
    assert (line["nickname"], line["text"], line["spectator"]) == ("Ada", "[/b] {0} hi", False)
    assert ada.refused("SAY", text="\x1b[2J") == "BAD_TEXT"
    assert sam.refused("SAY", text="hi") == "WRONG_PHASE"
    assert not sam.heard("CHAT")


def test_a_quick_match_seats_those_who_ask_for_one_size_and_starts_when_full(world):
    ada, bo, cy, di = map(world.sign_in, ["Ada", "Bo", "Cy", "Di"])
    ada.ask("QUICK_MATCH", players=2)
    bo.ask("QUICK_MATCH", players=3)
    cy.post("QUICK_MATCH", players=2)
    assert di.ask("QUICK_MATCH", players=2)["members"] == ["Di"]
    assert ada.match == cy.match == 1
    assert bo.match is None
    assert ada.last("GAME_STARTED")["settings"]["clock"] == 60


def test_a_quick_match_offers_bots_after_a_wait(world):
    ada, bo = world.sign_in("Ada"), world.sign_in("Bo")
    ada.ask("QUICK_MATCH", players=4)
    bo.ask("QUICK_MATCH", players=4)
    assert ada.refused("REMOVE_MEMBER", nickname="Bo") == "NOT_ALLOWED"
    assert bo.refused("FILL_WITH_BOTS") == "NOT_ALLOWED"
    world.advance(30)
    assert bo.last("LOBBY")["bots_offered"]
    bo.ask("FILL_WITH_BOTS", level="easy")
    assert list(ada.last("GAME_STARTED")["bots"].values()) == ["easy", "easy"]


def test_a_quick_match_starts_once_the_disk_works_again(world):
    ada, bo = world.sign_in("Ada"), world.sign_in("Bo")
    world.store.fail_writes = True
    ada.ask("QUICK_MATCH", players=2)
    bo.ask("QUICK_MATCH", players=2)
    world.store.fail_writes = False
    world.advance(world.config.retry)
    assert ada.match is not None


def test_a_rematch_gathers_the_same_table(world):
    _, (ada, bo) = world.lobby(["Ada", "Bo"], players=5, clock=90)
    assert world.sign_in("Sam").refused("REMATCH") == "NOT_FOUND"
    ada.ask("ADD_BOT", level="easy")
    ada.ask("START_LOBBY")
    world.play([ada, bo])
    code = bo.ask("REMATCH")["lobby"]
    assert ada.last("REMATCH_OFFERED") == {"nickname": "Bo", "lobby": code}
    assert ada.ask("LIST_LOBBIES")["total"] == 0
    lobby = ada.ask("REMATCH")
    assert (lobby["lobby"], lobby["bots"]) == (code, {"Flint (bot)": "easy"})
    assert (lobby["settings"]["players"], lobby["settings"]["clock"]) == (3, 90)
    ada.ask("START_LOBBY")
    assert bo.match == 2


def test_who_is_online_and_where(world):
    table = world.match()
    code, _ = world.lobby(["Cy"], players=2)
    world.sign_in("Di").ask("WATCH", match=table[0].match)
    page = world.sign_in("Ed").ask("LIST_PLAYERS", offset=1)
    assert page["total"] == 5
    assert [(p["nickname"], p["doing"], p["match"]) for p in page["results"]] == [
        ("Bo", "playing", 1),
        ("Cy", "waiting", None),
        ("Di", "watching", 1),
        ("Ed", "idle", None),
    ]
    assert page["results"][1]["lobby"] == code
