"""Tables that wait: many seats, coming back, playing on, and staying together afterwards."""

from mesos.protocol.values import DAY, TONIGHT
from tests.support.presenters import drawn, refused, said, text, texts


def wait(club, seconds):
    """Nobody is connected, so no heartbeat needs the time in between."""
    club.world.clock.advance(seconds)
    club.settle()


def two_matches(club):
    """Ada and Bo, each at the second of two matches between them."""
    ada, bo = club.lobby(pace="days")
    club.do(ada, "start")
    club.do(ada, "create", players=2, pace="days")
    club.do(bo, "join", ada.home.code)
    club.do(ada, "start")
    return ada, bo


def test_friends_who_are_never_online_together_finish_two_matches(club):
    names = [player.model.nickname for player in two_matches(club)]
    for player in list(club.desktops):
        club.quit(player)
    results = set()
    for visit in range(200):
        player = club.sign_in(names[visit % 2], pictures=False)
        club.play([player])
        while any(seat.your_turn for seat in player.model.other_seats):
            club.do(player, "next")
            club.play([player])
        club.do(player, "matches")
        results = {text(row.cells[0]) for row in player.screen.rows}
        club.quit(player)
        if len(results) == 2:
            break
        if visit % 9 == 0:
            club.world.crash(downtime=60)
    assert results == {"1", "2"}


def test_seats_that_wait_come_first_and_say_for_how_long(club):
    ada, bo = two_matches(club)
    club.play([ada])
    club.do(ada, "next" if ada.model.other_seats[0].your_turn else "leave")
    club.play([ada])
    club.quit(ada)
    club.do(bo, "leave")
    club.quit(bo)
    wait(club, 2 * DAY + 60)
    bo = club.sign_in(bo.model.nickname)
    assert [text(seat.detail) for seat in bo.home.seats] == ["Your turn. Last move 2 days ago"] * 2
    assert text(bo.home.seats[0].title) == f"With {ada.model.nickname}"
    action = bo.home.seats[0].action
    club.do(bo, action.id, action.argument)
    assert text(drawn(bo.home)["next"].label) == "Next match"


def test_a_turn_at_another_table_is_told_and_one_action_away(club):
    first, second = club.match()
    club.do(second, "create")
    assert "next" not in drawn(second.home)
    club.play([first], turns=1)
    assert said(second)[-1] == (
        f"It is your turn at another table: {first.model.match.lobby}, with {first.model.nickname}."
    )
    club.do(second, drawn(second.home)["next"].id)
    assert second.model.match.my_turn


def test_a_returning_player_is_shown_the_moves_since_their_last(club):
    ada, bo, cy = club.match(3)
    club.play([ada], turns=1)
    club.do(ada, "leave")
    left_at = bo.home.board.position
    club.play([bo, cy], turns=2)
    club.do(ada, "open", ada.home.seats[0].code)
    assert ada.screen.recap and ada.screen.board.position == left_at
    for _ in range(2):
        club.do(ada, "step")
    assert ada.screen.board.log == bo.home.board.log
    club.do(ada, "back")
    assert (ada.screen.name, ada.screen.missed) == ("match", 2)
    club.play([ada, bo, cy], turns=3)
    assert ada.screen.missed == 0


def test_the_others_may_play_on_only_once_a_player_is_late(club):
    slow, other = club.match()
    club.advance(TONIGHT - 5, step=5)
    assert "play-on" not in drawn(other.home)
    with refused("is not late yet"):
        club.do(other, "play-on")
    club.advance(10, step=5)
    assert "is late" in text(other.home.notes[0]) and "for you" in text(slow.home.notes[0])
    assert "play-on" not in drawn(slow.home)
    club.do(other, drawn(other.home)["play-on"].id)
    assert other.model.match.my_turn
    assert text(other.home.absences[0]) == "away, a bot stands in"
    club.do(slow, drawn(slow.home)["here"].id)
    assert other.home.absences == {}


def test_a_late_player_is_told_on_returning_that_a_bot_played_for_them(club):
    slow, other = club.match(patience=1)
    club.quit(slow)
    club.advance(2)
    club.do(other, "play-on")
    back = club.sign_in(slow.model.nickname, pictures=False)
    told = "While you were away a bot made 1 move for you. The seat is yours again."
    assert said(back)[-1] == told and told in texts(back.home.notes)
    club.play([back, other], turns=3)
    assert told not in texts(back.home.notes)


def test_the_result_of_a_forfeit_says_who_resigned_and_why_it_earns_nothing(club):
    ada, bo = players = club.match()
    club.play(players, turns=9)
    club.do(bo, "resign")
    assert text(ada.home.status).startswith(
        f"{bo.model.nickname} resigned. A forfeit earns no rating"
    )


def test_a_rated_match_is_abandoned_only_when_everyone_agrees(club):
    ada, bo = club.match()
    club.do(ada, "abandon")
    assert (drawn(bo.home)["abandon"].group, "abandon" in drawn(ada.home)) == ("main", False)
    club.do(bo, "abandon")
    assert text(ada.home.headline) == "The match was abandoned, with no result."


def test_the_lobby_says_whether_the_match_is_rated_and_has_hints(club):
    host, guest = club.lobby(players=3)
    terms = [guest.home.terms[-1]]
    club.do(host, "bot")
    terms.append(guest.home.terms[-1])
    club.do(host, "set", hints="on")
    assert texts([*terms, guest.home.terms[-1]]) == [
        "Rated, with no hints.",
        "Not rated, with no hints.",
        "Not rated, and hints are on.",
    ]


def test_players_see_who_is_watching(club):
    ada, _ = club.match()
    cy = club.sign_in("Cy")
    club.advance(1)
    action = cy.home.tables[0].action
    club.do(cy, action.id, action.argument)
    club.advance(2)
    assert text(ada.home.watchers) == "Watching: Cy."
    club.do(cy, "leave")
    club.advance(2)
    assert ada.home.watchers is None


def test_chat_lasts_from_the_lobby_to_the_rematch_and_each_line_is_logged_once(club):
    ada, bo = club.lobby()
    club.do(ada, "say", "hello")
    club.do(ada, "start")
    club.do(bo, "say", "good luck")
    club.play([ada, bo])
    club.drop(bo)
    club.advance(1)
    club.do(bo, "say", "gg")
    club.do(ada, "rematch")
    assert text(drawn(bo.home)["rematch"].label) == "Join the rematch"
    club.do(bo, "rematch")
    assert [line.text for line in bo.chat] == ["hello", "good luck", "gg"]
    assert sum(entry.kind == "chat" for entry in bo.log) == 3


def test_a_rematch_offer_ends_with_its_maker(club):
    ada, bo = players = club.match()
    club.play(players)
    club.do(ada, "rematch")
    club.do(ada, "leave")
    assert text(drawn(bo.home)["rematch"].label) == "Rematch"
    assert f"{ada.model.nickname} no longer offers a rematch." in said(bo)


def test_a_rematch_offer_waits_among_the_seats_of_a_friend_who_had_gone(club):
    ada, bo = club.match(pace="days")
    club.do(bo, "resign")
    club.quit(bo)
    club.do(ada, "rematch")
    bo = club.sign_in(bo.model.nickname)
    [seat] = bo.home.seats
    assert text(seat.detail) == f"{ada.model.nickname} offers a rematch."
    club.do(bo, seat.action.id, seat.action.argument)
    assert len(ada.model.lobby.members) == 2


def test_the_end_of_another_match_does_not_disturb_this_one(club):
    ada, bo = two_matches(club)
    here = ada.model.match
    club.do(bo, "open", bo.model.other_seats[0].lobby)
    club.do(bo, "resign")
    assert (ada.home.name, ada.home.match, ada.model.other_seats) == ("match", here, [])
    assert "has ended" in said(ada)[-1]


def test_an_invitation_works_from_anywhere_that_costs_nothing(club):
    ada, _ = club.match()
    own = ada.model.match.lobby
    cy = club.sign_in("Cy")
    club.do(cy, "create")
    club.do(ada, "join", f"https://example.org/t/{cy.home.code.lower()}")
    assert len(cy.model.lobby.members) == 2
    for _ in range(2):
        club.do(ada, "join", own)
        assert ada.home.name == "match"


def test_an_invitation_never_takes_a_player_out_of_a_live_match(club):
    ada, _ = club.match(pace="live")
    with refused("live match"):
        club.do(ada, "join", "ABCD")
    assert ada.home.name == "match"


def test_the_title_offers_to_rejoin_while_there_is_a_seat(club):
    ada, bo = club.match()
    club.do(ada, "leave")
    club.do(ada, "disconnect")
    club.do(ada, drawn(ada.home)["rejoin"].id)
    assert ada.home.name == "match"
    club.do(bo, "resign")
    club.do(ada, "disconnect")
    assert "rejoin" not in drawn(ada.home)


def test_a_link_signs_another_device_in_once(club):
    ada = club.sign_in("Ada")
    ada.site = "https://example.org"
    club.do(ada, "link")
    url = ada.screen.invitation.url
    phone, thief = club.desktop("phone"), club.desktop("thief")
    club.run(phone.connect(url, "tcp", "Anyone"))
    assert phone.client.model.nickname == "Ada"
    assert phone.presenter.preferences.current.server == "https://example.org"
    with refused("has been used"):
        club.run(thief.connect(url, "tcp", "Anyone"))
    club.do(phone.presenter, "sign-out-others")
    with refused("belongs to another player"):
        club.do(ada, "reconnect")
