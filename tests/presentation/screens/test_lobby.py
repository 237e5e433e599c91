"""A table before its match: who may do what, its settings, its invitation and its chat."""

import pytest

from mesos.protocol.values import OVER_DAYS, TONIGHT, TableSettings
from tests.support.presenters import drawn, refused, said, text


def open_ids(player):
    return {a.id for a in player.home.actions if a.group == "main" and not a.closed}


def test_only_the_host_arranges_the_table_and_anyone_starts_a_full_one(club):
    host, guest = club.lobby(players=3, pace="live")
    assert open_ids(host) == {"start", "bot", "fill", "set", "leave"}
    assert open_ids(guest) == {"leave"}
    assert "Only the host" in text(drawn(guest.home)["start"].closed)
    with refused("Only the host"):
        club.do(guest, "bot")
    club.do(host, "bot", "h")
    assert open_ids(guest) == {"start", "leave"}
    assert [text(seat.role) for seat in guest.home.seats] == ["host", "you", "hard bot"]


def test_removing_a_person_is_asked_about_and_removing_a_bot_is_not(club):
    host, guest = club.lobby(players=3)
    club.do(host, "bot")
    _, [person], [bot] = (seat.actions for seat in host.home.seats)
    assert (bool(person.question), bot.question) == (True, None)
    club.do(host, "kick", guest.model.nickname[:2].lower())
    assert (guest.home.name, said(guest)[-1]) == ("tables", "The host has removed you.")


def test_a_quick_match_that_has_waited_can_be_started_or_filled(club):
    ada, bo = club.sign_in("Ada"), club.sign_in("Bo")
    for player in ada, bo:
        club.do(player, "quick", "4")
    assert open_ids(bo) == {"leave"}
    club.advance(club.world.config.quick_wait + 1, step=1)
    assert open_ids(bo) == {"start", "fill", "leave"}
    club.do(bo, "start")
    assert len(ada.home.board.players) == 2


@pytest.mark.parametrize(
    ("fields", "settings"),
    [
        ({}, {"patience": TONIGHT}),
        ({"pace": "days", "access": "private"}, {"patience": OVER_DAYS, "private": True}),
        ({"pace": "live"}, {}),
        ({"clock": 90}, {"clock": 90}),
        ({"pace": "tonight", "clock": 60}, {"patience": TONIGHT}),
        ({"patience": 600}, {"patience": 600}),
    ],
)
def test_a_new_table_is_patient_unless_it_is_live_or_has_a_clock(club, fields, settings):
    ada = club.sign_in("Ada")
    club.do(ada, "create", **fields)
    assert ada.model.lobby.settings == TableSettings(players=5, **settings)


def test_changing_one_setting_keeps_the_others(club):
    host, guest = club.lobby(players=4, patience=600, hints="on")
    club.do(host, "set", access="private")
    assert guest.model.lobby.settings == TableSettings(
        players=4, patience=600, hints=True, private=True
    )
    assert said(guest)[-1] == "The table is now for 4 players, private, waits 10 minutes, hints."
    club.do(host, "set", clock=45)
    club.do(host, "set", pace="days")
    assert (guest.model.lobby.settings.clock, guest.model.lobby.settings.patience) == (
        None,
        OVER_DAYS,
    )


def test_the_invitation_is_one_link_with_its_qr_code(club):
    [host] = club.lobby(1)
    assert (host.home.invitation.url, host.home.invitation.qr) == (None, ())
    host.site = "https://example.org/mesos"
    invitation = host.home.invitation
    assert invitation.url == f"https://example.org/mesos/t/{host.home.code}"
    assert invitation.qr[0][:8] == (True,) * 7 + (False,)
    guest = club.desktop()
    club.run(guest.connect(f"Come and play: {invitation.url}.", "tcp", "Bo"))
    assert guest.presenter.home.code == host.home.code
    assert guest.presenter.preferences.current.server == "https://example.org/mesos"


@pytest.mark.parametrize("site", ["javascript:alert(1)", "https://a b", "https://a\x1b[2J"])
def test_a_site_that_is_no_plain_link_is_never_shown(club, site):
    [host] = club.lobby(1)
    host.site = site
    assert host.home.invitation.url is None


def test_a_half_typed_line_goes_into_the_match_and_comes_back_if_refused(club):
    host, guest = club.lobby()
    guest.draft = "good luck, b"
    club.do(host, "start")
    assert (guest.home.name, guest.draft) == ("match", "good luck, b")
    club.do(guest, "say", guest.draft)
    assert (guest.draft, host.chat[-1].text) == ("", "good luck, b")
    with refused("Too many"):
        for _ in range(100):
            club.do(guest, "say", "again")
    assert guest.draft == "again"


def test_muting_hides_a_players_lines_until_they_are_heard_again(club):
    ada, bo, cy = club.lobby(3)
    club.do(bo, "say", "one")
    club.do(ada, "mute", bo.model.nickname)
    club.do(bo, "say", "two")
    club.do(cy, "say", "three")
    assert [line.text for line in ada.chat] == ["three"]
    assert not any("two" in line for line in said(ada))
    club.do(ada, "mute")
    club.do(ada, "say", "four")
    club.do(ada, "unmute", bo.model.nickname)
    assert [line.text for line in ada.chat] == ["one", "two", "four"]


def test_a_game_against_bots_shows_no_lobby_on_its_way(club):
    ada, homes = club.sign_in("Ada"), []
    club.watch(ada, lambda: homes.append(ada.home.name))
    club.do(ada, "solo", players=4, level="easy")
    assert list(dict.fromkeys(homes)) == ["tables", "match"]
    assert list(ada.model.match.bots.values()) == ["easy"] * 3


def test_a_rematch_says_what_it_is_and_can_be_declined(club):
    ada, bo = club.match()
    club.do(bo, "resign")
    club.do(ada, "rematch")
    assert text(ada.home.title) == f"{ada.model.nickname}'s rematch"
    assert "offered the rematch" in text(ada.home.status)
    club.do(bo, drawn(bo.home)["decline"].id)
    assert "decline" not in drawn(bo.home) and not bo.model.seats
    assert text(ada.home.status).startswith(f"{bo.model.nickname} has declined.")
