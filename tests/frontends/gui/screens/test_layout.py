from itertools import combinations

import pytest

from mesos.frontends.gui.kit import Label, Panel
from mesos.frontends.gui.screens import layouts
from tests.frontends.gui.screens.scenes import tour

LAYOUTS = {
    "title": layouts.title(resumable=True),
    "connect": layouts.form(["a", "b", "c"], submit=True),
    "terms": layouts.form(list("abcde"), submit=True),
    "settings": layouts.form(list("abcdefg"), submit=False),
    "tables": layouts.tables(hosting=False, last_match=False),
    "tables, fullest": layouts.tables(hosting=True, last_match=True),
    "rankings": layouts.rankings(),
    "replays": layouts.replays(),
    "guide": layouts.guide(10, 7, grid=False),
    **{f"glossary of {n}": layouts.guide(10, n, grid=True) for n in (6, 12, 21)},
    **{f"lobby of {n}": layouts.lobby(n) for n in (2, 3, 4, 5)},
}


@pytest.mark.parametrize("size", [(1280, 720), (1280, 1024), (3440, 1440), (3840, 2160)])
@pytest.mark.parametrize("name", LAYOUTS)
def test_nothing_overlaps_or_leaves_the_window(name, size):
    places = layouts.fitted(LAYOUTS[name], size)
    for part, rect in places.items():
        assert rect.size > (0, 0) and rect.clip((0, 0), size) == rect, part
    for (a, one), (b, other) in combinations(places.items(), 2):
        held = (a.endswith("panel") and one.contains(other)) or (
            b.endswith("panel") and other.contains(one)
        )
        assert held or not one.colliderect(other), (a, b)


def test_every_screen_has_room_for_its_words_and_a_way_in_by_keyboard(gui):
    scenes = []
    for scene in tour(gui):
        gui.settle()
        scenes.append(scene)
        cut_off = [w.content for w in gui.widgets if isinstance(w, Label) and not w.fits]
        assert not cut_off, scene
        assert gui.screen.group.focused and not isinstance(gui.screen.group.focused, Panel), scene
    assert {"title", "guide-Keys", "rankings-Online", "lobby", "lost"} < set(scenes)
