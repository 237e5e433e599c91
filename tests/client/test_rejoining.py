from itertools import pairwise

import pytest

from mesos.client.link.session import LONGEST_RETRY
from mesos.presentation.words.tables import link_text, presence_lines
from mesos.protocol.errors import Refusal
from mesos.protocol.link_faults import DialError, LinkFault, UntrustedServer
from mesos.protocol.values import TableSettings
from tests.support.clients import said

DOWN = DialError(LinkFault.NO_LOCAL_SERVER, address="here")


def test_a_first_failure_is_reported_and_not_retried(rig):
    client = rig.client()
    rig.dialers[client].error = DOWN
    with pytest.raises(Refusal, match="No server is listening"):
        rig.run(client.connect("localhost", "tcp", "Ada"))
    rig.advance(30)
    assert rig.dialers[client].dials == 1


def test_on_a_dead_link_a_client_notices_says_so_and_retries_sparingly(rig):
    ada, _ = rig.match()
    dialer = rig.dialers[ada]
    dialer.link.cut, dialer.error = True, DOWN
    dialer.link.ended = lambda: None  # Not even the server's closing gets through.
    rig.advance(20)
    assert "stopped answering" in said(ada)[-1]
    assert "Trying again" in link_text(ada.model.link, ada.model.now)
    tried_at = []
    while len(tried_at) < 8:
        dials = dialer.dials
        rig.advance(0.5)
        tried_at += [rig.clock.seconds()] * (dialer.dials - dials)
    gaps = [later - earlier for earlier, later in pairwise(tried_at)]
    assert gaps[0] < 2 < LONGEST_RETRY / 2 < gaps[-1] <= LONGEST_RETRY
    with pytest.raises(Refusal, match="Not connected"):
        rig.run(ada.say("hello?"))
    dialer.error = None
    ada.retry_now()
    rig.settle()
    assert (ada.model.link.status, ada.model.place) == ("online", "playing")


def test_a_player_is_told_what_they_missed_and_has_the_whole_history(rig):
    ada, bo, cy = clients = rig.match(3)
    rig.play(clients, turns=1)
    rig.drop(ada)
    assert presence_lines(bo.model.match, bo.model.now)[0].endswith("away, skipped in 0:20.")
    rig.play([bo, cy], turns=2)
    rig.advance(1)
    missed = said(ada)[said(ada).index("While you were away:") + 1 :]
    assert missed == [entry.text for entry in bo.model.match.log[-2:]]
    assert ada.model.match.history == bo.model.match.history
    assert said(bo)[-1] == f"{ada.model.nickname} is back."


def test_a_restart_of_the_server_costs_nothing(rig):
    clients = rig.match()
    rig.play(clients, turns=9)
    before = clients[0].model.match.position
    rig.world.crash()
    rig.advance(1)
    assert clients[0].model.match.position == before
    rig.play(clients)
    assert clients[0].model.result.ending == "played"


def test_a_seat_moves_to_another_client_and_the_first_does_not_take_it_back(rig):
    first, _ = rig.match()
    second = rig.sign_in(first.model.nickname.upper())
    rig.advance(30)
    assert (first.model.link.status, rig.dialers[first].dials) == ("ended", 1)
    assert second.model.match.my_turn
    rig.run(first.reconnect())
    assert (first.model.match.my_turn, second.model.link.status) == (True, "ended")


def test_a_changed_certificate_ends_the_retries(rig):
    ada = rig.sign_in("Ada")
    rig.dialers[ada].error = UntrustedServer(LinkFault.UNTRUSTED_CERTIFICATE, host="here")
    rig.drop(ada)
    rig.advance(30)
    assert (ada.model.link.status, rig.dialers[ada].dials) == ("ended", 2)
    assert said(ada)[-1].startswith("The certificate of here")


@pytest.mark.parametrize("new_process", [False, True])
def test_a_match_that_ended_meanwhile_is_shown_whole(rig, new_process):
    ada, bo = clients = rig.match()
    rig.play(clients, turns=6)
    rig.dialers[ada].error = DOWN
    rig.drop(ada)
    rig.advance(rig.world.config.last_player + 1)
    if new_process:
        ada = rig.sign_in(ada.model.nickname)
    else:
        rig.dialers[ada].error = None
        rig.advance(LONGEST_RETRY)
    assert ada.model.result == bo.model.result
    assert ada.model.match.position == bo.model.match.position
    assert ada.model.match.seat == 0
    assert said(ada)[-1].endswith("wins by forfeit.")


def test_the_list_of_tables_goes_on_after_a_rejoin_and_after_leaving_a_table(rig):
    ada, bo = rig.sign_in("Ada"), rig.sign_in("Bo")
    rig.drop(ada)
    rig.run(bo.create(TableSettings(players=3)))
    rig.advance(1)
    [table] = ada.model.tables
    rig.run(ada.join(table.lobby.lower()))
    rig.run(ada.leave())
    rig.run(bo.leave())
    rig.advance(1)
    assert ada.model.tables == []


def test_a_seat_in_a_lobby_is_taken_again_if_the_table_is_still_there(rig):
    ada, bo = rig.sign_in("Ada"), rig.sign_in("Bo")
    rig.run(bo.create(TableSettings(players=3)))
    rig.run(ada.join(bo.model.lobby.lobby))
    rig.drop(ada)
    rig.advance(1)
    assert ada.model.lobby.members == ("Bo", "Ada")
    rig.world.crash()
    rig.advance(2)
    assert ada.model.place == "tables"
    assert "lost your seat" in said(ada)[-1]


def test_a_spectator_goes_back_to_watching(rig):
    clients = rig.match()
    cy = rig.sign_in("Cy")
    rig.run(cy.watch(clients[0].model.match.id))
    rig.drop(cy)
    rig.play(clients, turns=5)
    rig.advance(1)
    assert cy.model.place == "watching"
    assert cy.model.match.log == clients[0].model.match.log
