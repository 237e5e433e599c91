"""Rankings, ratings and past matches."""

from random import Random

import pytest

from mesos.protocol.values import PastMatch, RankedScore


def test_equal_scores_share_a_position_and_the_earlier_comes_first(keeper, clock):
    keeper.play({"Ada": 50, "Bo": -3})
    clock.advance(86400)
    over = keeper.play({"Cy": 70, "Di": 50})
    assert [(r.position, r.out_of) for r in over.standings] == [(1, 4), (2, 4)]
    assert keeper.ranking(2, False, 0, 9).results == (
        RankedScore(position=1, nickname="Cy", score=70, date="2027-01-02"),
        RankedScore(position=2, nickname="Ada", score=50, date="2027-01-01"),
        RankedScore(position=2, nickname="Di", score=50, date="2027-01-02"),
        RankedScore(position=4, nickname="Bo", score=-3, date="2027-01-01"),
    )


def test_each_number_of_players_has_its_own_ranking(keeper):
    keeper.play({"Ada": 1, "Bo": 2})
    keeper.play({"Ada": 1, "Bo": 2, "Cy": 3})
    assert [keeper.ranking(players, False, 0, 9).total for players in (2, 3, 4)] == [2, 3, 0]


@pytest.mark.parametrize(
    ("ending", "practice", "ranked", "practised", "rated"),
    [
        ("played", False, 2, 0, 2),
        ("played", True, 0, 2, 0),
        ("forfeit", False, 0, 0, 2),
        ("forfeit", True, 0, 0, 0),
    ],
)
def test_what_counts_where(keeper, ending, practice, ranked, practised, rated):
    over = keeper.play({"Ada": 1, "Bo": 2}, ending, practice=practice)
    assert keeper.ranking(2, False, 0, 9).total == ranked
    assert keeper.ranking(2, True, 0, 9).total == practised
    assert keeper.ratings(0, 9).total == rated
    assert (over.standings[0].position is not None) == bool(ranked or practised)
    assert (over.standings[0].rating is not None) == bool(rated)
    assert keeper.past_matches("ada", 0, 9).results == (
        PastMatch(
            match=over.match,
            date="2027-01-01",
            players=("Ada", "Bo"),
            score=1,
            place=2,
            ending=ending,
            practice=practice,
        ),
    )


def test_the_servers_bots_are_not_ranked(keeper):
    over = keeper.play({"Ada": 1, "Elk (bot)": 99}, practice=True)
    assert [(r.position, r.out_of) for r in over.standings] == [(1, 1), (None, None)]
    assert [row.nickname for row in keeper.ranking(2, True, 0, 9).results] == ["Ada"]


def test_ratings_start_at_1000_and_follow_the_places(keeper):
    first = keeper.play({"Ada": 9, "Bo": 1}).standings
    assert [r.rating - r.rating_change for r in first] == [1000, 1000]
    assert first[0].rating > 1000 > first[1].rating
    upset = keeper.play({"Ada": 1, "Bo": 9}).standings
    assert [r.rating - r.rating_change for r in upset] == [r.rating for r in first]
    assert upset[1].rating_change > first[0].rating_change
    assert [r.rating_change for r in keeper.play({"Cy": 5, "Di": 5}).standings] == [0, 0]


def test_every_page_agrees_with_sorting_everything(keeper):
    random, scores, ratings, played = Random(3), [], {}, []
    for _ in range(40):
        names = random.sample([f"p{n}" for n in range(40)], 2)
        names[0] = random.choice([names[0], "ada"])
        over = keeper.play({name: random.randint(-2, 5) for name in names})
        scores += [(r.nickname, r.prestige) for r in over.standings]
        ratings |= {r.nickname: r.rating for r in over.standings}
        played += [over.match] * ("ada" in names)

    def ranked(entries):
        best_first = sorted(entries, key=lambda entry: -entry[1])
        return [(1 + sum(v > value for _, v in entries), n, value) for n, value in best_first]

    by_score, by_rating = ranked(scores), ranked(sorted(ratings.items()))
    for offset in [*range(len(scores) + 2), 10**9]:
        wanted = slice(offset, offset + 7)
        page = keeper.ranking(2, False, offset, 7)
        assert [(r.position, r.nickname, r.score) for r in page.results] == by_score[wanted]
        assert (page.offset, page.total) == (offset, len(scores))
        page = keeper.ratings(offset, 7)
        assert [(r.position, r.nickname, r.rating) for r in page.results] == by_rating[wanted]
        assert page.total == len(ratings)
        page = keeper.past_matches("ada", offset, 7)
        assert [r.match for r in page.results] == played[::-1][wanted]
        assert page.total == len(played)
