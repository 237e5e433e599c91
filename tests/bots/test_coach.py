import pytest
from attrs import evolve

from mesos.bots import coach
from mesos.bots.reasons import Denial, FinalPoints, FoodNow, advise
from mesos.bots.review import Turn, review_move
from mesos.rules import CARDS, Tribe, apply_move, legal_moves, score
from tests.bots.helpers import positions
from tests.bots.test_levels import last_pick


def end_of_round(position):
    while position.turn is not None:
        position, _ = apply_move(position, legal_moves(position)[0])
    return position


@pytest.mark.parametrize("players", [2, 5])
def test_the_figures_given_for_a_move_come_true(players):
    checked = 0
    for position in positions(players, seed=3, skips=0.05):
        seat = position.turn
        for move in legal_moves(position):
            after, _ = apply_move(position, move)
            if move in CARDS and after.phase == "pick" and after.upper_picks and after.turn == seat:
                reasons = advise(position, move, end_of_round(after)).reasons
                points = sum(r.prestige for r in reasons if isinstance(r, FinalPoints))
                food = sum(r.food for r in reasons if isinstance(r, FoodNow))
                assert points == score(after, seat) - score(position, seat)
                assert food == max(0, after.food[seat] - position.food[seat])
                checked += 1
    assert checked > 20


@pytest.mark.parametrize("players", [2, 4])
def test_a_review_agrees_with_the_hint_whatever_was_played(players):
    for position in positions(players, seed=5)[:: 5 * players]:
        hinted = coach.hint(position, 0.01).move
        for move in {hinted, legal_moves(position)[0], legal_moves(position)[-1]}:
            review = review_move(Turn(number=1, position=position, move=move), 0.01)
            assert review.best == (hinted if review.cost else move)
            assert move != hinted or review.cost == 0


def test_the_cards_that_a_hint_expects_are_those_that_the_next_hints_name():
    for position in positions(2, seed=6)[::7]:
        first, seat = coach.hint(position, 0.01), position.turn
        after, _ = apply_move(position, first.move)
        held = len(after.tribes[seat].cards)
        while after.turn is not None:
            after, _ = apply_move(after, coach.hint(after, 0.01).move)
        assert first.advice.then == after.tribes[seat].cards[held:]


def mistake_of(position, move):
    turn = Turn(number=50, position=position, move=move)
    return coach.mistake(turn, review_move(turn, 0))


@pytest.mark.parametrize(("beside", "denied"), [("builder-3b", True), ("artist-3b", False)])
def test_a_card_is_denied_to_a_rival_only_if_its_like_is_not_left(beside, denied):
    tribes = [Tribe.of([]), Tribe.of(["artist-1a"])]
    position = last_pick(upper=("artist-3a", beside), tribes=tribes, food=[9, 9])
    position = evolve(position, track={"C": 0, "F": 1}, order=[None, None])
    end = end_of_round(apply_move(position, "artist-3a")[0])
    reasons = advise(position, "artist-3a", end).reasons
    assert any(isinstance(reason, Denial) for reason in reasons) == denied


def test_a_mistake_costs_the_lead_that_it_gave_away():
    tribes = [Tribe.of(["artist-1a"]), Tribe.of([])]
    position = last_pick(upper=("artist-3a", "artist-3b", "builder-3a"), tribes=tribes, food=[9, 9])
    mistake = mistake_of(position, "builder-3a")
    assert (mistake.number, mistake.round, mistake.better) == (50, 10, "artist-3a")
    assert mistake.cost == pytest.approx(10 - 5)
    assert mistake_of(position, "artist-3b").cost == 0


def test_a_mistake_does_not_name_a_card_that_the_player_went_on_to_take():
    tribes = [Tribe.of(["artist-1a"]), Tribe.of([])]
    cards = "artist-3a", "builder-3a", "inventor-3a"
    position = last_pick(upper=cards, tribes=tribes, food=[9, 9], upper_picks=2)
    turn = Turn(number=50, position=position, move="inventor-3a")
    review = review_move(turn, 0)
    later = Turn(number=51, position=apply_move(position, turn.move)[0], move=review.best)
    mistake = coach.mistake(turn, review, [later])
    assert {mistake.better, review.best} == {"artist-3a", "builder-3a"}
    assert mistake.advice.then == (review.best,)
