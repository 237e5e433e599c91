"""The screens around a match."""

import pygame
import pytest

from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.records import save_record
from mesos.desktop.tokens import Tokens
from mesos.desktop.wanted_game import WantedGame
from mesos.frontends.gui.board.match import MatchScreen
from mesos.frontends.gui.board.replay import ReplayScreen
from mesos.frontends.gui.screens.lobby import LobbyScreen
from mesos.frontends.gui.screens.tables import TablesScreen
from mesos.frontends.gui.screens.title import TitleScreen
from mesos.frontends.gui.startup import open_at_practice, open_at_server
from mesos.presentation.actions import registry
from mesos.presentation.actions.model import Action, ActionType, Field
from mesos.presentation.invitation import qr_code
from mesos.presentation.message import msg
from tests.frontends.gui.driver import SITE, Driver, english
from tests.support.games import random_record


def reach(gui, label):
    """Press a button by keyboard alone."""
    for _ in gui.widgets:
        if english(getattr((gui.shell.dialog or gui.screen.group).focused, "label", "")) == label:
            return gui.press(pygame.K_RETURN)
        gui.press(pygame.K_TAB)
    raise AssertionError(f"Tab never reaches {label}")


def fill_in(gui, label):
    """Open an action's form, and take it as it is."""
    gui.click(label)
    gui.click(label)


def test_the_title_deals_the_chosen_game_and_offers_it_again(gui):
    gui.click("4")
    gui.click("Easy")
    gui.click("Play")
    match = gui.model.match
    assert isinstance(gui.screen, MatchScreen)
    assert list(match.bots.values()) == ["easy"] * 3
    gui.click("Menu")
    gui.click("Save and leave")
    open_at_practice(gui.app, WantedGame())
    gui.settle()
    gui.click("Resume")
    assert (gui.model.place, gui.model.match.id) == ("playing", match.id)


def test_a_taken_nickname_is_explained_and_the_next_try_is_remembered(gui):
    gui.world.sign_in("Ada")
    open_at_server(gui.app, "example.org", "pb", "Ada")
    gui.settle()
    assert "belongs to another player" in english(gui.shell.dialog.status.content)
    gui.press(pygame.K_END)
    gui.type("m")
    gui.press(pygame.K_RETURN)
    assert (type(gui.screen), gui.shell.dialog) == (TablesScreen, None)
    kept = PreferenceFile().current
    assert (kept.server, kept.transport, kept.nickname) == ("example.org", "pb", "Adam")


def test_one_pasted_link_is_enough_to_sit_down(gui):
    code, _ = gui.world.lobby(["Cy"], players=2, private=True)
    gui.click("Join a server")
    assert "Transport" not in [english(getattr(each, "content", "")) for each in gui.widgets]
    gui.type(f"{SITE}/t/{code}")
    gui.press(pygame.K_RETURN)
    assert (type(gui.screen), gui.model.lobby.lobby) == (LobbyScreen, code)


def test_from_the_title_to_a_match_by_keyboard_alone(gui):
    for label in "Join a server", "Create a table", "Fill with bots":
        reach(gui, label)
        reach(gui, label)
    reach(gui, "Start")
    assert isinstance(gui.screen, MatchScreen)


def test_the_list_is_live_and_leads_to_a_table_or_a_match(gui):
    gui.sign_in("Sam")
    gui.world.match()
    code, _ = gui.world.lobby(["Cy"], players=3)
    gui.advance(1)
    gui.click(gui.screen.tables.row_rect(0))
    assert (type(gui.screen), gui.model.lobby.lobby) == (LobbyScreen, code)
    gui.click("Leave")
    gui.click(gui.screen.tables.row_rect(1))
    assert (type(gui.screen), gui.model.place) == (MatchScreen, "watching")


def test_a_mistyped_code_can_be_mended_in_its_form(gui):
    code, _ = gui.world.lobby(["Cy"], players=2, private=True)
    gui.sign_in()
    gui.click("Join by code")
    gui.type(code.lower()[:-1])
    gui.press(pygame.K_RETURN)
    assert "no table with the code" in english(gui.shell.dialog.status.content)
    gui.type(code.lower()[-1])
    gui.press(pygame.K_RETURN)
    assert gui.model.lobby.members == ("Cy", "Ada")


def test_the_host_chats_changes_the_table_and_removes_a_player(gui):
    gui.sign_in()
    fill_in(gui, "Create a table")
    bo = gui.world.sign_in("Bo")
    bo.ask("JOIN_LOBBY", lobby=gui.model.lobby.lobby)
    gui.settle()
    gui.click(gui.shell.chat_field)
    gui.type("hello")
    gui.press(pygame.K_RETURN)
    assert bo.last("CHAT")["text"] == "hello"
    assert [*map(english, gui.screen.chat.lines.paragraphs)][-2:] == ["Bo joins.", "Ada: hello"]
    gui.click("Change the table")
    gui.click("Live")
    gui.click("30 s")
    gui.click("Change the table")
    assert bo.last("LOBBY")["settings"]["clock"] == 30
    fill_in(gui, "Remove")
    assert bo.last("LOBBY_LEFT") == {"reason": "removed"}


def test_a_new_lobby_action_is_drawn_asked_for_and_performed_with_no_change_here(
    world, monkeypatch
):
    toasts = []
    action = Action("toast", msg("Drink to"), fields=(Field("whom", msg("Whom")),))
    kind = ActionType(
        "toast",
        msg("drink"),
        "tables",
        ("lobby",),
        lambda *_: [action],
        lambda _, request: toasts.append(request["whom"]),
    )
    monkeypatch.setattr("mesos.presentation.presenter.STANDARD", (*registry.STANDARD, kind))
    gui = Driver(world)
    gui.sign_in()
    gui.do("create")
    gui.click("Drink to")
    gui.type("absent friends")
    gui.press(pygame.K_RETURN)
    gui.close()
    assert toasts == ["absent friends"]


def test_a_host_sees_and_copies_the_tables_link_with_its_qr_code(gui, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    fill_in(gui, "Host for friends")
    fill_in(gui, "Create a table")
    gui.click("Copy the link")
    assert copied == [f"{SITE}/t/{gui.model.lobby.lobby}"]
    modules, place = qr_code(copied[0]), gui.screen.invitation.qr.rect
    picture = gui.surface.subsurface(place.inflate(-8, -8))
    dark = pygame.mask.from_threshold(picture, "black", (1, 1, 1))
    first, *others = dark.get_bounding_rects()
    square = first.unionall(others)
    side = square.width // len(modules)
    seen = [
        [bool(dark.get_at((square.x + x * side, square.y + y * side))) for x in range(len(modules))]
        for y in range(len(modules))
    ]
    assert side >= 4
    assert seen == [list(row) for row in modules]


def test_a_quick_match_can_be_filled_with_bots_after_the_wait(gui):
    gui.sign_in()
    fill_in(gui, "Quick match")
    assert "Fill with bots" not in gui.labels
    gui.advance(31)
    fill_in(gui, "Fill with bots")
    assert gui.model.match.settings.clock == 60


def test_the_rankings_are_drawn_before_their_first_reply(gui):
    gui.sign_in()
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_F3, mod=0))
    gui.window.step()
    assert (english(gui.screen.rows.empty), gui.toasts) == ("Loading…", [])


def test_a_past_match_opens_as_a_replay_and_a_rematch_is_offered(gui):
    rival = gui.meet()
    gui.play_until(lambda match: match.result, [rival])
    gui.click("Tables")
    gui.click("Rankings")
    assert len(gui.screen.rows.marked) == 1
    gui.click("Your matches")
    gui.click(gui.screen.rows.row_rect(0))
    gui.click("Replay")
    assert isinstance(gui.screen, ReplayScreen)
    gui.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    rival.ask("REMATCH")
    gui.settle()
    gui.click("Join the rematch")
    assert gui.model.lobby.members == ("Bo", "Ada")


def test_settings_are_kept_and_a_new_language_shows_at_once(gui):
    gui.press(pygame.K_F2)
    gui.click("Fast")
    gui.click("Send at once")
    gui.click("Italiano")
    kept = PreferenceFile().current
    assert (kept.display.animation, kept.confirm_picks, kept.language) == ("fast", False, "it")
    assert gui.window.native.title == "Impostazioni · Mesos"


def test_a_lost_link_is_a_banner_over_the_board_until_it_is_back(gui):
    gui.practise()
    board = gui.screen
    gui.dialer.link.lose(cleanly=False)
    gui.settle()
    assert "Trying again" in english(gui.app.banner.banner.text)
    gui.click("Try now")
    assert (gui.screen, gui.app.banner.banner) == (board, None)


def test_a_seat_that_moved_to_another_client_can_be_taken_back(gui):
    gui.meet()
    [identity] = Tokens().identities()
    gui.world.sign_in("Ada", token=identity.token)
    gui.settle()
    gui.click("Reconnect")
    assert (gui.model.link.status, gui.model.place) == ("online", "playing")


def test_a_host_is_asked_before_the_server_stops(gui):
    fill_in(gui, "Host for friends")
    gui.post(pygame.Event(pygame.QUIT))
    assert not gui.app.finished.called
    gui.click("Cancel")
    fill_in(gui, "Stop hosting")
    assert isinstance(gui.screen, TitleScreen)


def test_a_menus_tooltip_covers_none_of_its_buttons(gui):
    gui.presenter.change_settings(welcomed=True)
    gui.sign_in()
    gui.click("More")
    menu = gui.shell.dialog
    with_tip = gui.pixels(menu.rect), gui.pixels(menu.tip_room)
    menu.focused.tip = None
    gui.settle()
    assert (gui.pixels(menu.rect) == with_tip[0], gui.pixels(menu.tip_room) == with_tip[1]) == (
        True,
        False,
    )


def test_a_saved_match_is_one_click_away_from_the_list_of_replays(gui):
    record = random_record(2, seed=1)
    save_record(record, 7)
    gui.click("Replays")
    gui.click(gui.screen.tables[0].row_rect(0))
    assert gui.screen.scrubber.maximum == len(record.moves)


def test_a_dropped_file_that_is_no_record_says_why(gui, tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    gui.post(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "notes.json")))
    assert gui.toasts == ["Cannot replay notes.json: not a match record: format is missing"]


def test_nothing_is_drawn_while_nothing_changes(gui):
    gui.advance(1)
    assert gui.frames_during(40) == 0


@pytest.mark.parametrize("guided", [True, False])
def test_a_first_start_asks_for_a_name_and_offers_the_guided_game(gui, guided):
    open_at_practice(gui.app, WantedGame())
    gui.type("Zoe")
    if guided:
        gui.press(pygame.K_RETURN)
    else:
        gui.click("I know the rules")
    gui.press(pygame.K_SPACE)
    assert gui.model.nickname == "Zoe"
    assert english(gui.screen.note.words.content).startswith(
        "1 of 7" if guided else "Place your totem."
    )


def test_a_named_deal_is_named_when_it_would_replace_an_unfinished_game(gui):
    gui.practise()
    gui.do("disconnect")
    open_at_practice(gui.app, WantedGame(deal="blue moon"))
    gui.click("Play the deal “blue moon”")
    assert (gui.model.match.settings.deal, gui.toasts) == ("blue moon", [])
