"""What goes wrong at the server costs no player a turn, a clock or a match."""

import pytest
from twisted.internet.defer import fail, succeed

from mesos.protocol.values import DAY


def test_a_move_that_the_disk_refused_is_not_replaced_by_the_clocks(world):
    first, second = world.match(clock=60)
    world.advance(58)
    world.store.fail_writes = True
    assert first.refused("MOVE_TOTEM", tile="F", version=0) == "STORAGE_FAILED"
    world.advance(600)
    world.store.fail_writes = False
    world.advance(55)
    assert second.update["version"] == 0
    world.advance(15)
    assert second.update["made_by"] == "clock"


def test_countdowns_stand_still_while_the_disk_fails(world):
    stayer, leaver = world.match()
    _, waiting = world.match(nicknames=["Cy", "Di"], patience=100)
    world.store.fail_writes = True
    leaver.drop()
    world.advance(600)
    world.store.fail_writes = False
    world.advance(90)
    assert not stayer.heard("GAME_OVER")
    assert waiting.refused("PLAY_ON") == "NOT_ALLOWED"
    world.advance(40)
    assert stayer.heard("GAME_OVER")
    waiting.ask("PLAY_ON")


@pytest.mark.parametrize("change", [365 * DAY, -DAY])
def test_a_changed_date_ends_no_wait(world, change):
    first, _ = world.match(clock=60)
    _, waiting = world.match(nicknames=["Cy", "Di"], patience=100)
    world.date_error = change
    world.advance(59)
    assert first.update["version"] == 0
    assert waiting.refused("PLAY_ON") == "NOT_ALLOWED"
    world.advance(41)
    assert first.update["version"] == 1
    waiting.ask("PLAY_ON")


def test_a_start_with_the_date_a_year_ahead_keeps_matches_and_lobbies(world):
    live, patient = world.match(), world.match(nicknames=["Cy", "Di"], patience=100)
    code, [ed] = world.lobby(["Ed"], players=2, patience=100)
    world.crash(downtime=365 * DAY)
    world.skip(7200)
    assert world.rejoin(live[0]).match == live[0].match
    assert world.rejoin(ed).last("LOBBY")["lobby"] == code
    world.crash(downtime=-365 * DAY)
    assert world.rejoin(patient[0]).match == patient[0].match


def test_downtime_makes_nobody_late(world):
    _, other = world.match(patience=100)
    world.crash(downtime=DAY)
    other = world.rejoin(other)
    assert other.refused("PLAY_ON") == "NOT_ALLOWED"
    assert other.last("PRESENCE")["waited"] == DAY


def test_an_outage_in_the_middle_of_a_countdown_gives_nobody_a_forfeit(world):
    stayer, leaver = world.match()
    leaver.drop()
    world.advance(105)
    stayer.cut = True
    world.advance(600)
    stayer = world.rejoin(stayer)
    world.advance(10)
    world.rejoin(leaver)
    world.advance(600)
    stayer.move()


def test_an_outage_uses_up_nobodys_countdown_and_marks_nobody(world):
    first, second = world.match()
    first.cut = True
    world.advance(6)
    second.cut = True
    world.advance(600)
    first = world.rejoin(first)
    assert (first.last("PRESENCE")["status"], first.last("PRESENCE")["awaited"]) == ("paused", [])
    second = world.rejoin(second)
    first.drop()
    assert second.last("PRESENCE")["forfeit_in"] == 120


def raises(*_):
    raise RuntimeError("broken")


@pytest.mark.parametrize(
    "choose", [raises, lambda *_: fail(RuntimeError()), lambda *_: succeed("Z")]
)
def test_a_chooser_that_fails_is_logged_and_a_legal_move_is_made(world, choose, logged_errors):
    world.chooser.choose = choose
    _, [ada] = world.lobby(["Ada"], players=2)
    ada.ask("ADD_BOT")
    ada.ask("START_LOBBY")
    world.play([ada], moves=3)
    assert ada.to_move and ada.update["version"] > 3
    assert logged_errors
    logged_errors.clear()


def test_thinking_time_is_charged_to_the_address_that_opened_the_table(world):
    for nickname, address in ("Ada", "192.0.2.1"), ("Bo", "192.0.2.1"), ("Cy", "127.0.0.1"):
        player = world.sign_in(nickname, address)
        player.ask("CREATE_LOBBY", players=2)
        player.ask("ADD_BOT")
        player.ask("START_LOBBY")
        world.play([player], moves=2)
    assert world.chooser.sponsors == {"192.0.2.1", "cy"}
