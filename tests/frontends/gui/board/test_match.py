"""What a player can see and do on the board."""

from random import Random

import pygame
import pytest
from attrs import evolve
from pygame import Event

from mesos.bots.coach import Mistake
from mesos.bots.reasons import Advice
from mesos.frontends.gui.board import MatchScreen, ReplayScreen
from mesos.frontends.gui.board.paint.tips import tip_words
from mesos.frontends.gui.board.results import ResultsScreen
from mesos.frontends.gui.kit import Icon
from mesos.presentation.words.scores import ledger
from mesos.protocol.values import TableSettings
from mesos.rules import BUILDINGS, EVENTS, PASS, replay
from mesos.rules.foresight import outcome
from tests.frontends.gui.board.hands import click_move
from tests.support.games import random_record


def plain(content):
    parts = (content,) if isinstance(content, str) else content
    return "".join(getattr(p, "text", p) for p in parts if not isinstance(p, Icon))


@pytest.fixture
def board(gui):
    """The player's first placement, in a game against one bot, with no animations."""
    gui.app.change_settings(animation="off")
    gui.practise()
    return gui.screen


@pytest.fixture
def picking(gui, board):
    """With two cards to take from the upper row."""
    gui.press(pygame.K_f)
    assert board.match.position.upper_picks == 2
    return board


def meet(gui, **settings):
    """Start a match against a person, who is returned."""
    gui.app.change_settings(animation="off", prompts=False)
    gui.sign_in()
    gui.run(gui.client.create(TableSettings(players=2, **settings)))
    rival = gui.world.sign_in("Bo")
    rival.ask("JOIN_LOBBY", lobby=gui.model.lobby.lobby)
    gui.run(gui.client.start())
    return rival


def play_on(gui, until):
    """Without drawing, which is quicker."""
    match, random = gui.model.match, Random(0)
    while not until(match):
        assert match.my_turn
        turn = gui.client.turn
        action = turn.choose(random.choice(match.legal)) if match.legal else turn.confirm()
        gui.app.attempt(action)
        gui.world.settle()
    gui.settle()


def test_picks_reach_the_table_only_when_confirmed(gui, picking):
    match, version = picking.match, picking.match.version
    first, second, third = picking.scene.legal[:3]
    for card in (first, second):
        click_move(gui, card)
    assert picking.scene.tribe.cards == (first, second)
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
        "button": lambda: gui.click("Abandon"),
        "escape": lambda: gui.press(pygame.K_ESCAPE),
        "right click": lambda: gui.click((5, 5), pygame.BUTTON_RIGHT),
        "same card": lambda: click_move(gui, card),
    }[way]()
    assert (picking.match.plan, picking.scene.tribe.cards) == (None, ())


def test_picks_are_sent_at_once_for_a_player_who_prefers_it(gui, picking):
    gui.client.preferences.change(confirm_picks=False)
    card = picking.scene.legal[0]
    click_move(gui, card)
    assert picking.match.position.tribes[picking.seat].cards == (card,)


def test_passing_is_offered_only_where_the_rules_allow_it(gui, picking):
    assert "Pass" not in [getattr(widget, "label", "") for widget in gui.widgets]
    match = picking.match
    match.advance(evolve(match.position, upper=("set-food",), food=[9, 9]), match.version)
    gui.model.changed("match")
    gui.settle()
    gui.click("Pass")
    assert match.plan.moves == [PASS]


def test_what_cannot_be_chosen_says_why(gui, picking):
    card = picking.match.position.lower[0]
    assert "no pick for the lower row" in plain(
        tip_words(picking.scene, card, picking.refusal(card))
    )
    click_move(gui, card)
    assert plain(picking.status()).strip() == "You have no pick for the lower row."
    gui.advance(4)
    assert plain(picking.status()) == "Your turn: take 2 upper cards."


def test_pointing_at_a_card_shows_its_preview_until_the_pointer_leaves(gui, board):
    card = next(card for card in board.match.position.upper if card in BUILDINGS)
    assert "Costs you" in plain(tip_words(board.scene, card, None))
    before = pygame.image.tobytes(gui.surface, "RGB")
    gui.hover(board.spots[card])
    assert pygame.image.tobytes(gui.surface, "RGB") != before
    gui.hover((0, 0))
    assert pygame.image.tobytes(gui.surface, "RGB") == before


def test_a_forecast_on_a_plan_that_ends_the_round_is_what_then_happens(gui, board):
    def ends_in_a_strike(match):
        return match.plan and any(event.kind == "strike" for event in match.plan.events)

    play_on(gui, ends_in_a_strike)
    card = next(card for card in board.match.position.lower if card in EVENTS)
    forecast = board.scene.outlook()[card]
    assert forecast.round == board.match.position.round
    gui.click("Confirm")
    events = [event for events in board.history for event in events if event.card == card]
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
    assert gui.screen is board
    assert "Final scoring" in map(plain, board.log.paragraphs)
    gui.press(pygame.K_r)
    assert isinstance(gui.screen, ResultsScreen)


def test_holding_enter_or_pressing_space_chooses_no_more_than_once(gui, picking):
    gui.press(pygame.K_RIGHT, pygame.K_SPACE)
    assert picking.match.plan is None
    gui.screen.group.focus(picking.spots[picking.scene.legal[0]])
    gui.post(*[Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)] * 5)
    assert len(picking.match.plan.moves) == 1


def test_animations_hold_back_the_log_but_not_the_player(gui, board):
    gui.app.change_settings(animation="normal")
    gui.press(pygame.K_f)
    assert board.playback.beat
    assert len(board.log.paragraphs) < len(board.match.log)
    card = board.match.legal[0]
    click_move(gui, card)
    assert (board.playback.beat, board.scene.staged) == (None, [card])
    assert len(board.log.paragraphs) == len(board.match.log)


def test_a_click_on_last_rounds_table_only_catches_up(gui, board):
    gui.app.change_settings(animation="normal")
    play_on(gui, lambda match: match.position.round == 2)
    version = board.match.version
    click_move(gui, board.match.legal[0])
    assert (board.match.version, board.scene.position.round) == (version, 2)


def test_a_round_is_drawn_and_heard_beat_by_beat_and_then_rests(gui, board, monkeypatch):
    play_on(gui, lambda match: match.position.round == 3)
    gui.app.change_settings(animation="fast")
    play_on(gui, lambda match: match.position.round == 4)
    kinds, sounds = set(), []
    monkeypatch.setattr(gui.app.kit.sounds, "play", sounds.append)
    while board.playback.beat:
        kinds.add(board.playback.beat.lead.kind)
        gui.advance(0.11)
    assert kinds >= {"place", "take", "return", "strike", "era", "round"}
    assert set(sounds) == {"take", "event"}
    frames = gui.window.frames
    gui.advance(5)
    assert gui.window.frames == frames


def test_a_hint_is_shown_and_can_be_followed(gui, board):
    gui.click("Hint")
    tile = board.scene.advised
    assert tile in board.note.text
    gui.click("Do it")
    assert any(e.tile == tile and e.seat == board.seat for es in board.history for e in es)


def test_lessons_come_once_and_can_be_stopped(gui, board):
    assert board.note.title == "Place your totem."
    gui.press(pygame.K_f)
    assert board.note.title == "Take a glowing card."
    gui.click("OK (K)")
    assert gui.app.settings.prompts_seen == ("place", "pick")
    click_move(gui, board.scene.legal[0])
    gui.click("No more tips")
    assert (board.note.text, gui.app.settings.prompts) == ("", False)


def test_the_sheets_open_over_the_board(gui, board):
    play_on(gui, lambda match: match.position.round == 2)
    gui.click("Ledger")
    assert len(gui.screen.ledger.items) == len(list(ledger(board.history, board.seat)))
    gui.press(pygame.K_n)
    unseen = {each.card for each in gui.screen.coming}
    assert unseen
    assert unseen.isdisjoint(board.match.position.upper)
    gui.click("Whole log")
    assert len(gui.screen.log.paragraphs) == len(board.match.log)
    gui.press(pygame.K_s, pygame.K_s)
    assert gui.screen is board


def test_chat_takes_the_keys_and_a_player_can_be_muted(gui):
    rival, board = meet(gui), gui.screen
    gui.press(pygame.K_t, pygame.K_m)
    gui.type("{food} hello")
    gui.press(pygame.K_RETURN)
    assert rival.last("CHAT")["text"] == "{food} hello"
    gui.click("Mute players")
    gui.click("Bo")
    gui.click("Done")
    rival.ask("SAY", text="unheard")
    gui.settle()
    assert list(map(plain, board.chat_panel.lines.paragraphs)) == ["Ada: {food} hello"]


def test_the_clock_and_an_absence_count_down(gui):
    rival, board = meet(gui, clock=60), gui.screen
    gui.advance(10)
    assert plain(board.status()).endswith("0:50")
    rival.drop()
    gui.settle()
    assert board.scene.absences[rival.seat].startswith("away")
    assert "Paused" in plain(board.status())


def test_a_paused_match_can_be_ended_with_no_result(gui):
    meet(gui)
    gui.world.crash()
    gui.advance(5)
    gui.click("End the match")
    gui.click("End it")
    assert isinstance(gui.screen, ResultsScreen)
    assert gui.model.result.ending == "abandoned"


def test_a_clock_can_be_put_on_a_slow_player(gui):
    meet(gui)
    play_on(gui, lambda match: not match.my_turn)
    gui.advance(gui.world.config.idle)
    gui.click("Menu")
    gui.click("Put a clock on a slow player")
    assert plain(gui.screen.status()).endswith("1:00")


def test_the_board_survives_a_lost_connection_with_its_plan(gui, picking):
    card = picking.scene.legal[0]
    click_move(gui, card)
    gui.dialer.link.lose(False)
    gui.advance(5)
    assert (gui.screen, gui.model.link.status) == (picking, "online")
    assert picking.scene.staged == [card]


def test_resigning_asks_first(gui):
    meet(gui)
    gui.click("Menu")
    gui.click("Resign")
    assert gui.model.place == "playing"
    gui.click("Resign")
    assert gui.model.place == "tables"


def test_a_spectator_follows_the_mover_and_cannot_play(gui):
    gui.app.change_settings(animation="off")
    players = gui.world.match(3, ("Bo", "Cy", "Di"))
    gui.sign_in()
    gui.run(gui.client.watch(gui.model.tables[0].match))
    gui.world.play(players, moves=1)
    gui.press(pygame.K_c)
    board = gui.screen
    assert (board.scene.shown, board.scene.legal, board.match.version) == (1, (), 1)
    gui.world.play(players)
    gui.settle()
    assert isinstance(gui.screen, ResultsScreen)
    gui.click("Leave")
    assert not isinstance(gui.screen, MatchScreen | ResultsScreen)


def test_results_lead_to_the_replay_the_record_and_a_rematch(gui, board):
    play_on(gui, lambda match: match.result)
    gui.settle()
    assert board.review is not None
    gui.click("Replay")
    gui.press(pygame.K_END)
    assert gui.screen.scene.position == board.match.position
    gui.click("Back")
    gui.click("Save the record")
    assert ".json" in gui.toasts[-1]
    gui.click("Rematch")
    assert isinstance(gui.screen, MatchScreen)
    assert gui.screen.match.id != board.match.id


def test_a_replay_can_be_scrubbed_stepped_and_played(gui):
    record = random_record(5, seed=3, skips=0.1)
    steps = replay(record)
    gui.app.open_replay(record)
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


def test_a_costly_choice_opens_where_it_was_made(gui):
    record = random_record(2, seed=0)
    start = replay(record)[0].position
    advice = Advice(position=start, seat=0, move="F", then=(), slot=2, reasons=())
    mistake = Mistake(number=1, round=1, move="B", better="F", cost=4, advice=advice)
    gui.app.push(ReplayScreen(gui.app, record, 0, mistake))
    gui.settle()
    assert (gui.screen.scrubber.value, gui.screen.scene.advised) == (0, "F")
    assert "Better: tile F." in gui.screen.note.text
