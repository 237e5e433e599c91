"""What a match counts for: ratings that cannot be farmed, dodged or won by a bot."""

from random import Random

import pytest

from mesos.protocol.values import OVER_DAYS, TONIGHT
from mesos.rules.record import steps_of
from mesos.storage.skill import Finisher, Skill, after_match
from tests.storage.tables import results_of, turns, whole_game, with_record

ROUND_2 = next(n for n, step in enumerate(steps_of(whole_game(2))) if step.position.round == 2)


def changes(over):
    return [result.rating_change for result in over.standings]


def forfeit(keeper, winner, loser, moves):
    match = keeper.seat(winner, loser)
    match = with_record(match, moves=whole_game(2).moves[:moves], resigned=(1,))
    return keeper.finish_match(match, "forfeit", results_of(match, [1, 0]))


def helped(keeper, clock_moves, stand_in_moves, patience=None, resigned=()):
    """The server makes some moves for Ada, who scores best of three."""
    hers = [number for number, turn in enumerate(turns(3)) if turn == 0]
    match = with_record(
        keeper.seat("Ada", "Bo", "Cy", patience=patience),
        moves=whole_game(3).moves,
        clock_moves=tuple(hers[:clock_moves]),
        stand_in_moves=tuple(hers[clock_moves : clock_moves + stand_in_moves]),
        resigned=resigned,
    )
    return keeper.finish_match(match, "played", results_of(match, [30, 20, 10]))


def test_shared_winners_gain_most(keeper):
    gains = changes(keeper.play({"Ada": 9, "Bo": 9, "Cy": 3, "Di": 2, "Ed": 1}))
    assert gains[0] == gains[1] > gains[2] > gains[3] > gains[4]


def test_a_shared_place_earns_between_the_places_that_it_spans():
    random = Random(1)
    for _ in range(100):
        skills = [Skill(random.uniform(10, 40), random.uniform(1, 8)) for _ in range(5)]
        others = [random.choice([2, 4, 6, 8]) for _ in range(4)]
        earned = [
            after_match(
                [Finisher(s, p, True) for s, p in zip(skills, [place, *others], strict=True)]
            )[0].mu
            for place in (others[0] - 1, others[0], others[0] + 1)
        ]
        assert earned == sorted(earned, reverse=True)


def test_a_match_that_ends_in_its_first_round_changes_no_rating(keeper):
    keeper.play({"Ada": 1, "Bo": 1})
    assert changes(forfeit(keeper, "Ada", "Bo", ROUND_2 - 1)) == [None, None]
    won, lost = changes(forfeit(keeper, "Ada", "Bo", ROUND_2))
    assert won > 0 > lost


def test_forfeits_by_players_who_never_played_a_match_out_earn_nothing(keeper):
    for loser in ("Bo", "Bo", "Cy"):
        won, lost = changes(forfeit(keeper, "Ada", loser, ROUND_2))
        assert won == 0 > lost


def test_a_match_that_a_stand_in_played_out_is_no_experience(keeper):
    helped(keeper, 0, 4)
    assert changes(forfeit(keeper, "Di", "Ada", ROUND_2))[0] == 0
    assert changes(forfeit(keeper, "Di", "Bo", ROUND_2))[0] > 0


def test_three_moves_by_the_server_cost_nothing(keeper):
    ada = helped(keeper, 2, 1).standings[0]
    assert (ada.position, ada.rating_change > 0) == (1, True)


@pytest.mark.parametrize("patience", [None, OVER_DAYS])
def test_with_four_a_seat_is_unranked_and_rated_as_last(keeper, patience):
    over = helped(keeper, 2, 2, patience)
    assert [result.position for result in over.standings] == [None, 1, 2]
    assert changes(over) == changes(keeper.play({"Di": 1, "Ed": 3, "Flo": 2}))


def test_at_a_table_for_tonight_nobodys_rating_changes_instead(keeper):
    over = helped(keeper, 0, 4, TONIGHT)
    assert [(r.position, r.rating) for r in over.standings] == [(None, None), (1, None), (2, None)]


def test_resigning_to_a_stand_in_does_not_spare_the_loss(keeper):
    assert changes(helped(keeper, 0, 9, TONIGHT, resigned=(0,)))[0] < 0


def test_resigning_to_a_newcomer_who_is_rated_as_last_earns_nothing(keeper):
    keeper.play({"Ada": 1, "Bo": 1})
    theirs = tuple(number for number, turn in enumerate(turns(2)) if turn == 0)[:4]
    moves = whole_game(2).moves[:20]
    match = with_record(keeper.seat("Cy", "Ada"), moves=moves, clock_moves=theirs, resigned=(1,))
    assert changes(keeper.finish_match(match, "forfeit", results_of(match, [1, 0])))[1] == 0
