"""Chat, spectators, and the half hour after a match."""

import pytest

from mesos.protocol.updates import Shutdown
from mesos.protocol.values import DAY
from mesos.server.config import Limits
from mesos.server.stored import CHAT_KEPT


def history(player):
    return [line["text"] for line in player.last("CHAT_HISTORY")["lines"]]


def finished(world, players=2, **settings):
    table = world.match(players, **settings)
    world.server.close_match(table[0].match)
    world.settle()
    return table


def test_chat_lasts_from_the_lobby_through_restarts_to_the_rematch(world):
    _, (ada, bo) = world.lobby(["Ada", "Bo"], patience=60)
    ada.ask("SAY", text="lobby")
    world.crash()
    ada = world.rejoin(ada)
    assert history(ada) == ["lobby"]
    ada.ask("START_LOBBY")
    ada.ask("SAY", text="match")
    world.crash()
    ada, bo = map(world.rejoin, (ada, bo))
    assert history(bo) == ["lobby", "match"]
    bo.ask("RESIGN")
    bo.ask("SAY", text="gg")
    ada.ask("REMATCH")
    ada.ask("SAY", text="again?")
    bo.ask("SAY", text="yes")
    for player in ada, bo:
        assert [line["text"] for line in player.heard("CHAT")] == ["gg", "again?", "yes"]
    bo.ask("REMATCH")
    bo.ask("START_LOBBY")
    assert history(ada) == ["lobby", "match", "gg", "again?", "yes"]


def test_only_the_last_lines_are_kept(world):
    first, second = world.match()
    for number in range(CHAT_KEPT + 2):
        first.ask("SAY", text=str(number))
        world.advance(1)
    assert history(world.rejoin(second)) == list(map(str, range(2, CHAT_KEPT + 2)))


def test_players_see_who_is_watching_and_never_what_they_said(world):
    first, _ = world.match()
    sam, sue = world.sign_in("Sam"), world.sign_in("Sue")
    for spectator in sam, sue:
        spectator.ask("WATCH", match=1)
    sam.ask("SAY", text="take the hunter")
    world.advance(1)
    assert first.last("WATCHERS") == {"nicknames": ["Sam", "Sue"], "total": 2}
    first = world.rejoin(first)
    assert first.last("WATCHERS")["total"] == 2
    assert not first.heard("CHAT_HISTORY")
    sam.ask("UNWATCH")
    sue.drop()
    world.advance(1)
    assert first.last("WATCHERS") == {"nicknames": [], "total": 0}


def test_a_crowd_of_spectators_is_announced_in_few_messages(world):
    first, _ = world.match()
    for number in range(30):
        world.sign_in(f"Fan {number}").ask("WATCH", match=1)
    world.advance(1)
    assert len(first.heard("WATCHERS")) == 2
    assert (len(first.last("WATCHERS")["nicknames"]), first.last("WATCHERS")["total"]) == (20, 30)


def test_the_table_stays_together_through_a_reconnection(world):
    ada, bo = finished(world)
    bo.drop()
    assert ada.last("AFTER_MATCH")["away"] == [bo.nickname]
    assert world.connect().refused("AUTHENTICATE", nickname=bo.nickname) == "NICKNAME_TAKEN"
    ada.ask("SAY", text="gg")
    code = ada.ask("REMATCH")["lobby"]
    bo = world.rejoin(bo)
    assert history(bo) == ["gg"]
    assert bo.last("REMATCH_OFFERED") == {"nickname": ada.nickname, "lobby": code}
    assert len(bo.ask("REMATCH")["members"]) == 2


def test_the_table_breaks_up_after_half_an_hour(world):
    ada, _ = finished(world)
    world.skip(1799)
    ada.ask("SAY", text="gg")
    world.advance(1)
    assert ada.last("AFTER_MATCH")["members"] == []
    assert (ada.refused("SAY", text="hm"), ada.refused("REMATCH")) == ("WRONG_PHASE", "NOT_FOUND")


@pytest.mark.parametrize(
    ("type_", "payload"), [("LEAVE_MATCH", {}), ("LOGOUT", {}), ("CREATE_LOBBY", {"players": 2})]
)
def test_one_who_goes_elsewhere_leaves_the_table(world, type_, payload):
    ada, bo = finished(world)
    bo.ask(type_, **payload)
    assert ada.last("AFTER_MATCH")["members"] == [ada.nickname]
    ada.ask("SAY", text="bye")
    assert not bo.heard("CHAT")


@pytest.mark.parametrize("going", ["LEAVE_LOBBY", "LOGOUT", None])
def test_an_offer_ends_when_its_maker_leaves(world, going):
    maker, other = finished(world)
    maker.ask("REMATCH")
    maker.ask(going) if going else maker.drop()
    world.advance(world.config.grace)
    assert other.heard("REMATCH_WITHDRAWN") == [{"nickname": maker.nickname}]


def test_an_offer_passes_to_one_who_has_accepted_it(world):
    maker, second, third = finished(world, 3)
    maker.ask("REMATCH")
    second.ask("REMATCH")
    maker.ask("LEAVE_LOBBY")
    assert third.types[-2:] == ["REMATCH_WITHDRAWN", "REMATCH_OFFERED"]
    assert third.last("REMATCH_OFFERED")["nickname"] == second.nickname
    assert maker.last("REMATCH_OFFERED")["nickname"] == second.nickname


def test_a_rematch_stays_unlisted_when_a_setting_changes(world):
    ada, bo = finished(world)
    ada.ask("REMATCH")
    ada.ask("CONFIGURE_LOBBY", players=3)
    assert not ada.last("LOBBY")["listed"]
    assert bo.ask("LIST_LOBBIES")["total"] == 0


def test_two_who_ask_at_once_share_one_rematch(world):
    ada, bo = finished(world, patience=60)
    ada.post("REMATCH")
    assert len(bo.ask("REMATCH")["members"]) == 2


@pytest.mark.parametrize("accepting", ["REMATCH", "JOIN_LOBBY"])
def test_a_patient_rematch_and_its_chat_wait_for_a_friend_who_comes_days_later(world, accepting):
    ada, bo = world.match(patience=2 * DAY)
    ada.drop()
    bo.ask("RESIGN")
    bo.ask("SAY", text="gg")
    code = bo.ask("REMATCH")["lobby"]
    world.crash()
    world.skip(3 * DAY)
    assert world.sign_in("Sam").ask("LIST_SEATS")["results"] == []
    ada = world.rejoin(ada)
    assert (history(ada), ada.last("REMATCH_OFFERED")["lobby"]) == (["gg"], code)
    [seat] = ada.ask("LIST_SEATS")["results"]
    assert (seat["lobby"], seat["offered_by"]) == (code, bo.nickname)
    lobby = ada.ask("REMATCH") if accepting == "REMATCH" else ada.ask("JOIN_LOBBY", lobby=code)
    assert (lobby["lobby"], len(lobby["members"])) == (code, 2)
    assert [seat["offered_by"] for seat in ada.ask("LIST_SEATS")["results"]] == [None]


@pytest.mark.parametrize("settings", [{}, {"patience": 2 * DAY}])
def test_a_declined_rematch_is_not_offered_again_but_can_still_be_joined(world, settings):
    ada, bo = finished(world, **settings)
    lobby = ada.ask("REMATCH")
    assert lobby["rematch"]
    refusal = world.sign_in("Sam").request("DECLINE_REMATCH", lobby=lobby["lobby"])
    assert refusal["payload"]["reason"] == "no_such_offer"
    bo.ask("DECLINE_REMATCH", lobby=lobby["lobby"])
    assert ada.last("LOBBY")["declined"] == [bo.nickname]
    if settings:
        world.crash()
    bo = world.rejoin(bo)
    assert not bo.heard("REMATCH_OFFERED")
    assert bo.ask("LIST_SEATS")["results"] == []
    assert bo.ask("JOIN_LOBBY", lobby=lobby["lobby"])["declined"] == []


def unattended(world, nicknames=("Ada", "Bo"), **settings):
    players = world.match(nicknames=nicknames, **settings)
    world.play(players, moves=3)
    for player in players:
        player.drop()
    assert world.server.status()["matches"] == 0
    return players


def listed_matches(player):
    return [table["match"] for table in player.ask("LIST_LOBBIES")["lobbies"]]


@pytest.mark.parametrize("restart", [False, True])
def test_a_public_patient_match_can_be_watched_with_nobody_at_it(world, restart):
    players = unattended(world, patience=60)
    if restart:
        world.crash()
    sam = world.sign_in("Sam")
    assert listed_matches(sam) == ([] if restart else [1])
    assert sam.ask("WATCH", match=1)["version"] == 3
    world.play([world.rejoin(player) for player in players], moves=1)
    assert sam.update["version"] == 4


@pytest.mark.parametrize("settings", [{}, {"patience": 60, "private": True}])
def test_a_live_or_private_match_with_nobody_at_it_stays_out_of_sight(world, settings):
    unattended(world, **settings)
    sam = world.sign_in("Sam")
    assert listed_matches(sam) == []
    assert sam.refused("WATCH", match=1) == "NOT_FOUND"
    assert world.server.status()["matches"] == 0


def test_an_unattended_match_leaves_the_list_when_it_ends_or_newer_ones_need_its_place(make_world):
    world = make_world(limits=Limits(listed_tables=2))
    tables = [unattended(world, (f"Ada{n}", f"Bo{n}"), patience=60) for n in range(3)]
    sam = world.sign_in("Sam")
    assert (listed_matches(sam), sam.last("LOBBY_LIST")["total"]) == ([2, 3], 2)
    world.rejoin(tables[1][0]).ask("RESIGN")
    assert listed_matches(sam) == [3]
    world.server.forget_nickname("Ada2", "Eve", Shutdown())
    assert listed_matches(sam) == []
