"""Choosing, staging and confirming moves. No slip of the player's may become a move."""

from random import Random

import pytest
from twisted.internet.defer import Deferred

from mesos.presentation.history import ledger, scores_by_round
from mesos.rules import CARDS, score
from mesos.rules.foresight import preview_card
from tests.support.presenters import Club, drawn, refused, said, text


def at_two_picks(club, **fields):
    """The player on tile E, who is to take an upper and a lower card, and the other."""
    first, second = club.match(**fields)
    club.do(first, "take", "E")
    club.do(second, "take", "F")
    return first, second


def takeable(player, row):
    return [
        card for card in getattr(player.home.board.position, row) if card in player.home.choosable
    ]


def plan_turn(club, player):
    moves = [takeable(player, "upper")[-1], takeable(player, "lower")[-1]]
    for move in moves:
        club.do(player, "select", move)
    return moves


def tribe(player, seat=0):
    return list(player.model.match.position.tribes[seat].cards)


@pytest.mark.parametrize("seed", range(4))
def test_plans_and_previews_are_what_the_server_then_does(make_world, seed):
    club, random = Club(make_world(seed=seed)), Random(seed)
    players = club.match(2 + seed % 4)
    while player := club.mover(players):
        match = player.model.match
        while match.legal:
            move, before = random.choice(match.legal), match.planned
            player.client.turn.stage(move)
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
        club.run(player.client.turn.confirm())
        assert plan.was_played(match.history)
        for part in ("food", "prestige", "tribes", "order", "track"):
            assert getattr(match.position, part) == getattr(plan.position, part)
    results = players[0].model.result.standings
    assert scores_by_round(match.history, len(players))[9:] == [[r.prestige for r in results]]
    for seat, result in enumerate(results):
        *_, last = ledger(match.history, seat)
        assert (last.food_after, last.prestige_after) == (result.food, result.prestige)
    assert not any("dropped" in line for player in players for line in said(player))
    club.close()


def test_a_tapped_tile_waits_and_another_takes_its_place(club):
    ada, bo = club.match()
    club.do(ada, "select", "B")
    club.do(ada, "select", "C")
    assert (ada.home.board.staged, bo.home.version) == (["C"], 0)
    assert text(ada.home.prompt) == "Confirm your tile, or choose another."
    club.do(ada, ada.home.default.id)
    assert bo.home.board.position.track == {"C": 0}


def test_a_turns_only_pick_waits_when_it_is_tapped_but_not_when_it_is_typed(club):
    ada, bo = club.match()
    club.do(ada, "take", "B")
    club.do(bo, "take", "C")
    card = ada.home.choosable[0]
    club.do(ada, "select", card)
    assert tribe(bo) == []
    club.do(ada, "select", card)
    assert ada.home.board.staged == []
    club.do(ada, "take", card)
    assert tribe(bo) == [card]


def test_a_tap_in_a_spent_row_swaps_that_rows_card_and_keeps_the_other(club):
    ada, _ = at_two_picks(club)
    other = takeable(ada, "upper")[0]
    upper, lower = plan_turn(club, ada)
    assert other != upper and other in ada.home.choosable
    club.do(ada, "select", other)
    assert ada.home.board.staged == [other, lower]
    club.do(ada, "select", other)
    assert ada.home.board.staged == [lower]


@pytest.mark.parametrize("seed", [2])
def test_exactly_the_choosable_moves_can_be_tapped_and_any_plan_can_be_sent(make_world, seed):
    club, random = Club(make_world(seed=seed)), Random(seed)
    players = club.match(3)
    while player := club.mover(players):
        for _ in range(random.randint(1, 3)):
            view = player.home
            position = view.board.position
            for move in [*position.setup.tiles, *position.upper, *position.lower]:
                assert (view.why_not(move) is None) == (move in view.choosable)
            club.do(player, "select", random.choice(view.choosable))
        if player.home.board.staged:
            club.do(player, "confirm")
    assert players[0].home.name == "result"
    club.close()


def test_nothing_reaches_the_table_before_the_confirmation(club):
    ada, bo = at_two_picks(club)
    assert "confirm" not in drawn(ada.home)
    first, _ = plan_turn(club, ada)
    club.do(ada, "undo")
    assert ada.home.board.staged == [first]
    club.do(ada, "cancel")
    moves = plan_turn(club, ada)
    assert bo.home.version == 2
    club.do(ada, "confirm")
    assert tribe(bo) == moves


def test_half_a_turn_can_be_confirmed(club):
    ada, bo = at_two_picks(club)
    card = takeable(ada, "lower")[0]
    club.do(ada, "select", card)
    club.do(ada, "confirm")
    assert tribe(bo) == [card]
    assert text(ada.home.prompt).startswith("Your turn: take 1 upper card")


def test_a_player_can_have_each_choice_sent_at_once(club):
    ada, bo = at_two_picks(club)
    club.do(ada, "planning", "off")
    club.do(ada, "select", ada.home.choosable[0])
    assert (bo.home.version, ada.home.board.staged) == (3, [])


def test_moves_that_are_typed_together_are_refused_together(club):
    ada, bo = at_two_picks(club)
    upper = takeable(ada, "upper")[:2]
    with refused("no pick for the upper row"):
        club.do(ada, "take", " ".join(upper))
    assert ada.home.board.staged == []
    assert text(bo.home.why_not(upper[0])) == f"It is {ada.model.nickname}'s turn."
    assert ada.home.why_not("skip")


def test_a_page_that_shows_an_earlier_position_makes_no_move(club):
    ada, bo = at_two_picks(club)
    seen = ada.home.version
    club.do(ada, "select", takeable(ada, "lower")[0], version=seen)
    club.do(ada, "confirm", version=seen)
    with refused("moved on"):
        club.do(ada, "select", takeable(ada, "upper")[0], version=seen)
    assert (ada.home.board.staged, bo.home.version) == ([], seen + 1)


def test_a_plan_outlives_a_rejoin(club):
    ada, _ = at_two_picks(club)
    moves = plan_turn(club, ada)
    club.drop(ada)
    club.advance(1)
    club.do(ada, "confirm")
    assert tribe(ada) == moves


def test_a_link_that_breaks_in_mid_confirmation_leaves_the_rest_staged(club):
    ada, _ = at_two_picks(club)
    moves = plan_turn(club, ada)
    confirming = ada.attempt(ada.perform("confirm"))
    club.drop(ada)
    club.advance(1)
    assert confirming.result is False
    assert ada.home.board.staged == moves[1:]
    club.do(ada, "confirm")
    assert tribe(ada) == moves


def test_a_staged_plan_is_sent_before_the_clock_runs_out(club):
    ada, bo = at_two_picks(club, clock=30)
    moves = plan_turn(club, ada)
    club.advance(25)
    assert (tribe(bo), ada.home.tone) == ([], "urgent")
    assert "a move will be made for you" in said(ada)[-1]
    club.advance(10)
    assert tribe(bo) == moves
    assert not any("The clock moves" in line for line in said(bo))


def test_an_idle_player_is_told_that_the_forfeit_would_be_theirs(club):
    idle, other = club.match(clock=5)
    while not idle.model.match.paused:
        club.advance(5, step=1)
        club.play([other])
    assert text(idle.home.notes[0]).startswith("You count as away, and lose by forfeit")
    assert "a win by forfeit" in text(other.home.notes[0])
    club.do(idle, drawn(idle.home)["here"].id)
    assert not other.model.match.paused


def test_a_plan_that_was_taken_back_is_not_sent(club):
    ada, bo = at_two_picks(club, clock=30)
    plan_turn(club, ada)
    club.advance(27)
    club.do(ada, "cancel")
    club.advance(2)
    assert tribe(bo) == []


def test_the_turn_and_its_clock_show_over_any_page(club):
    ada, bo = club.match(clock=30)
    for player in ada, bo:
        club.do(player, "guide")
    club.advance(5)
    assert (text(ada.banner.text), bo.banner) == ("It is your turn: 0:25 left.", None)
    club.do(ada, ada.banner.actions[0].id)
    assert (ada.screen.name, ada.banner) == ("match", None)


def test_a_second_click_while_a_move_is_under_way_is_refused(club):
    ada, _ = club.match()
    Deferred.fromCoroutine(ada.perform("take", "B"))
    with refused("on its way"):
        club.do(ada, "take", "C")
    assert ada.model.match.position.track == {"B": 0}


@pytest.mark.parametrize("staged_first", [False, True])
def test_enter_after_a_hint_plays_the_hinted_move(club, staged_first):
    ada, bo = at_two_picks(club, hints="on") if staged_first else club.match(hints="on")
    if staged_first:
        club.do(ada, "select", takeable(ada, "lower")[0])
    club.do(ada, "hint")
    hinted = ada.home.hint.move
    club.do(ada, ada.home.default.id)
    assert hinted in [*bo.home.board.position.track, *tribe(bo)]
    assert ada.home.hint is None


def test_a_hint_goes_when_the_player_chooses_otherwise(club):
    ada, bo = club.match(hints="on")
    club.do(ada, "hint")
    other = next(tile for tile in ada.home.choosable if tile != ada.home.hint.move)
    club.do(ada, "select", other)
    club.do(ada, ada.home.default.id)
    assert bo.home.board.position.track == {other: 0}


def test_a_rated_match_has_no_hints(club):
    ada, _ = club.match()
    assert "hint" not in drawn(ada.home)
    with refused("Hints are off"):
        club.do(ada, "hint")


def test_forecasts_show_what_a_plan_that_ends_the_round_would_do(club):
    players, checked = club.match(), 0
    while player := club.mover(players):
        match, turn = player.model.match, player.client.turn
        while match.legal:
            turn.stage(match.legal[0])
        struck = [event.card for event in match.plan.events if event.kind == "strike"]
        assert set(struck) <= player.home.board.forecasts.keys()
        checked += len(struck)
        club.do(player, "confirm")
    assert checked > 5
