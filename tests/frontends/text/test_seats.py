"""Tables that wait for friends, and many matches at once."""

import re

import pytest

from mesos.frontends.text.render.lines import text_of
from mesos.frontends.text.render.qr import BLOCKS, MARGIN
from mesos.frontends.text.render.screen import Screen
from mesos.protocol.values import TONIGHT


def on_screen(player, width=80):
    return "\n".join(map(text_of, Screen(player.presenter).lines(width, 23)))


def start_match(host, guest):
    """Returns its code, with the host to move."""
    host.type("create 2")
    code = host.model.lobby.lobby
    guest.type(f"join {code}")
    host.type("start")
    if guest.model.match.my_turn:
        guest.type("b")
    return code


@pytest.fixture
def friends(club, script):
    return script(club.sign_in("Ada")), script(club.sign_in("Bo"))


def test_a_player_sees_their_seats_and_goes_on_to_the_next(club, script, friends):
    ada, bo = friends
    first = start_match(ada, bo)
    ada.type("leave")
    second = start_match(ada, script(club.sign_in("Cy")))
    club.advance(2 * 3600, step=3600 / 1000)
    listed = ada.type("seats")
    assert re.search(rf"^{first} +With Bo +Your turn\. Last move 2 hours ago$", listed, re.M)
    assert re.search(rf"^{second} +With Cy", listed, re.M)
    assert "Type next" in on_screen(ada, width=200)
    assert "Your turn" in ada.type("next")
    assert ada.model.match.lobby == first
    assert f"You are at table {second}." in ada.type(f"open {second.lower()}")
    assert ada.model.match.lobby == second


def test_the_others_may_play_on_once_someone_is_late(club, friends):
    ada, bo = friends
    start_match(ada, bo)
    ada.type("leave")
    assert "Error" in bo.type("play-on")
    club.advance(TONIGHT + 1)
    assert "Type play-on" in bo.printed
    assert "play-on" in on_screen(bo)
    version = bo.model.match.version
    bo.type("play-on")
    club.advance(5)
    assert bo.model.match.version > version


def test_a_returning_player_reads_the_moves_and_the_chat_that_they_missed(club, script, friends):
    ada, bo = friends
    start_match(ada, bo)
    while ada.model.match.my_turn:
        ada.type("any")
    club.quit(ada.presenter)
    bo.type("any", "say your move")
    desktop = club.desktop("Ada")
    later = script(desktop.presenter)
    club.run(desktop.connect("localhost", "tcp", "Ada"))
    assert re.search(r"^Since your last move:\nBo ", later.printed, re.M)
    assert later.type("chat") == "<Bo> your move\n"


def test_players_see_who_is_watching(club, script, friends):
    ada, bo = friends
    start_match(ada, bo)
    assert "Nobody is watching." in ada.type("watchers")
    script(club.sign_in("Cy")).type("watch")
    club.advance(2)
    assert "Watching: Cy." in ada.printed
    assert "Watching: Cy." in on_screen(bo)


def test_the_lobby_says_whether_the_match_is_rated(friends):
    ada, bo = friends
    ada.type("create 3")
    bo.type("join")
    assert "Rated" in on_screen(bo)
    assert "Not rated" in ada.type("bot")


def test_the_invitation_is_shown_with_its_qr_code(friends):
    ada, _ = friends
    ada.presenter.site = "https://mesos.example.org"
    printed = ada.type("create 2")
    invitation = ada.presenter.home.invitation
    assert f"\n{invitation.url}\n" in printed
    *drawn, link = ada.type("qr").splitlines()
    halves = [[divmod(BLOCKS.index(block), 2) for block in line] for line in drawn]
    modules = [[bool(pair[half]) for pair in line] for line in halves for half in (0, 1)]
    size = len(invitation.qr)
    inside = [tuple(row[MARGIN:-MARGIN]) for row in modules[MARGIN : MARGIN + size]]
    assert (tuple(inside), link) == (invitation.qr, invitation.url)
    assert drawn[3] in on_screen(ada, width=120)


def test_a_rating_change_is_not_cut_off_at_80_columns(club, script):
    presenters = club.match()
    club.play(presenters)
    shown = " ".join(on_screen(script(presenters[0])).split())
    assert len(re.findall(r"rating \d+ \([+−]\d+\)", shown)) == 2


def test_the_last_result_and_the_chat_stay_in_sight_among_the_tables(club, script, friends):
    ada, bo = friends
    start_match(ada, script(club.sign_in("Cy")))
    start_match(ada, bo)
    bo.type("resign yes")
    ada.type("say gg", "tables")
    bo.type("rematch")
    shown = on_screen(ada)
    assert "Last match: Ada wins by forfeit." in shown
    assert "<Ada> gg" in shown
