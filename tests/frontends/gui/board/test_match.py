"""What a player can see and do on the board."""

import pygame
import pytest
from attrs import evolve
from pygame import Event
from twisted.internet.defer import fail

from mesos.frontends.gui.board.match import MatchScreen
from mesos.frontends.gui.board.results import ResultsScreen
from mesos.presentation.history import ledger
from mesos.presentation.message import msg
from mesos.presentation.problem import Problem
from mesos.rules import BUILDINGS, EVENTS, PASS, replay
from mesos.rules.foresight import outcome
from tests.frontends.gui.board.hands import click_move
from tests.frontends.gui.driver import english
from tests.support.games import random_record


def status(board):
    return english(board.status()[0])


@pytest.fixture
def board(gui):
    """The player's first placement, in a game against one bot, with no animations."""
    gui.display(animation="off")
    gui.practise()
    return gui.screen


@pytest.fixture
def picking(gui, board):
    """With two cards to take from the upper row."""
    gui.press(pygame.K_f, pygame.K_RETURN)
    assert board.match.position.upper_picks == 2
    return board


def test_picks_reach_the_table_only_when_confirmed(gui, picking):
    match, version = picking.match, picking.match.version
    first, second, third = picking.scene.legal[:3]
    for card in (first, second):
        click_move(gui, card)
    assert picking.scene.tribe(picking.seat).cards == (first, second)
    gui.click("Undo")
    click_move(gui, third)
    assert (match.plan.moves, match.version) == ([first, third], version)
    gui.click("Confirm")
    assert match.position.tribes[match.seat].cards == (first, third)


@pytest.mark.parametrize("way", ["button", "escape", "right click", "same card"])
def test_a_staged_pick_can_be_put_back(gui, picking, way):
    card = picking.scene.legal[0]
    click_move(gui, card)
    assert picking.scene.staged == [card]
    {
        "button": lambda: gui.click("Undo"),
        "escape": lambda: gui.press(pygame.K_ESCAPE),
        "right click": lambda: gui.click((5, 5), pygame.BUTTON_RIGHT),
        "same card": lambda: click_move(gui, card),
    }[way]()
    assert (picking.match.plan, picking.scene.tribe(picking.seat).cards) == (None, ())


def test_picks_are_sent_at_once_for_a_player_who_prefers_it(gui, picking):
    gui.presenter.change_settings(confirm_picks=False)
    card = picking.scene.legal[0]
    click_move(gui, card)
    assert picking.match.position.tribes[picking.seat].cards == (card,)


def test_passing_is_offered_only_where_the_rules_allow_it(gui, picking):
    assert "Pass" not in gui.labels
    match = picking.match
    match.advance(evolve(match.position, upper=("set-food",), food=[9, 9]), match.version)
    gui.presenter.changed("match")
    gui.settle()
    gui.click("Pass")
    assert match.plan.moves == [PASS]


def test_what_cannot_be_chosen_says_why(gui, picking):
    card = picking.match.position.lower[0]
    click_move(gui, card)
    assert status(picking) == "You have no pick for the lower row."
    gui.advance(4)
    assert status(picking) == "Your turn: take 2 upper cards."


def test_pointing_at_a_card_shows_its_preview_until_the_pointer_leaves(gui, board):
    card = next(card for card in board.match.position.upper if card in BUILDINGS)
    before = pygame.image.tobytes(gui.surface, "RGB")
    gui.hover(board.spots[card])
    assert pygame.image.tobytes(gui.surface, "RGB") != before
    gui.hover((0, 0))
    assert pygame.image.tobytes(gui.surface, "RGB") == before


def test_a_forecast_on_a_plan_that_ends_the_round_is_what_then_happens(gui, board):
    def ends_in_a_strike(match):
        return match.plan and any(event.kind == "strike" for event in match.plan.events)

    gui.play_until(ends_in_a_strike)
    card = next(card for card in board.match.position.lower if card in EVENTS)
    forecast = board.scene.outlook()[card]
    assert forecast.round == board.match.position.round
    gui.click("Confirm")
    events = [event for events in board.match.history for event in events if event.card == card]
    assert forecast.outcomes == tuple(outcome(events, seat) for seat in (0, 1))


def test_a_rivals_tribe_is_one_hover_or_click_away(gui, board):
    rival = 1 - board.seat
    gui.hover(board.places.seats[rival])
    assert board.scene.shown == rival
    gui.hover((0, 0))
    assert board.scene.shown == board.seat
    gui.click(board.places.seats[rival])
    gui.hover((0, 0))
    assert board.scene.shown == rival


def test_a_whole_match_can_be_played_by_keyboard(gui, board):
    gui.press(pygame.K_TAB, pygame.K_e)
    for _ in range(100):
        if gui.screen is board:
            gui.press(pygame.K_RETURN)
    assert isinstance(gui.screen, ResultsScreen)
    assert gui.toasts == []
    gui.press(pygame.K_ESCAPE)
    assert "Final scoring" in map(english, gui.screen.log.paragraphs)
    gui.press(pygame.K_r)
    assert isinstance(gui.screen, ResultsScreen)


def test_holding_enter_or_pressing_space_chooses_no_more_than_once(gui, picking):
    gui.press(pygame.K_RIGHT, pygame.K_SPACE)
    assert picking.match.plan is None
    gui.screen.group.focus(picking.spots[picking.scene.legal[0]])
    gui.post(*[Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)] * 5)
    assert len(picking.match.plan.moves) == 1


def test_animations_hold_back_the_log_but_not_the_player(gui, board):
    gui.display(animation="normal")
    gui.press(pygame.K_f, pygame.K_RETURN)
    assert board.playback.beat
    assert english(board.log.paragraphs[-1]) != english(board.view.board.log[-1].text)
    card = board.match.legal[0]
    click_move(gui, card)
    assert (board.playback.beat, board.scene.staged) == (None, [card])
    assert english(board.log.paragraphs[-1]) == english(board.view.board.log[-1].text)


def test_a_click_on_last_rounds_table_only_catches_up(gui, board):
    gui.display(animation="normal")
    gui.play_until(lambda match: match.position.round == 2)
    version = board.match.version
    click_move(gui, board.match.legal[0])
    assert (board.match.version, board.scene.position.round) == (version, 2)


def test_a_round_is_drawn_and_heard_beat_by_beat_and_then_rests(gui, board, monkeypatch):
    gui.play_until(lambda match: match.position.round == 3)
    gui.display(animation="fast")
    gui.play_until(lambda match: match.position.round == 4)
    kinds, sounds = set(), []
    monkeypatch.setattr(gui.app.kit.sounds, "play", sounds.append)
    while board.playback.beat:
        kinds.add(board.playback.beat.lead.kind)
        gui.advance(0.11)
    assert kinds >= {"place", "take", "return", "strike", "era", "round"}
    assert set(sounds) == {"take", "event"}
    assert gui.frames_during(5) == 0


def test_a_hint_is_shown_and_can_be_followed(gui, board):
    gui.click("Hint")
    tile = board.scene.advised
    assert f"tile {tile}" in english(board.note.words.content)
    gui.click("Do it")
    assert any(e.tile == tile and e.seat == board.seat for es in board.match.history for e in es)


def test_lessons_come_once_and_can_be_stopped(gui, board):
    assert english(board.note.words.content).startswith("Place your totem.")
    gui.press(pygame.K_f, pygame.K_RETURN)
    assert english(board.note.words.content).startswith("Take a glowing card.")
    gui.click("OK")
    assert gui.presenter.preferences.current.display.prompts_seen == ("place", "confirm", "pick")
    click_move(gui, board.scene.legal[0])
    gui.click("No more tips")
    assert (board.note.words.content, gui.presenter.preferences.current.display.prompts) == (
        "",
        False,
    )


def test_the_sheets_open_over_the_board(gui, board):
    gui.play_until(lambda match: match.position.round == 2)
    gui.click("Ledger")
    assert len(gui.shell.dialog.ledger.items) == len(list(ledger(board.match.history, board.seat)))
    gui.press(pygame.K_n)
    unseen = {each.card for each in gui.shell.dialog.coming}
    assert unseen
    assert unseen.isdisjoint(board.match.position.upper)
    gui.click("Whole log")
    assert len(gui.shell.dialog.log.paragraphs) == len(board.view.board.log)
    gui.press(pygame.K_s, pygame.K_s)
    assert gui.shell.dialog is None
    gui.press(pygame.K_s, pygame.K_F1)
    assert (gui.shell.dialog, gui.presenter.screen_name) == (None, "guide")


def test_chat_takes_the_keys_and_a_player_can_be_muted(gui):
    rival, board = gui.meet(pace="live"), gui.screen
    gui.press(pygame.K_t, pygame.K_m)
    gui.type("{food} hello")
    gui.press(pygame.K_RETURN)
    assert rival.last("CHAT")["text"] == "{food} hello"
    gui.click("Mute")
    gui.click("Bo")
    gui.click("Mute")
    rival.ask("SAY", text="unheard")
    gui.settle()
    assert list(map(english, board.chat.lines.paragraphs)) == ["Ada: {food} hello"]


def test_the_clock_and_an_absence_count_down(gui):
    rival, board = gui.meet(clock=60), gui.screen
    gui.advance(10)
    assert english(board.clock()) == "0:50"
    rival.drop()
    gui.settle()
    assert english(board.scene.absences[rival.seat]).startswith("away")
    assert "on hold" in status(board)


def test_a_paused_match_can_be_ended_with_no_result(gui):
    gui.meet(pace="live", hints="on")
    gui.world.crash()
    gui.advance(5)
    gui.click("End the match with no result")
    gui.click("End the match with no result")
    assert isinstance(gui.screen, ResultsScreen)
    assert gui.model.result.ending == "abandoned"


def test_a_clock_can_be_put_on_a_slow_player(gui):
    gui.meet(pace="live")
    gui.play_until(lambda match: not match.my_turn)
    gui.advance(gui.world.config.idle)
    gui.click("Menu")
    gui.click("Put a clock on a slow player")
    assert english(gui.screen.clock()) == "1:00"


def test_the_board_survives_a_lost_connection_with_its_plan(gui, picking):
    card = picking.scene.legal[0]
    click_move(gui, card)
    gui.dialer.link.lose(False)
    gui.advance(5)
    assert (gui.screen, gui.model.link.status) == (picking, "online")
    assert picking.scene.staged == [card]


def test_resigning_asks_first(gui):
    gui.meet(pace="live")
    gui.click("Menu")
    gui.click("Resign")
    assert gui.model.place == "playing"
    gui.click("Resign")
    assert gui.model.place == "tables"


def test_a_spectator_follows_the_mover_and_cannot_play(gui):
    gui.display(animation="off")
    players = gui.world.match(3, ("Bo", "Cy", "Di"))
    gui.sign_in()
    gui.run(gui.presenter.perform("watch"))
    gui.world.play(players, moves=1)
    gui.press(pygame.K_c)
    board = gui.screen
    assert (board.scene.shown, board.scene.legal, board.match.version) == (1, (), 1)
    gui.world.play(players)
    gui.settle()
    assert isinstance(gui.screen, ResultsScreen)
    gui.click("Tables")
    assert not isinstance(gui.screen, MatchScreen | ResultsScreen)


def test_results_lead_to_the_replay_the_record_and_a_rematch(gui, board):
    gui.play_until(lambda match: match.result)
    gui.settle()
    assert gui.presenter.review is not None
    gui.click("Replay")
    gui.press(pygame.K_END)
    assert gui.screen.scene.position == board.match.position
    gui.click("Back")
    gui.click("Save the match")
    assert ".json" in gui.toasts[-1]
    gui.click("Rematch")
    assert isinstance(gui.screen, MatchScreen)
    assert gui.screen.match.id != board.match.id


def test_a_replay_can_be_scrubbed_stepped_and_played(gui):
    record = random_record(5, seed=3, skips=0.1)
    steps = replay(record)
    gui.presenter.open_replay(record)
    viewer = gui.screen
    gui.click(viewer.scrubber.position_of(70))
    assert viewer.scene.position == steps[70].position
    gui.press(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT)
    assert viewer.scene.position == steps[71].position
    gui.press(pygame.K_PAGEDOWN)
    assert viewer.scene.position.round == steps[71].position.round + 1
    start = viewer.scrubber.value
    gui.press(pygame.K_SPACE)
    for _ in range(6):
        gui.advance(1)
    assert viewer.scrubber.value > start + 1


def test_a_review_charts_the_chances_grades_the_scrubber_and_marks_the_better_move(gui, board):
    gui.play_until(lambda match: match.result)
    gui.advance(2)
    assert gui.screen.graph.chart.percent
    gui.click("Score")
    assert not gui.screen.graph.chart.percent
    gui.hover(gui.screen.graph.rect.move(-2, 0).midright)
    assert english(gui.screen.graph.tip).startswith("After round 10\n")
    gui.click("Replay")
    viewer = gui.screen
    assert viewer.scrubber.dots.keys() == viewer.view.grades.keys() != set()
    gui.click((viewer.chart.rect.right - 2, viewer.chart.rect.centery))
    assert viewer.scrubber.value == viewer.scrubber.maximum
    gui.press(pygame.K_HOME, pygame.K_x)
    assert len({viewer.scene.advised, viewer.scene.played, None}) == 3


def test_the_coachs_praise_goes_under_the_turning_point(gui, board, monkeypatch):
    gui.play_until(lambda match: match.result)
    gui.advance(2)
    view, praise = gui.screen.view, msg("The coach finds no costly choice. Well played.")
    faultless = evolve(view, review=view.review[:1], review_note=praise)
    monkeypatch.setattr(ResultsScreen, "view", faultless)
    gui.screen.layout()
    [moment] = [widget for widget in gui.widgets if hasattr(widget, "line")]
    [note] = [widget for widget in gui.widgets if getattr(widget, "content", None) == praise]
    assert moment.rect.bottom <= note.rect.top


def test_a_review_that_the_coach_breaks_off_says_so_and_can_go_on(gui, board):
    gui.presenter.advisor.review_move = lambda turn: fail(Problem(msg("Busy")))
    gui.play_until(lambda match: match.result)
    assert "cut short" in english(gui.screen.view.review_note)
    del gui.presenter.advisor.review_move
    gui.click("Review the game")
    gui.advance(2)
    assert gui.presenter.review.next_turn is None


def test_the_guided_game_never_shows_the_name_of_its_deal(gui):
    gui.display(animation="off")
    gui.do("guided")
    gui.play_until(lambda match: match.position.round == 5)
    assert gui.screen.view.table is None
