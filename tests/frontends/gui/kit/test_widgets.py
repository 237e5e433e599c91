import pygame
import pytest
from pygame import Event, Rect

from mesos.frontends.gui.kit import (
    Button,
    Choice,
    Dialog,
    Group,
    Hotspot,
    ListView,
    Slider,
    TextPanel,
)
from mesos.frontends.gui.kit.widgets.notices import beside
from tests.frontends.gui.kit.gestures import click, drag, move, pixels, placed, press


@pytest.fixture
def heard():
    return []


@pytest.fixture
def grid(kit, heard):
    """Buttons a b c above d e f."""
    return Group(
        kit,
        [
            placed(
                Button(kit, name, lambda name=name: heard.append(name)),
                n % 3 * 100,
                n // 3 * 50,
                90,
                40,
            )
            for n, name in enumerate("abcdef")
        ],
    )


def test_a_click_needs_both_press_and_release_on_an_enabled_button(grid, heard):
    grid.widgets[2].enabled = False
    click(grid, (110, 10))
    drag(grid, (10, 10), (110, 10))
    click(grid, (210, 10))
    assert heard == ["b"]
    assert not click(grid, (600, 600))


def test_tab_skips_what_cannot_be_used_and_wraps(grid, heard):
    grid.widgets[1].enabled = grid.widgets[2].visible = False
    for mod in (0, 0, pygame.KMOD_SHIFT, pygame.KMOD_SHIFT):
        press(grid, pygame.K_TAB, mod)
        press(grid, pygame.K_RETURN)
    assert heard == list("adaf")


def test_arrows_move_by_position_and_stop_at_the_edge(grid, heard):
    for key in (pygame.K_DOWN, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_DOWN, pygame.K_LEFT):
        press(grid, key)
        press(grid, pygame.K_SPACE)
    assert heard == list("abeed")


def test_a_removed_widget_loses_the_keyboard(grid, heard):
    press(grid, pygame.K_TAB)
    grid.widgets = grid.widgets[1:]
    assert not press(grid, pygame.K_RETURN)
    assert heard == []


def test_a_redraw_is_needed_only_after_a_change(grid, screen):
    move(grid, (10, 10))
    grid.draw(screen)
    move(grid, (12, 12))
    grid.widgets[0].label = "a"
    assert not grid.dirty
    move(grid, (110, 10))
    assert grid.dirty
    grid.draw(screen)
    grid.widgets[0].label = "z"
    assert grid.dirty


def test_a_tip_shows_for_the_pointer_and_for_the_keyboard(kit, screen):
    group = Group(kit, [placed(Hotspot(kit, print, tip="Why not"), 100, 100, 50, 50)])

    def tip_shown():
        screen.fill("black")
        group.draw(screen)
        return screen.get_at((125, 175)) != pygame.Color("black")

    assert not tip_shown()
    move(group, (110, 110))
    assert tip_shown()
    move(group, (0, 0))
    assert not tip_shown()
    press(group, pygame.K_TAB)
    assert tip_shown()


@pytest.mark.parametrize("corner", ["topleft", "topright", "bottomleft", "bottomright"])
def test_a_tooltip_stays_in_the_window_and_off_its_subject(corner):
    window = Rect(0, 0, 1280, 720)
    anchor = Rect(0, 0, 70, 98).move_to(**{corner: getattr(window, corner)})
    place = beside(anchor, (400, 200), window, 8)
    assert window.contains(place)
    assert not place.colliderect(anchor)


def test_a_choice_reports_only_changes(kit, heard):
    choice = placed(Choice(kit, {1: "a", 2: "b", 3: "c"}, 1, heard.append), 0, 50, 300, 30)
    group = Group(kit, [choice])
    click(group, choice.segment(1).center)
    click(group, choice.segment(3).center)
    press(group, pygame.K_RIGHT)
    press(group, pygame.K_LEFT)
    assert heard == [3, 2]


def test_a_slider_follows_a_drag_past_its_end(kit, heard):
    slider = placed(Slider(kit, 100, (), heard.append), 0, 0, 220, 30)
    group = Group(kit, [slider])
    drag(group, slider.position_of(30), (900, 400))
    assert heard == [30, 100]


def test_a_list_keeps_its_selection_as_it_changes(kit, heard):
    tables = ListView(kit, print, on_activate=heard.append, key=lambda table: table[0])
    group = Group(kit, [placed(tables, 0, 0, 300, 200)])
    tables.items = [("x", 1), ("y", 1)]
    click(group, tables.row_rect(1).center)
    tables.items = [("w", 1), ("x", 1), ("y", 2)]
    press(group, pygame.K_RETURN)
    tables.items = [("w", 1)]
    press(group, pygame.K_RETURN)
    assert heard == [("y", 2)]
    assert tables.selected is None


def test_a_long_list_draws_only_what_is_in_view(kit, screen, heard):
    rows = placed(ListView(kit, lambda surface, item, rect: heard.append(item)), 0, 0, 300, 120)
    rows.items = range(1000)
    group = Group(kit, [rows])
    press(group, pygame.K_TAB)
    press(group, pygame.K_END)
    group.draw(screen)
    drag(group, (297, 115), (297, -50))
    group.draw(screen)
    assert heard == [997, 998, 999, 0, 1, 2]


def test_a_log_follows_new_lines_unless_scrolled_back(kit):
    log = placed(TextPanel(kit, 14), 0, 0, 300, 100)
    group = Group(kit, [log])
    log.paragraphs = ["line"] * 40
    assert log.rect.contains(log.row_rect(39))
    move(group, (10, 10))
    group.handle(Event(pygame.MOUSEWHEEL, y=2))
    reading = log.offset
    log.paragraphs = ["line"] * 50
    assert log.offset == reading
    group.handle(Event(pygame.MOUSEWHEEL, y=-50))
    log.paragraphs = ["line"] * 60
    assert log.rect.contains(log.row_rect(59))


def test_a_dialog_takes_all_input_and_starts_on_its_first_answer(kit, screen, heard):
    buttons = [Button(kit, name, lambda name=name: heard.append(name)) for name in ("No", "Yes")]
    dialog = Dialog(kit, "Leave?", "word " * 60, buttons, lambda: heard.append("Escape"))
    before = pixels(screen)
    dialog.draw(screen)
    assert pixels(screen) != before
    press(dialog, pygame.K_RETURN)
    click(dialog, buttons[1].rect.center)
    assert click(dialog, (1, 1))
    press(dialog, pygame.K_ESCAPE)
    assert heard == ["No", "Yes", "Escape"]
    assert all(dialog.rect.contains(button.rect) for button in buttons)
