from itertools import pairwise

import pytest
from twisted.internet.defer import Deferred

from mesos.client.link.session import LONGEST_RETRY
from mesos.protocol.link_faults import DialError, LinkFault, UntrustedServer
from tests.support.presenters import refused, said, text, texts

DOWN = DialError(LinkFault.NO_LOCAL_SERVER, address="here")


def test_a_first_failure_is_reported_and_not_retried(club):
    desktop = club.desktop()
    client = desktop.presenter
    club.dialers[client].error = DOWN
    with refused("No server is listening"):
        club.run(desktop.connect("localhost", "tcp", "Ada"))
    club.advance(30)
    assert club.dialers[client].dials == 1


def test_on_a_dead_link_a_client_notices_says_so_and_retries_sparingly(club):
    ada, _ = club.match(pace="live")
    dialer = club.dialers[ada]
    dialer.link.cut, dialer.error = True, DOWN
    dialer.link.ended = lambda: None  # Not even the server's closing gets through.
    club.advance(20)
    assert "stopped answering" in said(ada)[-1]
    assert "Trying again" in text(ada.banner.text)
    tried_at = []
    while len(tried_at) < 8:
        dials = dialer.dials
        club.advance(0.5)
        tried_at += [club.clock.seconds()] * (dialer.dials - dials)
    gaps = [later - earlier for earlier, later in pairwise(tried_at)]
    assert gaps[0] < 2 < LONGEST_RETRY / 2 < gaps[-1] <= LONGEST_RETRY
    with refused("Not connected"):
        club.do(ada, "say", "hello?")
    dialer.error = None
    club.do(ada, ada.banner.actions[0].id)
    assert ada.banner is None
    assert (ada.model.link.status, ada.model.place) == ("online", "playing")


def test_a_player_is_told_what_they_missed_and_has_the_whole_history(club):
    ada, bo, cy = clients = club.match(3, pace="live")
    club.play(clients, turns=1)
    club.drop(ada)
    assert text(bo.home.notes[0]).endswith("away, skipped in 0:20.")
    club.play([bo, cy], turns=2)
    club.advance(1)
    missed = said(ada)[said(ada).index("Since your last move:") + 1 :]
    assert missed == texts(entry.text for entry in bo.home.board.log[-2:])
    assert missed == texts(entry.text for entry in ada.home.missed_log)
    assert ada.model.match.history == bo.model.match.history
    assert said(bo)[-1] == f"{ada.model.nickname} is back."


def test_a_restart_of_the_server_costs_nothing(club):
    clients = club.match(pace="live")
    club.play(clients, turns=9)
    before = clients[0].model.match.position
    club.world.crash()
    club.advance(1)
    assert clients[0].model.match.position == before
    club.play(clients)
    assert clients[0].model.result.ending == "played"


def test_a_seat_moves_to_another_client_and_the_first_does_not_take_it_back(club):
    first, _ = club.match(pace="live")
    second = club.sign_in(first.model.nickname)
    club.advance(30)
    assert (first.model.link.status, club.dialers[first].dials) == ("ended", 1)
    assert second.model.match.my_turn
    club.do(first, "reconnect")
    assert (first.model.match.my_turn, second.model.link.status) == (True, "ended")


def test_a_changed_certificate_ends_the_retries(club):
    ada = club.sign_in("Ada")
    club.dialers[ada].error = UntrustedServer(LinkFault.UNTRUSTED_CERTIFICATE, host="here")
    club.drop(ada)
    club.advance(30)
    assert (ada.model.link.status, club.dialers[ada].dials) == ("ended", 2)
    assert said(ada)[-1].startswith("The certificate of here")


@pytest.mark.parametrize("new_process", [False, True])
def test_a_match_that_ended_meanwhile_is_shown_whole(club, new_process):
    ada, bo = clients = club.match(pace="live")
    club.play(clients, turns=6)
    club.dialers[ada].error = DOWN
    club.drop(ada)
    club.advance(club.world.config.last_player + 1)
    if new_process:
        club.quit(ada)
        ada = club.sign_in(ada.model.nickname)
    else:
        club.dialers[ada].error = None
        club.advance(LONGEST_RETRY)
    assert ada.model.result == bo.model.result
    assert ada.model.match.position == bo.model.match.position
    assert ada.model.match.seat == 0
    assert said(ada)[-1].endswith("wins by forfeit.")
    assert ada.home.name == ("tables" if new_process else "result")


def test_the_list_of_tables_goes_on_after_a_rejoin_and_after_leaving_a_table(club):
    ada, bo = club.sign_in("Ada"), club.sign_in("Bo")
    club.drop(ada)
    club.do(bo, "create", players=3, pace="live")
    club.advance(1)
    [table] = ada.model.tables
    club.do(ada, "join", table.lobby.lower())
    club.do(ada, "leave")
    club.do(bo, "leave")
    club.advance(1)
    assert ada.model.tables == []


def test_a_seat_in_a_lobby_is_taken_again_if_the_table_is_still_there(club):
    ada, bo = club.sign_in("Ada"), club.sign_in("Bo")
    club.do(bo, "create", players=3, pace="live")
    club.do(ada, "join", bo.home.code)
    club.drop(ada)
    club.advance(1)
    assert ada.model.lobby.members == ("Bo", "Ada")
    club.world.crash()
    club.advance(2)
    assert ada.model.place == "tables"
    assert "lost your seat" in said(ada)[-1]


def test_a_spectator_goes_back_to_watching(club):
    clients = club.match(pace="live")
    cy = club.sign_in("Cy")
    club.do(cy, "watch")
    club.drop(cy)
    club.play(clients, turns=5)
    club.advance(1)
    assert cy.model.place == "watching"
    assert cy.home.board.log == clients[0].home.board.log


def test_a_first_sign_in_whose_reply_is_lost_gets_in(club):
    desktop = club.desktop()
    dialer = club.dialers[desktop.presenter]
    signing_in = Deferred.fromCoroutine(desktop.connect("localhost", "tcp", "Ada"))
    first = dialer.link
    deliver = first.deliver

    def lose_the_reply(data):
        if b"AUTHENTICATION_RESULT" in data:
            first.ended()  # The client sees its link end, and the server does not.
            first.ended = lambda: None
        else:
            deliver(data)

    first.deliver = lose_the_reply
    club.settle()

    assert (signing_in.result, dialer.dials) == (None, 2)
    assert desktop.presenter.home.name == "tables"
