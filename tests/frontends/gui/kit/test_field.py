import pygame
import pytest
from pygame import Event

from mesos.frontends.gui.kit import Group, TextField
from tests.frontends.gui.kit.gestures import click, drag, placed, press, type_text


@pytest.fixture
def field(kit):
    return placed(TextField(kit, limit=20), 0, 0, 300, 36)


@pytest.fixture
def group(kit, field):
    group = Group(kit, [field])
    group.focus(field)
    return group


def test_typing_goes_in_at_the_caret(group, field):
    type_text(group, "Ada Wolf")
    press(group, pygame.K_LEFT, pygame.KMOD_CTRL)
    type_text(group, "the ")
    press(group, pygame.K_HOME)
    press(group, pygame.K_DELETE)
    assert field.value == "da the Wolf"


def test_backspace_takes_a_letter_with_its_marks(group, field):
    type_text(group, "aकि")
    press(group, pygame.K_BACKSPACE)
    assert field.value == "a"


def test_the_mouse_places_the_caret_and_selects(kit, group, field):
    def after(text):
        return 10 + kit.text.width(text, kit.style()), 18

    field.value = "one two three"
    click(group, after("one"))
    type_text(group, ",")
    drag(group, after("one, "), after("one, two"))
    type_text(group, "2")
    assert field.value == "one, 2 three"


def test_a_paste_is_cleaned_and_cut_to_the_limit(group, field, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: " a\0b\nc" + "d" * 99)
    field.value = "old"
    press(group, pygame.K_a, pygame.KMOD_CTRL)
    press(group, pygame.K_v, pygame.KMOD_CTRL)
    assert field.value == "ab c" + "d" * 16


def test_enter_belongs_to_the_input_method_while_it_composes(kit):
    sent = []
    group = Group(kit, [TextField(kit, on_submit=sent.append)])
    press(group, pygame.K_TAB)
    group.handle(Event(pygame.TEXTEDITING, text="やま", start=0, length=2))
    press(group, pygame.K_RETURN)
    type_text(group, "山")
    press(group, pygame.K_RETURN)
    assert sent == ["山"]


def test_letters_are_kept_from_the_screens_shortcuts_but_escape_is_not(group):
    assert press(group, pygame.K_u)
    assert not press(group, pygame.K_ESCAPE)
    assert not press(group, pygame.K_F11)


def test_long_text_stays_inside_the_field(group, field, screen):
    field.value = "W" * 80
    screen.set_colorkey("black")
    group.draw(screen)
    assert screen.get_bounding_rect() == field.rect
