import pytest

from mesos.bots import coach
from mesos.bots.reasons import FinalPoints, FoodNow, advise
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


def mistake_of(position, move):
    turn = Turn(number=50, position=position, move=move)
    return coach.mistake(turn, review_move(turn, 0))


def test_a_mistake_costs_the_lead_that_it_gave_away():
    tribes = [Tribe.of(["artist-1a"]), Tribe.of([])]
    position = last_pick(upper=("artist-3a", "artist-3b", "builder-3a"), tribes=tribes, food=[9, 9])
    mistake = mistake_of(position, "builder-3a")
    assert (mistake.number, mistake.round, mistake.better) == (50, 10, "artist-3a")
    assert mistake.cost == pytest.approx(10 - 5)
    assert mistake_of(position, "artist-3b").cost == 0
