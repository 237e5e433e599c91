"""Nothing that the player did not mean becomes a move, and nothing that they need is hidden."""

import pygame
import pytest
from pygame import Event

from mesos.frontends.gui.board.match import MatchScreen
from mesos.frontends.gui.kit import Icon
from mesos.rules import EVENTS, replay
from mesos.rules.foresight import forecast_of, forecasts
from tests.frontends.gui.driver import english
from tests.support.games import random_record


def own_tiles(match):
    return [
        e.tile
        for events in match.history
        for e in events
        if e.kind == "place" and e.seat == match.seat
    ]


def type_letter(gui, letter):
    """As a keyboard does: the key, and its text if a field is listening."""
    gui.post(Event(pygame.KEYDOWN, key=ord(letter), mod=0), Event(pygame.TEXTINPUT, text=letter))


def test_typing_goes_on_from_the_lobby_to_the_board_and_the_results(gui):
    gui.presenter.change_settings(confirm_picks=False)
    gui.display(animation="off")
    code, [host] = gui.world.lobby(["Bo"], players=2)
    gui.sign_in()
    gui.do("join", code)
    gui.click(gui.shell.chat_field)
    gui.type("good luck, ")
    host.ask("START_LOBBY")
    gui.play_until(lambda match: match.my_turn, [host])
    for letter in "bef":
        type_letter(gui, letter)
    assert isinstance(gui.screen, MatchScreen)
    assert own_tiles(gui.model.match) == []
    host.ask("RESIGN")
    gui.settle()
    type_letter(gui, "!")
    gui.press(pygame.K_RETURN)
    assert [line.text for line in gui.presenter.chat] == ["good luck, bef!"]


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_enter_after_a_hint_plays_the_hinted_tile(gui, by_keyboard):
    gui.display(animation="off")
    gui.practise(players=3)
    gui.press(pygame.K_h)
    hinted, board = gui.screen.scene.advised, gui.screen
    gui.press(pygame.K_k)
    board.group.by_keyboard = by_keyboard
    board.group.focus(board.spots[next(tile for tile in board.scene.legal if tile != hinted)])
    gui.press(pygame.K_h)
    hinted = board.scene.advised
    gui.press(pygame.K_RETURN)
    assert own_tiles(board.match) == [hinted]


def test_enter_does_nothing_while_the_hint_is_being_thought_of(gui):
    gui.practise()
    gui.press(pygame.K_SPACE, pygame.K_TAB)
    gui.screen.group.focus(gui.screen.spots[gui.screen.scene.legal[0]])
    gui.presenter.thinking = True
    gui.presenter.changed("advice")
    gui.press(pygame.K_RETURN)
    assert gui.model.match.plan is None


def test_with_confirm_first_a_tile_and_a_single_pick_both_wait(gui):
    gui.display(animation="off")
    gui.practise()
    board, match = gui.screen, gui.model.match
    single = next(tile for tile in "BC" if tile in match.legal)
    for move in (lambda: single, lambda: match.legal[0]):
        version = match.version
        gui.click(board.spots[move()])
        assert (match.plan.complete, match.version) == (True, version)
        gui.click("Confirm")
        assert match.version > version


@pytest.mark.parametrize("key", [pygame.K_F1, pygame.K_F2, pygame.K_F3, pygame.K_s, pygame.K_m])
def test_the_turn_and_its_clock_show_over_whatever_is_open(gui, key):
    rival = gui.meet(clock=60)
    gui.play_until(lambda match: match.my_turn, [rival])
    status = gui.screen.places.status
    gui.press(key)
    place = gui.app.banner.rect if gui.presenter.page else status
    before = gui.pixels(place)
    gui.advance(2)
    assert gui.pixels(place) != before
    if gui.presenter.page:
        assert english(gui.app.banner.banner.text) == "It is your turn: 0:58 left."


def crowded_position():
    steps = (step for seed in range(40) for step in replay(random_record(5, seed=seed)))
    return next(step.position for step in steps if len(forecasts(step.position)) >= 6)


def test_every_forecast_is_shown_however_many_there_are(gui):
    gui.display(animation="off")
    gui.practise(players=5)
    position, match = crowded_position(), gui.model.match
    position.turn = match.seat
    match.advance(position, match.version)
    gui.presenter.changed("match")
    gui.settle()
    words = gui.screen.action_panel.words
    icons = [part.name for part in words.content if isinstance(part, Icon)]
    assert icons == [EVENTS[forecast.card].type for forecast in forecasts(position)]
    kit = gui.app.kit
    assert kit.text.fits(words.content, kit.style(words.size), words.rect)


def test_each_undrawn_event_shows_what_it_would_do(gui):
    gui.practise()
    gui.press(pygame.K_n)
    gui.click("Era III")
    position, seat = gui.model.match.position, gui.model.match.seat
    shown = {each.card: each.tag for each in gui.shell.dialog.coming if each.card in EVENTS}
    assert shown == {
        card: forecast_of(position, card).outcomes[seat] for card in EVENTS if EVENTS[card].era == 3
    }


def test_no_tooltip_or_notice_covers_a_row_of_cards(gui):
    gui.display(animation="off", prompts=False)
    gui.practise(players=5)
    gui.play_until(lambda match: match.position.round == 4 and match.position.phase == "place")
    board = gui.screen
    mats = board.places.mats
    before = [gui.pixels(mat) for mat in mats]
    gui.do("language", "en")
    gui.presenter.note(board.view.prompt, "error")
    upper, lower = (
        board.spots[row[0]] for row in (board.scene.position.upper, board.scene.position.lower)
    )
    for target, others in (
        (upper, [1]),
        (lower, [0]),
        (board.spots["A"], [0, 1]),
        (board.places.slots[0], [0, 1]),
    ):
        under = gui.pixels(board.places.under_rows)
        gui.hover(target)
        assert gui.pixels(board.places.under_rows) != under
        inner = [mats[row].inflate(0, -24) for row in others]
        shown = [gui.pixels(rect) for rect in inner]
        gui.hover((0, 0))
        assert shown == [gui.pixels(rect) for rect in inner]
    assert [gui.pixels(mat) for mat in mats] == before


def test_the_turn_order_the_sets_and_a_players_icons_explain_themselves(gui):
    gui.practise(players=3)
    gui.press(pygame.K_SPACE)
    places = gui.screen.places
    for place, words in (
        (places.slots[0], "Returning 1st gives 2 food."),
        (places.tribe.sets, "one character of each of the six types"),
        (places.seat_parts(1).counts["star"], "Stars decide each Ritual."),
        (places.seat_parts(1).score, "if the game ended now"),
    ):
        gui.hover(place)
        assert words in english(gui.screen.group.hovered.tip)


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_TAB, pygame.K_LEFT])
def test_the_first_key_goes_to_something_that_can_be_chosen_and_chooses_nothing(gui, key):
    gui.display(animation="off")
    gui.practise()
    gui.press(key)
    board = gui.screen
    assert (board.group.focused, board.match.plan) == (board.spots[board.scene.legal[0]], None)


def test_no_tooltip_opens_under_a_pointer_that_has_just_clicked(gui):
    gui.display(animation="off", prompts=False)
    gui.practise()
    board = gui.screen
    gui.click(board.spots[board.scene.legal[0]])
    gui.click("Confirm")
    assert (english(board.group.hovered.label), board.group.explained) == ("Hint", None)
    gui.hover("Hint")
    assert board.group.explained is board.group.hovered
