"""Every screen, in Italian and in a made-up language that is 40% longer."""

from itertools import combinations

import pygame
import pytest

from mesos.frontends.gui.kit import Button, Choice, Label, TextField
from mesos.frontends.gui.kit.text.paragraphs import Text
from mesos.frontends.gui.screens import layouts
from mesos.presentation.catalogues import PSEUDO
from tests.frontends.gui.driver import english
from tests.frontends.gui.scenes import tour


def every_layout(spare):
    return {
        "title": layouts.title(other_games=False),
        "title, fullest": layouts.title(other_games=True),
        "settings": layouts.settings(buttons=True),
        "tables": layouts.tables(0, inviting=False, last_match=False, spare=spare),
        "tables, fullest": layouts.tables(162, inviting=True, last_match=True, spare=spare),
        "rankings": layouts.rankings(spare),
        "report": layouts.report(3, inviting=False, spare=spare),
        "guide": layouts.guide(7, grid=False, spare=spare),
        "lobby": layouts.lobby(inviting=True, link=True),
        **{f"glossary of {n}": layouts.guide(n, grid=True, spare=spare) for n in (6, 12, 21)},
    }


@pytest.mark.parametrize("spare", [0, 80, 300, layouts.MOST_SPARE])
@pytest.mark.parametrize("name", every_layout(0))
def test_no_part_of_a_layout_overlaps_another_or_leaves_the_window(name, spare):
    size = (1920, 1200 + spare * 3 // 2)
    places = layouts.fitted(every_layout(spare)[name], size, 1.5, spare)
    for part, rect in places.items():
        assert rect.size > (0, 0) and rect.clip((0, 0), size) == rect, part
    for (a, one), (b, other) in combinations(places.items(), 2):
        held = (a.endswith("panel") and one.contains(other)) or (
            b.endswith("panel") and other.contains(one)
        )
        assert held or not one.colliderect(other), (a, b)


def test_the_lists_and_the_guide_use_a_tall_window(gui):
    rows = gui.presenter.page_size
    gui.resize((960, 1400))
    assert gui.presenter.page_size > 3 * rows
    gui.sign_in()
    assert gui.screen.tables.rect.height > 1100
    gui.press(pygame.K_F3)
    assert gui.screen.rows.rect.height > 1100
    gui.press(pygame.K_ESCAPE, pygame.K_F1)
    assert gui.screen.parts["page_panel"].rect.height > 1000


@pytest.fixture
def cut_off(monkeypatch):
    """Each text that was drawn with an ellipsis, or without its last lines."""
    found, line, draw_wrapped = [], Text.line, Text.draw_wrapped

    def watch_line(text, content, style, width=None):
        if width is not None and text.width(content, style) > width:
            found.append(english(content))
        return line(text, content, style, width)

    def watch_wrapped(text, surface, content, style, rect, align="left", top=False):
        least = text.fitting(content, style, rect)
        if len(text.wrap(content, least, rect.width)) > max(1, rect.height // least.line_height):
            found.append(english(content))
        return draw_wrapped(text, surface, content, style, rect, align, top=top)

    monkeypatch.setattr(Text, "line", watch_line)
    monkeypatch.setattr(Text, "draw_wrapped", watch_wrapped)
    return found


@pytest.mark.parametrize("language", ["it", PSEUDO])
def test_no_words_are_cut_off_and_no_controls_overlap(gui, cut_off, language):
    gui.presenter.change_settings(language=language)
    faults = {}
    for scene in tour(gui):
        gui.settle()
        group = gui.shell.dialog or gui.screen.group
        kinds = (Button, Choice, Label, TextField)
        parts = [
            w
            for w in group.widgets
            if w.visible and isinstance(w, kinds) and getattr(w, "content", True)
        ]
        overlaps = [(a, b) for a, b in combinations(parts, 2) if a.rect.colliderect(b.rect)]
        outside = [part for part in parts if not gui.app.kit.window.contains(part.rect)]
        faults[scene] = [*dict.fromkeys(cut_off), *overlaps, *outside]
        cut_off.clear()
    assert {scene: found for scene, found in faults.items() if found} == {}
    assert {"title", "guide-10", "lobby", "events", "results", "lost", "hint"} < set(faults)
