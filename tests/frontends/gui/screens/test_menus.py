import pygame

from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.tokens import Tokens
from mesos.frontends.gui.board import MatchScreen, ReplayScreen
from mesos.frontends.gui.screens.forms import ConnectScreen
from mesos.frontends.gui.screens.lobby import LobbyScreen
from mesos.frontends.gui.screens.tables import TablesScreen
from mesos.frontends.gui.screens.title import TitleScreen
from mesos.frontends.gui.settings import read_settings
from mesos.frontends.gui.startup import open_at_practice, open_at_server
from tests.frontends.gui.screens.scenes import finish_match


def reach(gui, label):
    """Press a button by keyboard alone."""
    for _ in gui.widgets:
        if getattr(gui.screen.group.focused, "label", None) == label:
            return gui.press(pygame.K_RETURN)
        gui.press(pygame.K_TAB)
    raise AssertionError(f"Tab never reaches {label}")


def test_the_title_deals_the_chosen_game_and_offers_it_again(gui):
    gui.click("4")
    gui.click("Easy")
    gui.click("Play")
    match = gui.model.match
    assert isinstance(gui.screen, MatchScreen)
    assert list(match.bots.values()) == ["easy"] * 3
    gui.app.to_title()
    gui.settle()
    open_at_practice(gui.app, None, None, None, "tcp", None)
    gui.settle()
    gui.click("Resume")
    assert (gui.model.place, gui.model.match.id) == ("playing", match.id)


def test_a_taken_nickname_is_explained_and_the_next_try_is_remembered(gui):
    gui.world.sign_in("Ada")
    open_at_server(gui.app, "example.org", "pb", "Ada")
    gui.settle()
    assert isinstance(gui.screen, ConnectScreen)
    assert "belongs to another player" in gui.screen.message.content
    gui.press(pygame.K_END)
    gui.type("m")
    gui.press(pygame.K_RETURN)
    assert isinstance(gui.screen, TablesScreen)
    kept = PreferenceFile().current
    assert (kept.server, kept.transport, kept.nickname) == ("example.org", "pb", "Adam")


def test_from_the_title_to_a_match_by_keyboard_alone(gui):
    for label in "Join a server", "Connect", "Create a table", "Create", "Fill with bots", "Start":
        reach(gui, label)
    assert isinstance(gui.screen, MatchScreen)


def test_the_list_is_live_and_leads_to_a_table_or_a_match(gui):
    gui.sign_in("Sam")
    gui.world.match()
    code, _ = gui.world.lobby(["Cy"], players=3)
    gui.advance(1)
    gui.click(gui.screen.tables.row_rect(0))
    gui.click("Join")
    assert (type(gui.screen), gui.model.lobby.lobby) == (LobbyScreen, code)
    gui.click("Leave")
    gui.click(gui.screen.tables.row_rect(1))
    gui.click("Watch")
    assert (type(gui.screen), gui.model.place) == (MatchScreen, "watching")


def test_a_private_table_is_joined_by_a_typed_code(gui):
    code, _ = gui.world.lobby(["Cy"], players=2, private=True)
    gui.sign_in()
    gui.click(gui.screen.code)
    gui.type(code.lower()[:-1])
    gui.press(pygame.K_RETURN)
    assert "no table with the code" in gui.toasts[0]
    gui.type(code.lower()[-1])
    gui.press(pygame.K_RETURN)
    assert gui.model.lobby.members == ("Cy", "Ada")


def test_the_host_chats_mutes_changes_the_table_and_removes_a_player(gui):
    gui.sign_in()
    gui.click("Create a table")
    gui.click("Create")
    bo = gui.world.sign_in("Bo")
    bo.ask("JOIN_LOBBY", lobby=gui.model.lobby.lobby)
    gui.settle()
    gui.click(gui.screen.say)
    gui.type("hello")
    gui.press(pygame.K_RETURN)
    assert bo.last("CHAT")["text"] == "hello"
    gui.click("Mute Bo")
    bo.ask("SAY", text="unheard")
    assert [chat.text for chat in gui.model.chat] == ["hello"]
    gui.click("Change")
    gui.click("30 s")
    gui.click("Apply")
    assert bo.last("LOBBY")["settings"]["clock"] == 30
    gui.click("Remove")
    gui.click("Remove")
    assert bo.last("LOBBY_LEFT") == {"reason": "removed"}


def test_a_quick_match_can_be_filled_with_bots_after_the_wait(gui):
    gui.sign_in()
    gui.click("Find a match")
    assert not gui.screen.parts["fill"].visible
    gui.advance(31)
    gui.click("Fill with bots")
    assert gui.model.match.settings.clock == 60


def test_a_past_match_opens_as_a_replay_and_a_rematch_is_offered(gui):
    gui.sign_in()
    rival = gui.world.sign_in("Bo")
    finish_match(gui, rival)
    gui.click("Rankings")
    assert {row.about.nickname for row in gui.screen.rows.items} == {"Ada", "Bo"}
    gui.click("My matches")
    gui.click(gui.screen.rows.row_rect(0))
    gui.click("Watch replay")
    assert isinstance(gui.screen, ReplayScreen)
    gui.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    rival.ask("REMATCH")
    gui.click("Rematch")
    assert gui.model.lobby.members == ("Bo", "Ada")


def test_settings_are_kept(gui):
    gui.press(pygame.K_F2)
    gui.click("Fast")
    gui.click("Send at once")
    kept = PreferenceFile().current
    assert (read_settings(kept.gui).animation, kept.confirm_picks) == ("fast", False)


def test_a_lost_link_is_a_banner_over_the_board_until_it_is_back(gui):
    gui.practise()
    board = gui.screen
    gui.dialer.link.lose(cleanly=False)
    gui.settle()
    assert "Trying again" in gui.app.overlays.banner
    gui.click("Retry now (F5)")
    assert (gui.screen, gui.app.overlays.banner) == (board, "")


def test_a_seat_that_moved_to_another_client_can_be_taken_back(gui):
    gui.sign_in()
    gui.run(gui.client.quick_match(2))
    gui.world.sign_in("Bo").ask("QUICK_MATCH", players=2)
    [identity] = Tokens().identities()
    gui.world.sign_in("Ada", token=identity.token)
    gui.settle()
    gui.click("Reconnect")
    assert (gui.model.link.status, gui.model.place) == ("online", "playing")


def test_a_host_is_asked_before_the_server_stops(gui):
    gui.click("Host for friends")
    gui.post(pygame.Event(pygame.QUIT))
    assert not gui.app.finished.called
    gui.click("Cancel")
    gui.click("Leave")
    gui.click("Stop hosting")
    assert isinstance(gui.screen, TitleScreen)


def test_a_dropped_file_that_is_no_record_says_why(gui, tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    gui.post(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "notes.json")))
    assert gui.toasts == ["Cannot replay notes.json: not a match record: format is missing"]


def test_nothing_is_drawn_while_nothing_changes(gui):
    gui.advance(1)
    frames = gui.window.frames
    gui.advance(5)
    assert gui.window.frames == frames
