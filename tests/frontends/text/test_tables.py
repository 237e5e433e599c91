"""What a host can do to a table, and what players can do about a slow one."""

import re

import pytest

from mesos.frontends.text.render.lines import text_of
from mesos.frontends.text.render.screen import Screen
from mesos.protocol.values import DAY, OVER_DAYS, TONIGHT, TableSettings


@pytest.fixture
def table(club, script):
    """The host and a guest, with a seat free."""
    ada, bo = script(club.sign_in("Ada")), script(club.sign_in("Bo"))
    ada.type("create 3")
    bo.type("join")
    return ada, bo


def test_the_host_removes_a_player_by_the_start_of_a_name(table):
    ada, bo = table
    code = ada.model.lobby.lobby
    assert "Only the host" in bo.type("kick ada")
    assert "Choose Bo, not “ada”." in ada.type("kick ada")
    assert "Bo leaves." in ada.type("kick B")
    assert "The host has removed you." in bo.printed
    assert "removed you from that table" in bo.type(f"join {code}")
    assert (ada.model.lobby.members, bo.model.place) == (("Ada",), "tables")
    assert "Nobody else is seated." in ada.type("kick bo")


def test_the_host_removes_a_bot(table):
    ada, bo = table
    ada.type("bot hard")
    assert ada.shell.completions("kick ") == ["Bo", "Flint (bot)"]
    ada.type("kick flint")
    assert bo.model.lobby.members == ("Ada", "Bo")


@pytest.mark.parametrize(
    "typed",
    [
        "set 4 private clock 90 stand-in hard hints",
        "SET players 4, Private, clock=90s, stand in hard, hints",
        "set hints standin h 4 seats priv clock 90",
    ],
)
def test_settings_are_changed_as_people_type_them_and_guests_are_told(table, typed):
    ada, bo = table
    ada.type(typed)
    wanted = TableSettings(players=4, private=True, clock=90, stand_in="hard", hints=True)
    assert bo.model.lobby.settings == wanted
    assert "The table is now for 4 players, private, live, 90 s a move" in bo.printed
    ada.type("set clock off")
    assert bo.model.lobby.settings.stand_in == "hard"
    ada.type("set 3 public stand-in off hints off")
    assert bo.model.lobby.settings == TableSettings(players=3)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("set", "Say what to change"),
        ("set players", "Say what to change"),
        ("set private clock", "Turn clock: give a number"),
        ("set 4 stand-in best", "not “best”"),
        ("set 6", "from 2 to 5"),
    ],
)
def test_a_bad_setting_changes_none(table, typed, answer):
    ada, _ = table
    assert answer in ada.type(typed)
    assert ada.model.lobby.settings == TableSettings(players=3, patience=TONIGHT)


@pytest.mark.parametrize(
    ("typed", "pace"),
    [
        ("2", {"patience": TONIGHT}),
        ("2 live", {}),
        ("2 clock 2m", {"clock": 120}),
        ("2 days", {"patience": OVER_DAYS}),
        ("2 patience 2 days", {"patience": 2 * DAY}),
        ("2 over days", {"patience": OVER_DAYS}),
        ("2 patience 90", {"patience": 90}),
        ("2 patience 10 minutes", {"patience": 600}),
        ("patience=3d 2 players", {"patience": 3 * DAY}),
    ],
)
def test_a_table_is_patient_unless_it_is_asked_to_be_live(club, script, typed, pace):
    ada = script(club.sign_in("Ada"))
    ada.type(f"create {typed}")
    assert ada.model.lobby.settings == TableSettings(players=2, **pace)


def test_a_code_by_itself_is_pointed_to_join(club, script, table):
    code = table[0].model.lobby.lobby
    cy = script(club.sign_in("Cy"))
    assert f"Did you mean join {code}?" in cy.type(code)
    assert "has not started yet" in cy.type(f"watch {code}")


def test_hurry_puts_an_idle_player_on_a_clock_for_one_move(club, script):
    slow, waiting = map(script, club.match(pace="live"))
    config, match, name = club.world.config, waiting.model.match, slow.model.nickname
    assert "You can start a clock in" in waiting.type("hurry")
    club.advance(config.idle)
    assert "waiting for you" in slow.type("hurry")
    assert f"{name} is put on the clock, with 1:00 to move." in waiting.type("hurry")
    assert "You are put on the clock, with 1:00 to move." in slow.printed
    club.advance(config.quick_clock - 1)
    assert "a move will be made for you" in slow.printed
    assert match.version == 0
    club.advance(1)
    assert f"The clock moves for {name}." in waiting.printed
    assert (match.version, match.clock_left(club.clock.seconds())) == (1, None)


@pytest.mark.parametrize(
    ("typed", "deal", "players"),
    [
        ("deal Friday night 4 easy", "Friday night", 4),
        ('deal "round 3" 2', "round 3", 2),
        ("solo 2 deal Friday, late", "Friday, late", 2),
        ("solo deal “a b” 4", "a b", 4),
    ],
)
def test_a_deals_name_is_taken_as_it_was_typed(club, script, typed, deal, players):
    ada = script(club.sign_in("Ada"))
    ada.type(typed)
    assert (ada.model.match.settings.deal, ada.model.match.settings.players) == (deal, players)


def test_a_record_shows_its_charts_as_tables(club, script):
    ada = script(club.sign_in("Ada"))
    ada.type("solo 2 easy", "any all")
    club.advance(60)
    printed = ada.type("record")
    view, text = ada.presenter.screen, ada.shell.writer.text
    assert view.charts
    for listing in [*view.listings, *(chart.listing for chart in view.charts)]:
        assert " ".join(map(text, listing.rows[-1])).split() in map(str.split, printed.splitlines())


def test_a_word_of_the_players_language_leads_to_its_command(club, script):
    ada = script(club.sign_in("Ada"))
    ada.type("language it", "solo 2 easy")
    assert "hint?" in ada.type("suggerimento")


def test_bots_of_mixed_levels_are_told_apart(club, script):
    assert re.search(r"\(bot\): hard bot\b", script(club.sign_in("Ada")).type("solo 4 mixed"))


def test_a_review_gives_the_chances_as_a_table_and_each_mistake_on_the_board(club, script):
    ada = script(club.sign_in("Ada"))
    ada.type("solo 2 easy", *["any"] * 4)
    club.advance(20)
    ada.type("resign yes")
    printed = ada.type("review")
    assert re.search(r"^After round +\S.*\n +1 +\d+% +\d+%$", printed, re.MULTILINE)
    first, *_ = re.findall(r"To see it: (mistake \d+)", printed)
    assert "Better: " in ada.type(first)
    shown = "\n".join(map(text_of, Screen(ada.presenter).lines(80, 23)))
    assert "✓" in shown or "to pass" in shown
    assert re.search(r"^1:\S+ 2:\S+", shown, re.MULTILINE)
    assert re.search(r"^Chances of winning: \w+ \d+%, \w+ \d+%$", shown, re.MULTILINE)
