"""The window itself: quitting, keyboard layouts and input methods."""

import pygame
import pytest
from pygame import Event

from mesos.frontends.gui.keys import shortcut_key


@pytest.mark.parametrize("way", ["button", "close box"])
def test_quitting_closes_the_window_and_logs_nothing(gui, way):
    if way == "button":
        gui.click("Quit")
    else:
        gui.post(Event(pygame.QUIT), Event(pygame.MOUSEMOTION, pos=(1, 1)))
    assert gui.running.called
    assert not gui.clock.getDelayedCalls()


@pytest.mark.parametrize(
    ("layout", "character", "scancode", "meant"),
    [
        ("Russian", "у", pygame.KSCAN_E, "e"),
        ("Greek", "η", pygame.KSCAN_H, "h"),
        ("Thai", "้", pygame.KSCAN_H, "h"),
        ("Arabic, where the key has no single letter", "\0", pygame.KSCAN_B, "b"),
        ("Russian, away from the letters", "ж", pygame.KSCAN_SEMICOLON, "ж"),
        ("French letters", "a", pygame.KSCAN_Q, "a"),
        ("French digits", "é", pygame.KSCAN_2, "2"),
        ("Dvorak", ".", pygame.KSCAN_E, "."),
        ("Turkish F", "ğ", pygame.KSCAN_E, "ğ"),
    ],
)
def test_keys_go_by_position_only_where_the_layout_lacks_them(layout, character, scancode, meant):
    assert shortcut_key(ord(character), scancode) == ord(meant)


def test_a_russian_keyboard_pastes_and_opens_the_sheets(gui, monkeypatch):
    def press(letter, scancode, mod=0):
        gui.post(Event(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=mod))

    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Дима")
    gui.click(gui.screen.rows["nickname"].control)
    press("ф", pygame.KSCAN_A, pygame.KMOD_CTRL)
    press("м", pygame.KSCAN_V, pygame.KMOD_CTRL)
    assert gui.screen.rows["nickname"].control.value == "Дима"
    gui.practise()
    press("д", pygame.KSCAN_L)
    assert gui.shell.dialog.tabs.value == "ledger"


def test_an_input_method_works_only_in_a_field_and_is_told_its_place_in_points(gui, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("start"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("stop"))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", calls.append)
    monkeypatch.setattr(type(gui.window), "_density", 2)
    field = gui.screen.rows["nickname"].control.rect
    gui.click((field.centerx // 2, field.centery // 2))
    assert calls == [pygame.Rect([round(edge / 2) for edge in field]), "start"]
    gui.press(pygame.K_TAB)
    assert calls[2:] == ["stop"]
