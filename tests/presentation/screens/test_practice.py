"""Games against bots: named deals, trying again, the guided game and the player's record."""

import re
from random import Random

import pytest

from mesos.bots.levels import normal
from mesos.bots.review import review_move
from mesos.presentation.review import GameReview
from mesos.presentation.tips import TIPS
from mesos.rules import BUILDINGS
from mesos.rules.guided import GUIDED_ROUNDS, LEARNER, guided_moves
from tests.support.presenters import drawn, refused, said, text, texts


@pytest.fixture
def ada(club):
    return club.sign_in("Ada")


def test_bots_of_mixed_levels_sit_at_one_table(club, ada):
    club.do(ada, "solo", players=4, level="mixed")
    assert sorted(ada.model.match.bots.values()) == ["easy", "hard", "normal"]


def test_friends_get_the_same_cards_from_a_name_and_a_line_to_share(club, ada):
    bo = club.sign_in("Bo")
    for player, name in (ada, "Friday  night"), (bo, "friday night"):
        club.do(player, "deal", name, players=2, level="easy")
    assert ada.home.board.rows == bo.home.board.rows
    club.play([ada])
    assert text(ada.home.share).startswith("Mesos, deal “Friday night”: ")
    with refused("Give the deal a name"):
        club.do(ada, "deal", " ")


def test_the_daily_deal_goes_by_the_servers_date_and_is_listed(club, ada):
    club.do(ada, "daily")
    club.play([ada])
    assert text(ada.home.share).startswith("Mesos, deal of the day 2027-01-15: ")
    club.do(ada, "today")
    assert [row.mine for row in ada.screen.rows] == [True]


def test_taking_back_returns_to_the_start_of_each_earlier_turn(club, ada):
    club.do(ada, "solo", players=3)
    assert "take-back" not in drawn(ada.home)
    starts, offered = [], set()
    for _ in range(6):
        starts.append(ada.home.board.position)
        club.play([ada], turns=1)
    assert drawn(ada.home)["take-back"].question
    club.watch(ada, lambda: offered.update(drawn(ada.home)))
    for start in reversed(starts):
        club.do(ada, "take-back")
        assert (ada.screen.board.position, ada.screen.missed) == (start, 0)
    assert not any("abandoned" in line or "Since your" in line for line in said(ada))
    club.play([ada], turns=1)
    assert drawn(ada.home)["take-back"].question is None
    assert len(ada.model.seats) == 1 and "next" not in offered


@pytest.mark.parametrize("pictures", [False, True])
def test_undo_takes_back_a_move_only_when_it_is_typed(club, pictures):
    ada = club.sign_in("Ada", pictures=pictures)
    club.do(ada, "solo", players=2)
    start = ada.home.board.position
    club.play([ada], turns=1)
    club.run(_attempt(ada, "undo"))
    assert (ada.home.board.position == start) != pictures


async def _attempt(player, id):
    await player.attempt(player.perform(id))


def test_no_move_is_taken_back_against_a_person(club):
    ada, _ = club.match(hints="on")
    club.play([ada], turns=1)
    with refused("against bots"):
        club.do(ada, "take-back")


def test_a_game_resigned_at_once_earns_no_praise_and_leaves_its_retry_no_hint(club, ada):
    club.do(ada, "guided")
    club.do(ada, "hint")
    position = ada.home.hint.hint.advice.position
    club.do(ada, "resign")
    club.do(ada, "review")
    assert text(ada.result_view.review_note).startswith("You made no choice")
    club.do(ada, "retry")
    assert (ada.model.match.position, ada.home.hint) == (position, None)


def test_a_finished_match_is_retried_from_its_start_or_from_any_move(club):
    ada, bo = players = club.match()
    rows = ada.home.board.rows
    club.play(players)
    club.do(ada, "retry")
    assert (ada.home.board.rows, len(ada.model.match.bots)) == (rows, 1)
    club.do(bo, "replay")
    while bo.screen.board.position.round < 5 or bo.screen.board.position.turn != 1:
        club.do(bo, "step")
    there = bo.screen.board.position
    club.do(bo, "from-here")
    assert (bo.screen.name, bo.screen.board.position.tribes[1]) == ("match", there.tribes[1])


@pytest.mark.parametrize("seed", range(3))
def test_the_guided_game_teaches_each_turn_of_three_rounds_whatever_is_played(club, ada, seed):
    random, titles = Random(seed), []
    assert drawn(ada.home)["guided"].style == "primary"
    club.do(ada, "guided")
    while ada.home.board.position.round <= GUIDED_ROUNDS:
        titles.append(text(ada.home.lesson.title))
        assert ada.translator.text(ada.home.lesson.text) and "hint" in drawn(ada.home)
        club.do(ada, "select", random.choice(ada.home.choosable))
        club.do(ada, "confirm")
    assert [title[0] for title in dict.fromkeys(titles)] == list("123456")
    assert text(ada.home.lesson.title) == "7 of 7: play on by yourself."
    club.do(ada, ada.home.lesson.actions[0].id)
    assert ada.lesson is None or ada.lesson.name == "building"
    club.play([ada])
    assert [action.id for action in ada.home.actions if action.style == "primary"] == ["solo"]
    club.do(ada, "tables")
    assert drawn(ada.home)["guided"].group == "menu"


@pytest.mark.parametrize("seed", range(3))
def test_a_lesson_a_hint_and_the_review_never_disagree(club, ada, seed):
    random, told = Random(seed), []
    club.do(ada, "guided")
    while ada.home.board.position.round <= GUIDED_ROUNDS:
        lesson, position = ada.home.lesson, ada.home.board.position
        told.append(text(lesson.text))
        club.do(ada, "hint")
        hinted = ada.home.hint.move
        if asked := re.search(r"hoose tile ([A-G, or]+)", told[-1]):
            assert hinted in asked[1]
        pointed_at = {"upper": position.upper, "lower": position.lower}.get(lesson.target)
        assert hinted in (pointed_at or [hinted])
        assert lesson.target not in ada.home.choosable or lesson.target in (
            hinted,
            *ada.home.hint.hoped,
        )
        club.do(ada, "select", random.choice(guided_moves(position) or ada.home.choosable))
        club.do(ada, "confirm")
    assert "Take a hunter" in " ".join(told) or position.tribes[LEARNER].counts["hunter"]
    assert "build the" in " ".join(told) or BUILDINGS.keys() & position.tribes[LEARNER].cards
    club.do(ada, "resign")
    review = GameReview(club.run(ada.client.record(ada.model.match.id)), LEARNER)
    while (turn := review.next_turn) and turn.position.round <= GUIDED_ROUNDS:
        review.add(review_move(turn, 0))
        asked, mistake = guided_moves(turn.position), review.mistake(turn.number)
        assert not (asked and mistake)


def learn(club, ada, *moves):
    club.do(ada, "guided")
    for move in moves:
        club.do(ada, "select", next(m for m in ada.model.match.legal if m.startswith(move)))
        if not ada.model.match.legal:
            club.do(ada, "confirm")


def test_a_learner_is_told_that_a_builder_first_makes_the_building_cheaper(club, ada):
    learn(club, ada, "C", "gatherer", "E", "hunter", "artist", "F")
    assert text(ada.home.lesson.text).endswith("Take a builder first, and it costs less.")
    building = ada.home.lesson.target
    builder = next(card for card in ada.home.board.position.upper if card.startswith("builder"))
    for moves, prompt in [
        ((building, builder), "In another order they save 1 food."),
        ((builder, building), "Confirm your picks, or undo."),
    ]:
        for move in moves:
            club.do(ada, "select", move)
        assert text(ada.home.prompt) == prompt
        club.do(ada, "cancel")


def test_the_review_neither_faults_the_first_card_nor_praises_the_practice_building(club, ada):
    learn(club, ada, "C", "inventor", "E", "hunter", "artist", "C")
    club.do(ada, "select", ada.home.lesson.target)
    club.do(ada, "confirm")
    club.do(ada, "resign")
    club.do(ada, "review")
    moves, review = ada.review.record.moves, ada.review
    first_card, built = 3, next(n for n, move in enumerate(moves, 1) if move in BUILDINGS)
    assert moves[first_card - 1].startswith("inventor") and review.grades[first_card] == "good"
    assert text(review.remark(first_card)[0]).endswith(": a good move.")
    assert built not in review.grades and "practice in building" in text(review.remark(built)[-1])


def test_a_learner_who_builds_nothing_is_told_of_the_first_building_that_they_can_buy(club):
    ada = club.sign_in("Ada", pictures=False)
    club.do(ada, "guided")
    while (lesson := ada.lesson) is None or lesson.name != "building":
        moves = [move for move in ada.model.match.legal if move not in BUILDINGS]
        thrifty = [move for move in moves if move == "C" or move.startswith("hunter")]
        club.do(ada, "select", (thrifty or moves)[0])
        club.do(ada, "confirm")
    assert lesson.target in ada.model.match.legal


def test_the_lessons_can_be_left(club, ada):
    club.do(ada, "guided")
    club.do(ada, "no-lessons")
    club.play([ada], turns=1)
    assert ada.home.lesson is None


def test_a_first_game_gives_every_tip_once_and_each_points_at_something_in_sight(club, ada):
    club.do(ada, "deal", "tips", players=2, level="easy")
    seen = []
    while ada.home.name == "match":
        if lesson := ada.lesson:
            position = ada.home.board.position
            parts = "track", "upper", "lower", "actions", "players"
            assert lesson.target in (*parts, *position.upper, *position.lower)
            seen.append(lesson.name)
            club.do(ada, "dismiss")
        elif ada.model.match.legal:
            club.do(ada, "select", normal(ada.model.match.planned, Random(0)))
        else:
            club.do(ada, "confirm")
    assert sorted(seen) == sorted(TIPS)


def test_a_tip_is_shown_until_it_is_acted_on_or_dismissed(club, ada):
    club.do(ada, "solo")
    first = ada.home.lesson
    club.do(ada, "select", ada.home.choosable[0])
    second = ada.home.lesson
    club.do(ada, second.actions[0].id)
    club.do(ada, "cancel")
    assert first.title != second.title
    assert ada.preferences.current.display.prompts_seen == ("place", "confirm")


def test_the_record_counts_whole_games_by_level_and_size(club, ada):
    club.do(ada, "record")
    assert texts(ada.screen.lines) == ["Finish a game, and your record begins here."]
    results = []
    for level in "easy", "mixed":
        club.do(ada, "solo", players=2, level=level)
        club.play([ada])
        results.append(next(s for s in ada.home.standings if s.mine))
    club.do(ada, "retry")
    club.do(ada, "resign")
    club.do(ada, "record")
    view = ada.screen
    trend, sources = view.charts
    assert [texts(row) for row in view.listings[0].rows] == [
        [level, f"won {int(result.won)} of 1"]
        for level, result in zip(["Easy", "Hard"], results, strict=True)
    ]
    assert trend.series[0].values == tuple(result.prestige for result in results)
    assert sum(sources.series[0].values) == sum(trend.series[0].values) / 2
    for column in list(zip(*sources.listing.rows, strict=True))[1:]:
        assert sum(column[:-1]) == column[-1]
    assert {"Rituals", "Hunger", "Buildings"} <= set(texts(sources.labels))
    assert text(view.lines[1]).startswith("1 game that was")
    club.do(ada, "retry")
    club.play([ada])
    club.do(ada, "record")
    assert text(ada.screen.lines[0]).startswith("3 games")
    assert text(ada.screen.lines[1]).startswith("In 1 game you")


def test_the_score_sheet_splits_what_was_won_in_play_by_cause(club, ada):
    club.do(ada, "solo", players=3)
    club.play([ada])
    *rows, totals = ada.home.sheet.rows
    assert "Rituals" in texts(row[0] for row in rows) and "During play" not in texts(
        row[0] for row in rows
    )
    assert [sum(row[n] or 0 for row in rows) for n in (1, 2, 3)] == list(totals[1:])


def test_a_rematch_after_a_named_deal_has_new_cards(club, ada):
    club.do(ada, "guided")
    club.do(ada, "resign")
    club.do(ada, "rematch")
    assert (ada.home.name, ada.model.match.settings.deal) == ("match", None)
