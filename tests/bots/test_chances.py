from random import Random

import pytest
from attrs import evolve

from mesos.bots.chances import WORST_SLIP, ChanceEstimator, Worths
from mesos.rules import set_up, shuffle


def chances(worths, slips=(), round_=4, plain=None):
    """`slips` has each seat's, which it has made in each of six picks."""
    estimator = ChanceEstimator()
    for seat, slip in [*enumerate(slips)] * 6:
        estimator.note(seat, slip)
    position, _ = set_up("ABCDE"[: len(worths)], shuffle(len(worths), Random(0)))
    return estimator.chances(evolve(position, round=round_), Worths(worths, plain or worths))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_equal_players_who_are_level_have_equal_chances(players):
    assert chances([40] * players, [1] * players) == pytest.approx([1 / players] * players)


def test_a_seat_that_has_slipped_is_expected_to_slip_again_while_there_is_time():
    early, late = (chances([5, 0], [3, 0], round_)[0] for round_ in (4, 10))
    assert early < 0.5 < late


def test_a_lead_is_safer_among_careful_players_and_later_in_the_game():
    careless, careful = (chances([8, 0, 0], [slip] * 3)[0] for slip in (3, 0))
    assert 1 / 3 < careless < careful < chances([8, 0, 0], [0] * 3, round_=9)[0] < 1


def test_a_careful_table_is_expected_to_follow_the_search_and_a_careless_one_to_play_plainly():
    careful, careless = (chances([9, 0], [slip] * 2, 10, plain=[0, 9])[0] for slip in (0, 2))
    assert careless < 0.4 < 0.6 < careful


def test_a_huge_blunder_counts_for_no_more_than_a_large_one():
    assert chances([0, 0], [60, 0]) == chances([0, 0], [WORST_SLIP, 0])
