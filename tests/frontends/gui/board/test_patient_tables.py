"""Tables that wait: many seats, coming back, and playing on without someone."""

import pygame

from mesos.frontends.gui.board.match import MatchScreen
from mesos.frontends.gui.board.replay import ReplayScreen
from mesos.protocol.values import OVER_DAYS, TONIGHT
from tests.frontends.gui.driver import english


def sit_with(gui, nickname):
    """Start a match over days, and leave it when it waits for the window's player."""
    rival = gui.world.sign_in(nickname)
    gui.do("join", rival.ask("CREATE_LOBBY", players=2, patience=OVER_DAYS)["lobby"])
    rival.ask("START_LOBBY")
    gui.play_until(lambda match: match.my_turn, [rival])
    gui.click("Menu")
    gui.click("Leave, and keep my seat")
    return rival


def test_a_player_opens_one_of_their_seats_and_goes_on_to_the_next(gui):
    gui.display(animation="off")
    gui.sign_in()
    rivals = [sit_with(gui, nickname) for nickname in ("Bo", "Cy")]
    assert [english(row.title) for row in gui.screen.seats.items] == ["With Bo", "With Cy"]
    gui.click(gui.screen.seats.row_rect(0))
    assert gui.screen.match.id == rivals[0].match
    gui.click("Next match")
    assert gui.screen.match.id == rivals[1].match


def test_the_title_offers_to_rejoin_and_what_was_missed_is_played_first(gui):
    rival = gui.meet(pace="days")
    gui.play_until(lambda match: match.position.round == 2 and not match.my_turn, [rival])
    left_at = gui.model.match.position
    gui.do("disconnect")
    while rival.to_move:
        rival.move()
    gui.display(animation="normal")
    gui.click("Rejoin")
    assert isinstance(gui.screen, ReplayScreen)
    assert gui.screen.playback.beat.before.position == left_at
    gui.advance(8)
    assert isinstance(gui.screen, MatchScreen)
    assert gui.screen.scene.legal


def test_the_log_marks_where_the_missed_moves_begin(gui):
    rival = gui.meet(pace="days")
    gui.play_until(lambda match: match.position.round == 2 and not match.my_turn, [rival])
    gui.do("solo")
    while rival.to_move:
        rival.move()
    gui.settle()
    gui.press(pygame.K_F4)
    log = [english(line) for line in gui.screen.log.paragraphs]
    assert log[log.index("Since your last move:") + 1].startswith("Bo")


def test_the_log_marks_them_for_a_player_who_comes_from_the_tables_too(gui):
    rival = gui.meet(pace="days")
    gui.play_until(lambda match: match.position.round == 2 and not match.my_turn, [rival])
    gui.do("leave")
    while rival.to_move:
        rival.move()
    gui.settle()
    gui.click(gui.screen.seats.row_rect(0))
    log = [english(line) for line in gui.screen.log.paragraphs]
    assert log[log.index("Since your last move:") + 1].startswith("Bo")


def test_a_turn_that_is_taken_back_leaves_nothing_marked_as_missed(gui):
    gui.practise()
    gui.play_until(lambda match: match.position.round == 3 and match.my_turn)
    gui.do("take-back")
    assert "Since your last move:" not in [english(line) for line in gui.screen.log.paragraphs]


def test_a_bot_plays_on_for_someone_late_only_when_asked(gui):
    rival = gui.meet()
    gui.play_until(lambda match: not match.my_turn, [rival])
    assert "Play on with a bot" not in gui.labels
    gui.world.advance(TONIGHT + 1)
    gui.settle()
    assert "Bo" in english(gui.screen.news.content)
    version = gui.model.match.version
    gui.click("Play on with a bot")
    assert gui.model.match.version == version
    gui.click("Play on with a bot")
    assert gui.model.match.version > version


def test_players_see_who_is_watching(gui):
    rival = gui.meet()
    gui.world.sign_in("Gus").ask("WATCH", match=rival.match)
    gui.advance(2)
    assert "Gus" in english(gui.screen.news.content)


def test_the_score_is_counted_up_before_the_winner_is_named_and_a_key_skips_it(gui):
    rival = gui.meet()
    gui.display(animation="normal")
    gui.play_until(lambda match: match.result, [rival])
    gui.press(pygame.K_SPACE)
    count, finals = gui.screen.count, [each.prestige for each in gui.model.result.standings]
    assert (count.totals, gui.toasts) == ([0, 0], [])
    assert [player.seat for player in count.sheet.headings[1:]] == [0, 1]
    gui.advance(2)
    assert 0 < count.rows_shown < len(count.sheet.rows) - 1
    gui.press(pygame.K_RETURN)
    assert (count.done, count.totals, gui.model.lobby) == (True, finals, None)
    assert list(count.sheet.rows[-1][1:]) == sorted(finals, reverse=True)


def test_the_board_names_its_table_and_keeps_an_absent_rivals_figures(gui):
    rival = gui.meet(pace="days")
    gui.play_until(lambda match: match.position.round == 2 and match.my_turn, [rival])
    parts = gui.screen.places.seat_parts(rival.seat)
    name, counts = gui.pixels(parts.name), gui.pixels(parts.details)
    rival.drop()
    gui.settle()
    assert gui.pixels(parts.name) != name
    assert gui.pixels(parts.details) == counts
    assert gui.model.match.lobby in gui.window.native.title
