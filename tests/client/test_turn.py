from random import Random

import pytest
from twisted.internet.defer import Deferred

from mesos.presentation.words.scores import ledger, scores_by_round
from mesos.protocol.errors import Refusal
from mesos.rules import CARDS, score
from mesos.rules.foresight import preview_card
from tests.support.clients import Rig, said


def at_two_picks(rig, **settings):
    """The player on tile E, who is to take an upper and a lower card, and the other."""
    first, second = rig.match(**settings)
    rig.run(first.turn.choose("E"))
    rig.run(second.turn.choose("F"))
    return first, second


def plan_turn(client):
    while client.model.match.legal:
        client.turn.stage(client.model.match.legal[0])
    return client.model.match.plan.moves


@pytest.mark.parametrize("seed", range(12))
def test_plans_and_previews_are_what_the_server_then_does(make_world, seed):
    rig, random = Rig(make_world(seed=seed)), Random(seed)
    clients = rig.match(2 + seed % 4)
    while client := rig.mover(clients):
        match = client.model.match
        while match.legal:
            move, before = random.choice(match.legal), match.planned
            client.turn.stage(move)
            if move in CARDS:
                preview = preview_card(before, match.seat, move)
                assert match.plan.steps[-1].events[1 : len(preview.changes) + 1] == preview.changes
                if not match.plan.complete:
                    after = match.planned
                    assert after.food[match.seat] == preview.food
                    assert (
                        score(after, match.seat) == score(before, match.seat) + preview.score_gain
                    )
        plan = match.plan
        rig.run(client.turn.confirm())
        assert plan.was_played(match.history)
        for part in ("food", "prestige", "tribes", "order", "track"):
            assert getattr(match.position, part) == getattr(plan.position, part)
    results = clients[0].model.result.standings
    assert scores_by_round(match.history, len(clients))[9:] == [[r.prestige for r in results]]
    for seat, result in enumerate(results):
        *_, last = ledger(match.history, seat)
        assert (last.food_after, last.prestige_after) == (result.food, result.prestige)
    assert not any("dropped" in text for client in clients for text in said(client))
    rig.close()


def test_nothing_reaches_the_table_before_the_confirmation(rig):
    ada, bo = at_two_picks(rig)
    match = ada.model.match
    first = match.legal[0]
    rig.run(ada.turn.choose(first))
    rig.run(ada.turn.choose(match.legal[0]))
    ada.turn.undo()
    assert match.plan.moves == [first]
    ada.turn.abandon()
    moves = plan_turn(ada)
    assert bo.model.match.version == 2
    rig.run(ada.turn.confirm())
    assert list(bo.model.match.position.tribes[match.seat].cards) == moves


def test_a_player_can_have_picks_sent_at_once(rig):
    ada, bo = at_two_picks(rig)
    ada.preferences.change(confirm_picks=False)
    rig.run(ada.turn.choose(ada.model.match.legal[0]))
    assert (bo.model.match.version, ada.model.match.plan) == (3, None)


def test_moves_that_are_staged_together_are_refused_together(rig):
    ada, bo = at_two_picks(rig)
    upper = ada.model.match.legal[:2]
    with pytest.raises(Refusal, match="no pick for the upper row"):
        ada.turn.stage(*upper)
    assert ada.model.match.plan is None
    assert bo.turn.why_not(upper[0]).startswith("It is not your turn")
    assert ada.turn.why_not("skip")


def test_a_plan_outlives_a_rejoin(rig):
    ada, _ = at_two_picks(rig)
    moves = plan_turn(ada)
    rig.drop(ada)
    rig.advance(1)
    rig.run(ada.turn.confirm())
    assert list(ada.model.match.position.tribes[0].cards) == moves


def test_a_link_that_breaks_in_mid_confirmation_leaves_the_rest_staged(rig):
    ada, _ = at_two_picks(rig)
    moves = plan_turn(ada)
    confirming = ada.attempt(ada.turn.confirm())
    rig.drop(ada)
    rig.advance(1)
    assert confirming.result is False
    assert ada.model.match.plan.moves == moves[1:]
    rig.run(ada.turn.confirm())
    assert list(ada.model.match.position.tribes[0].cards) == moves


def test_the_clock_warns_and_its_move_ends_the_plan(rig):
    ada, _ = at_two_picks(rig, clock=30)
    match = ada.model.match
    ada.turn.stage(match.legal[-1])
    rig.advance(20)
    assert match.clock_left(ada.model.now) == pytest.approx(10, abs=0.5)
    assert "a move will be made for you" in said(ada)[-1]
    rig.advance(10)
    assert match.plan is None
    assert "The game has moved on, so your plan is dropped." in said(ada)


def test_a_second_click_while_a_move_is_under_way_is_refused(rig):
    ada, _ = rig.match()
    Deferred.fromCoroutine(ada.turn.choose("B"))
    with pytest.raises(Refusal, match="on its way"):
        rig.run(ada.turn.choose("C"))
    assert ada.model.match.position.track == {"B": 0}


def test_hints_and_reviews_are_for_practice(rig):
    ada, bo = clients = at_two_picks(rig, hints=True)
    ada.turn.stage(ada.model.match.legal[0])
    assert rig.run(ada.practice.hint()).move in ada.model.match.legal
    assert not ada.practice.can_review
    rig.play(clients)
    assert 1 <= len(rig.run(bo.practice.review())) <= 3


def test_a_ranked_match_has_no_hints(rig):
    ada, _ = rig.match()
    with pytest.raises(Refusal, match="practice"):
        rig.run(ada.practice.hint())
