"""The coach's review of a whole game."""

import pytest
from attrs import evolve
from twisted.internet.defer import Deferred, fail

from mesos.bots import coach
from mesos.bots.chances import Worths
from mesos.bots.coach import CoachBusy
from mesos.bots.review import MoveReview, review_move, turns
from mesos.presentation.review import GameReview
from mesos.rules import TILES, legal_moves
from tests.support.games import random_record
from tests.support.presenters import drawn, text


@pytest.fixture
def ada(club):
    """At the result of a game that she has played badly."""
    ada = club.sign_in("Ada")
    club.do(ada, "solo", players=2)
    club.play([ada])
    return ada


def test_a_review_fills_in_while_the_player_looks_around(club, ada):
    asked = []

    def answer():
        turn, reply = asked.pop(0)
        club.clock.advance(0.5)
        reply.callback(review_move(turn, 0))

    ada.advisor.review_move = lambda turn: asked.append((turn, Deferred())) or asked[-1][1]
    club.do(ada, "review")
    for _ in range(4):
        answer()
    chart = ada.home.chart
    assert "%" in text(ada.home.review_note) and "review" not in drawn(ada.home)
    assert len(chart.series[0].values) == 5 < chart.length
    club.do(ada, "replay")
    assert ada.screen.progress and ada.screen.chart.cursor == 0
    ada.close()
    for _ in range(4):
        answer()
    assert not asked


def test_a_better_move_is_explained_by_the_plan_that_a_hint_gives(club, ada):
    club.do(ada, "review")
    mistakes = [ada.review.mistake(number) for number in ada.review.faulted]
    tiles = [mistake.advice for mistake in mistakes if mistake.better in TILES]
    assert tiles and all(advice == coach.hint(advice.position, 0).advice for advice in tiles)
    assert sum(int(text(words).split()[0]) for words in ada.home.tally.values()) == len(
        ada.review.grades
    )


def test_each_of_the_players_choices_is_graded_and_the_worst_are_shown_on_the_board(club, ada):
    club.do(ada, "review")
    result = ada.home
    assert (result.review_note, len(result.review), len(result.chart.listing.rows)) == (None, 4, 10)
    winner = result.standings[0].seat
    assert result.chart.series[winner].values[-1] == 1
    line = next(line for line in result.review if "Better" in " ".join(map(text, line.lines)))
    club.do(ada, line.action.id, line.action.argument)
    view = ada.screen
    assert set(map(text, line.lines)) < set(map(text, view.remark)) and view.advised != view.played
    steps = view.cursor.steps
    assert {steps[number].position.turn for number in view.grades} == {ada.model.match.seat}

    faulted = {number for number, grade in view.grades.items() if grade not in ("best", "good")}
    visited = set()
    for _ in faulted:
        club.do(ada, "next-mistake")
        visited.add(ada.screen.cursor.number)
    assert visited == faulted


def test_a_saved_file_is_reviewed_for_every_player_with_no_server(club):
    presenter = club.desktop().presenter
    record = random_record(2, seed=1)
    presenter.open_replay(evolve(record, moves=record.moves[:30]))
    club.do(presenter, drawn(presenter.screen)["review"].id)
    view = presenter.screen
    assert {view.cursor.steps[number].position.turn for number in view.grades} == {0, 1}
    assert (view.progress, len(view.chart.series[0].values)) == (None, 31)


def test_a_move_that_followed_a_hint_is_never_faulted(club):
    ada = club.sign_in("Ada")
    club.do(ada, "solo", players=2)
    club.do(ada, "hint")
    club.do(ada, "follow")
    club.do(ada, "resign")
    club.do(ada, "review")
    assert list(ada.review.grades.values()) == ["best"]


def test_a_review_that_the_coach_was_too_busy_for_can_be_asked_for_again(club):
    ada = club.sign_in("Ada")
    club.do(ada, "solo", players=2)
    club.do(ada, "hint")
    club.do(ada, "follow")
    club.do(ada, "resign")
    ada.advisor.review_move = lambda turn: fail(CoachBusy())
    club.do(ada, "review")
    assert ada.review.progress is not None
    del ada.advisor.review_move
    club.do(ada, "review")
    assert ada.review.progress is None


def test_moves_that_the_server_made_are_not_graded():
    record = evolve(random_record(2, seed=1), clock_moves=(0,))
    review = GameReview(record, None)
    for _ in range(2):
        review.add(review_move(review.next_turn, 0))
    assert list(review.grades) == [2]


def reviewed(seat, *steps):
    """Each step is a move's cost, and the first seat's lead after it."""
    record = random_record(2, seed=1)
    review = GameReview(evolve(record, moves=record.moves[: len(steps)]), seat)
    for (cost, lead), turn in zip(steps, review.turns_left, strict=True):
        other = next(move for move in [*legal_moves(turn.position), ""] if move != turn.move)
        found = MoveReview(
            number=turn.number,
            seat=turn.position.turn,
            move=turn.move,
            best=other if cost else turn.move,
            cost=cost,
            slip=None,
            worths=Worths((lead, 0), (lead, 0)),
            best_end=review_move(turn, 0).best_end,
        )
        review.add(found)
    return review


def test_a_mistake_that_threw_away_a_won_game_comes_before_one_in_an_even_game(monkeypatch):
    monkeypatch.setattr("mesos.presentation.review.MISTAKES_SHOWN", 2)
    review = reviewed(None, (2, -2), (0, -60), (60, 0), (0, -60), (0, 500), (70, 500))
    assert [moment.number for moment in review.moments if moment.faulted] == [3, 6]


def test_the_costliest_mistake_is_shown_though_the_game_was_already_won():
    review = reviewed(None, (5, 0), (5, 0), (5, 0), (0, 500), (20, 500))
    assert 5 in [moment.number for moment in review.moments]


def test_drawing_level_is_not_the_turning_point():
    review = reviewed(0, (0, -30), (0, 0), (0, 2), (0, 4), (0, 6))
    assert review.moments == []


def test_the_turning_point_is_not_counted_among_the_mistakes(club, ada):
    club.do(ada, "review")
    commands = [(line.action.id, line.action.argument) for line in ada.home.review]
    [turning] = [moment for moment in ada.review.moments if not moment.faulted]
    assert sorted(commands) == [*(("mistake", n) for n in "123"), ("turning-point", "")]
    club.do(ada, "turning-point")
    assert ada.screen.cursor.number == turning.number - 1


def test_the_turning_point_is_shown_though_it_was_a_rivals_move():
    review = reviewed(0, (0, 0), (30, 30), (0, 31))
    [(number, lines, _)] = review.moments
    cause, swing = map(text, lines)
    assert number == 2 and review.remark(2) == lines
    assert cause.startswith(f"The game turned in round 1, when {review.record.players[1]} chose")
    assert swing.startswith(f"The chances of {review.record.players[0]} went from 50% to 9")


def test_a_swing_that_no_mistake_explains_at_the_start_of_a_round_is_put_down_to_the_cards():
    first_round = [(0, 0) for turn in turns(random_record(2, seed=1)) if turn.position.round == 1]
    [(_, lines, _)] = reviewed(0, *first_round, (0, 30)).moments
    assert text(lines[0]) == "The game turned on the cards of round 2."


def test_a_game_does_not_turn_towards_the_favourite():
    [(number, lines, _)] = reviewed(0, (0, 12), (0, 12), (0, 100)).moments
    assert number == 3 and text(lines[0]).startswith("The lead grew in round 1")


def test_a_swing_that_was_undone_is_not_the_turning_point():
    review = reviewed(0, (0, 0), (0, 30), (0, 0), (0, 10), (0, 10))
    assert [moment.number for moment in review.moments] == [4]


def test_an_even_game_has_no_turning_point():
    assert reviewed(0, (0, 1), (0, 2)).moments == []
