"""Screens and answers as paragraphs and tables, with no terminal."""

from attrs import evolve

from mesos.client.state.plan import Plan
from mesos.presentation.listing import Listing
from mesos.presentation.message import Marked, Player, msg
from mesos.presentation.prose.announcer import Announcer
from mesos.presentation.prose.answers import about_typed
from mesos.presentation.prose.blocks import aside, labelled, title
from mesos.presentation.prose.labels import moves_named
from mesos.presentation.prose.news import News
from mesos.presentation.prose.screens import own_seats, screen_blocks, shortened
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.translator import Part, Translator
from mesos.presentation.views.board import Board
from mesos.rules import BUILDINGS, CHARACTERS, replay
from tests.support.games import random_record
from tests.support.presenters import refused, text, texts


def listings(blocks):
    return [block for block in blocks if isinstance(block, Listing)]


def test_the_innermost_role_holds_and_a_player_stays_one():
    ada = Player("Ada", 0)
    assert Translator().parts(title(labelled(ada, aside("away")))) == [
        Part("Ada", ada, "title"),
        Part(": ", None, "title"),
        Part("away", None, "dim"),
    ]


def test_a_label_means_the_card_at_that_place_and_a_name_is_pointed_to_its_label(club):
    board = club.match()[0].board
    upper, lower = board.rows
    assert moves_named(board, ["u2", "l1", "c"], text) == [upper[1], lower[0], "C"]
    with refused("Cards go by their labels"):
        moves_named(board, [CHARACTERS[lower[0]].type], text)
    with refused("“zz” is no tile or card"):
        moves_named(board, ["u1", "zz"], text)


def test_a_line_is_previewed_only_while_all_of_it_is_moves(club):
    ada, bo = club.match()
    club.do(ada, "take", "C")
    assert text(about_typed(bo.home, "e")[0]).startswith("Tile E: ")
    assert about_typed(bo.home, "g")[-1].role == "error"
    assert about_typed(bo.home, "e voilà") == about_typed(bo.home, "u99") == []


def test_a_staged_builder_lowers_the_price_of_a_building_staged_after_it():
    cursor = ReplayCursor(replay(random_record(2, seed=0)))
    building, builder = "set-food", next(c for c in CHARACTERS.values() if c.type == "builder")
    cursor.go_to(2)
    seat, cost = cursor.position.turn, BUILDINGS[building].food_cost
    position = evolve(
        cursor.position, upper=(builder.id, building), upper_picks=2, lower_picks=0, food=[9, 9]
    )
    board = evolve(Board.at(cursor, seat), position=position)
    plan = Plan(seat, position, 2).plus(builder.id).plus(building)
    assert board.price(building) == cost
    assert evolve(board, plan=plan).price(building) == cost - builder.building_discount


def test_a_short_list_of_tables_keeps_the_own_seats_and_at_least_one_table(club):
    ada, _ = club.match()
    club.do(ada, "tables")
    for name in "Cy", "Di":
        club.do(club.sign_in(name), "create")
    club.advance(2)
    seats, tables = listings(screen_blocks(ada, ada.home))
    same_seats, fewer = listings(shortened(ada, ada.home, lines=4))
    assert (same_seats, fewer.rows, len(tables.rows)) == (seats, tables.rows[:1], 2)
    assert all(isinstance(cell, Marked) for cell in own_seats(ada.home).rows[0])


def test_a_short_score_sheet_has_the_places_and_still_adds_up(club):
    ada, _ = players = club.match()
    club.play(players)
    [sheet] = listings(shortened(ada, ada.home, lines=10))
    _, *columns = zip(*sheet.rows, strict=True)
    assert len(sheet.rows) <= len(ada.home.sheet.rows)
    assert sorted(heading[:3] for heading in texts(sheet.headings[1:])) == ["1st", "2nd"]
    for *points, total in columns:
        assert sum(point or 0 for point in points) == total


def test_a_choice_is_announced_once_and_the_board_once_a_turn(club):
    ada, _ = club.match()
    ada.change_display(prompts=False)
    announcer = Announcer(ada)
    first, *_, last = announcer.turn()
    assert text(first).startswith("Round 1/10")
    assert text(last).endswith("Moves: B C E F")
    assert list(announcer.turn()) == list(announcer.news("chat")) == []
    club.do(ada, "select", "C")
    assert "ok confirms" in text(list(announcer.turn())[-1])
    club.do(ada, "cancel")
    assert list(announcer.news("plan")) == [last]


def test_an_error_is_shown_until_the_player_types_again(club):
    ada = club.sign_in("Ada")
    news = News(ada)
    ada.note(msg("Pass"), "error")
    news.follow(error := ada.log[-1])
    assert news.urgent() == [error] == list(news.for_screen())[:1]
    news.fresh.clear()
    assert error not in [*news.urgent(), *news.for_screen()]


def test_any_client_takes_a_code_with_the_marks_that_it_was_pasted_in(club):
    [host] = club.lobby(1)
    club.do(club.sign_in("Bo"), "join", code=f"“{host.home.code.lower()}”.")
    assert host.model.lobby.members == ("Ada", "Bo")
