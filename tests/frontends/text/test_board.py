from functools import reduce

import pytest
from attrs import evolve

from mesos.client.state.plan import Plan
from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.lines import cells, styled, text_of, width_of, wrap
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.catalogues import PSEUDO, languages
from mesos.presentation.message import Card, msg
from mesos.presentation.prose.labels import card_labels
from mesos.presentation.prose.spoken import spoken_board
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.translator import Translator
from mesos.presentation.views.board import Board
from mesos.presentation.words.game.briefs import outcome_brief
from mesos.presentation.words.results import sheet_listing
from mesos.rules import replay
from mesos.rules.foresight import outcome
from tests.support.games import CONFORMANCE, conformance_record

LONGEST = ("山" * 24, "W" * 24, "🦣" * 24, "é" * 24, "Flint (bot)")
ROOM = 24 - 3  # The log, the status and the prompt have a line each at the least.
ENGLISH = Writer(Translator())

every_language = pytest.mark.parametrize("language", [*languages(), PSEUDO])


def boards(players, games=1):
    """Each position of some games, as the first seat sees it."""
    records = [r for r in map(conformance_record, CONFORMANCE) if len(r.players) == players]
    assert records
    for record in records[:games]:
        cursor = ReplayCursor(replay(evolve(record, players=LONGEST[:players])))
        for number in range(cursor.last + 1):
            cursor.go_to(number)
            yield Board.at(cursor, seat=0)


def picture(board, writer=ENGLISH):
    lines = BoardPicture(writer, board, 80, absences={1: msg("away")}).lines(ROOM, ROOM - 3)
    return list(map(text_of, lines))


def check_fits(board, language):
    writer = Writer(Translator(language))
    lines = picture(board, writer)
    assert len(lines) <= ROOM
    assert max(map(cells, lines)) <= 80
    tiles = next(n for n, line in enumerate(lines) if line.startswith(writer.text(msg("Tiles"))))
    cards = "\n".join(line for line in lines[1:tiles] if "─" not in line)
    assert "…" not in cards
    labels = card_labels(board)
    for card in board.position.upper + board.position.lower:
        assert f"{labels[card]} {writer.text(Card(card))}" in cards
    for card in board.forecasts:
        assert writer.text(Card(card)) in cards
    for seat, tribe in enumerate(board.position.tribes):
        assert lines[tiles + 4 + seat].endswith(f" {tribe.sustenance_bill()}")


@every_language
@pytest.mark.parametrize("players", [2, 5])
def test_the_whole_board_fits_80_by_24(players, language):
    """The rows are at their fullest while the totems are placed."""
    for board in boards(players, games=9):
        if board.position.phase == "over" or (
            board.position.phase == "place" and not board.position.track
        ):
            check_fits(board, language)


@every_language
@pytest.mark.parametrize("round_", [9, 10])
def test_the_fullest_rows_fit(language, round_):
    board = next(board for board in boards(5) if board.position.round == round_)
    upper = (
        "score-hunters",
        "score-gatherers",
        "score-inventors",
        "score-builders",
        "score-shamans",
    )
    lower = ("hunt-bonus", "builders-double", "feed-inventors")
    dealt = [tuple(card for card in row if card not in upper + lower)[:9] for row in board.rows]
    rows = dealt[0] + upper, dealt[1] + lower
    position = evolve(board.position, upper=rows[0], lower=rows[1])
    check_fits(evolve(board, position=position, rows=rows), language)


def test_the_final_events_are_on_the_board_through_the_last_era():
    for board in boards(3):
        if board.position.round in (7, 8, 9):
            [line] = [line for line in picture(board) if line.startswith("In round 10:")]
            assert "Ritual" in line
            assert "Sustenance" in line
            assert "Sure to come:" in map(text_of, ENGLISH.lines(spoken_board(board)))


def test_a_plan_that_ends_the_round_shows_what_its_events_would_do():
    def last_pick(board):
        position = board.position
        alone = len(position.track) == 1 and position.upper_picks + position.lower_picks == 1
        return position.phase == "pick" and alone and "sustenance-2" in position.lower

    board = next(board for n in (2, 3, 4, 5) for board in boards(n, games=9) if last_pick(board))
    seat = board.position.turn
    plan = Plan(seat, board.position, board.version)
    plan = reduce(Plan.plus, plan.legal[:1], plan)
    cost = outcome([event for event in plan.events if event.card == "sustenance-2"], seat)
    shown = "".join(picture(evolve(board, seat=seat, plan=plan)))
    assert plan.position.phase == "refill"
    assert f"Sustenance {ENGLISH.text(outcome_brief(cost))}" in shown


def test_a_replay_keeps_each_label_for_the_whole_round():
    first, *_, last = [board for board in boards(2) if board.position.round == 1]
    assert any(tribe.cards for tribe in last.position.tribes)
    assert card_labels(last) == card_labels(first)


def test_long_nicknames_give_way_before_the_rows_of_a_score_sheet():
    *_, board = boards(5)
    sheet = sheet_listing(board.position)
    lines = ENGLISH.lines([sheet], 80)
    assert max(map(width_of, lines)) <= 80
    for line, row in zip(lines[2:], sheet.rows, strict=True):
        assert text_of(line).split() == " ".join(map(ENGLISH.text, row)).split()


@pytest.mark.parametrize("text", ["word " * 30, "山" * 99, "a" * 500, "x " + "山a" * 40 + " y"])
def test_wrapping_loses_nothing_and_overflows_nowhere(text):
    rows = wrap(styled(text), 21)
    assert max(cells(text_of(row)) for row in rows) <= 21
    assert "".join(map(text_of, rows)).replace(" ", "") == text.replace(" ", "")


def test_a_comma_stays_with_the_name_before_it():
    rows = wrap([("", "one two "), ("seat0", "Ada"), ("", ", three")], 11)
    assert [text_of(row).strip() for row in rows] == ["one two", "Ada,", "three"]


def test_the_turn_order_shows_what_the_last_slot_costs():
    [order] = [line for line in picture(next(boards(2))) if line.startswith("Order")]
    assert "1st +1f" in order
    assert "2nd −1f" in order
