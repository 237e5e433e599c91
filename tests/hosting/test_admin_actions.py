"""What the organiser's commands do to those who are playing meanwhile."""

import pytest
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from mesos.hosting.admin_actions import AdminActions
from mesos.hosting.admin_client import AdminError
from tests.server.sessions.test_accounts import Notifier
from tests.support.world import World


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path / "server.db")
    yield world
    world.store.crash()


def admin(world, command, *arguments):
    outcomes = []
    action = AdminActions(world.server, world.store).carry_out(command, list(arguments))
    Deferred.fromCoroutine(action).addBoth(outcomes.append)
    world.settle()
    [outcome] = outcomes
    if isinstance(outcome, Failure):
        outcome.raiseException()
    return outcome


def stored_anywhere(world, text):
    return any(text in file.read_bytes().lower() for file in world.path.parent.iterdir())


@pytest.mark.parametrize("settings", [{}, {"patience": 60}])
def test_a_renamed_player_plays_on_under_the_new_name(world, settings):
    table = world.match(nicknames=["Rude", "Bo"], **settings)
    world.play(table, 5)
    table[0].ask("SAY", text="rude is a name")
    table[1].ask("SAY", text="so it is")
    admin(world, "rename", "rude", "Rudi")
    assert [player.last("SHUTDOWN") for player in table] == [{"renamed": True}] * 2
    table = [world.rejoin(player) for player in table]
    assert {player.nickname for player in table} == {"Rudi", "Bo"}
    world.play(table)
    assert {row["nickname"] for row in table[0].ask("GET_RATINGS")["results"]} == {"Rudi", "Bo"}
    assert not any(b"rude" in message.lower() for player in table for message in player.raw)
    assert not stored_anywhere(world, b"rude")


def test_a_notice_that_is_due_follows_a_rename(tmp_path):
    world = World(tmp_path / "server.db", notifier=Notifier())
    first, second = world.match(nicknames=["Rude", "Crude"], patience=600)
    second.ask("SET_NOTIFICATIONS", url="https://ntfy.example/x")
    first.move()
    admin(world, "rename", first.nickname, "Al")
    admin(world, "rename", second.nickname, "Bo")
    world.advance(60)
    [(_, notice)] = world.notifier.sent
    assert (notice["player"], notice["members"]) == ("Bo", ("Al", "Bo"))
    world.store.crash()


def test_banning_the_old_name_does_not_lock_out_its_renamed_owner(world):
    rude = world.sign_in("Rude")
    admin(world, "rename", "Rude", "Rudi")
    admin(world, "ban", "Rude")
    assert world.rejoin(rude).nickname == "Rudi"


def test_a_lobby_in_memory_does_not_store_the_old_name_again(world):
    code, table = world.lobby(["Rude", "Bo"], players=3, patience=60)
    _, [cy] = world.lobby(["Cy"], players=3, patience=60)
    cy.ask("SAY", text="Where is Rude?")
    admin(world, "rename", "Rude", "Rudi")
    rudi, bo = map(world.rejoin, table)
    assert (bo.last("LOBBY")["lobby"], bo.last("LOBBY")["members"]) == (code, ["Rudi", "Bo"])
    for host in (rudi, cy):
        host.ask("ADD_BOT")
    assert not stored_anywhere(world, b"rude")


def test_a_bot_that_was_to_move_still_does_after_a_rename(world):
    _, [ada] = world.lobby(["Rude"], players=2, patience=60)
    ada.ask("ADD_BOT")
    world.chooser.stuck = True
    ada.ask("START_LOBBY")
    world.play([ada])
    admin(world, "rename", "Rude", "Rudi")
    world.chooser.stuck = False
    world.settle()
    assert world.server.status()["matches"] == 0
    assert world.rejoin(ada).to_move


@pytest.mark.parametrize("new", ["Bo", "Elk (bot)", "", "a\x1b"])
def test_a_bad_new_name_disturbs_nobody(world, new):
    table = world.match()
    with pytest.raises(AdminError):
        admin(world, "rename", "Ada", new)
    assert all(player.open for player in table)


def test_deleting_a_player_ends_their_tables_and_tells_the_others(world):
    _, (gone, cy) = world.lobby(["Gone", "Cy"], players=3, patience=60)
    gone.ask("LEAVE_MATCH")
    bo = world.sign_in("Bo")
    bo.ask("JOIN_LOBBY", lobby=gone.ask("CREATE_LOBBY", players=2)["lobby"])
    gone.ask("START_LOBBY")
    gone.ask("SAY", text="goodbye")
    admin(world, "delete-player", "gone")
    assert gone.last("REPLACED") == {"by_host": "deleted"}
    assert bo.last("GAME_OVER")["ending"] == "abandoned"
    assert world.rejoin(cy).last("LOBBY")["members"] == ["Cy"]
    bo.ask("REMATCH")
    bo.ask("CONFIGURE_LOBBY", players=2, patience=60)  # Which stores the chat.
    assert not stored_anywhere(world, b"gone")


def test_a_banned_player_is_told_and_kept_out_until_unbanned(world):
    _, (ada, troll) = world.lobby(["Ada", "Troll"], patience=60)
    admin(world, "ban", "troll")
    assert (troll.open, troll.last("ERROR")["reason"]) == (False, "banned")
    assert ada.last("LOBBY")["members"] == ["Ada"]
    for token in (troll.token, None):
        assert (
            world.connect().refused("AUTHENTICATE", nickname="TROLL", token=token) == "NOT_ALLOWED"
        )
    admin(world, "unban", "troll")
    assert world.rejoin(troll).nickname == "Troll"


def test_an_unbanned_nickname_that_nobody_holds_is_forgotten(world):
    admin(world, "ban", "Rude")
    admin(world, "unban", "rude")
    found = world.store.find_account("rude")
    world.settle()
    assert found.result is None


def test_a_freed_nickname_opens_only_to_its_code_and_only_once(world):
    ada = world.sign_in("Ada")
    code = admin(world, "free-nickname", "ada")["code"]
    assert ada.last("REPLACED") == {"by_host": "freed"}
    world.crash(downtime=6 * 86400)
    for token in (ada.token, None):
        assert (
            world.connect().refused("AUTHENTICATE", nickname="Ada", token=token) == "NICKNAME_TAKEN"
        )
    assert world.sign_in("Ada", token=code).token != code
    assert world.connect().refused("AUTHENTICATE", nickname="Ada", token=code) == "NICKNAME_TAKEN"


def test_an_invitation_is_the_same_until_it_is_revoked(world):
    world.server.invite_only = True
    first = admin(world, "invite", False)
    assert admin(world, "invite", False) == first
    ada = world.sign_in("Ada", invitation=first)
    world.sign_in("Bo", invitation=admin(world, "invite", True))
    assert world.connect().refused("AUTHENTICATE", nickname="Cy", invitation=first) == "NOT_ALLOWED"
    assert world.rejoin(ada).open


def test_an_announcement_reaches_every_phase(world):
    everyone = [*world.match(), world.sign_in("Cy")]
    assert admin(world, "announce", "Back in five") == 3
    assert [player.last("ANNOUNCEMENT")["text"] for player in everyone] == ["Back in five"] * 3
