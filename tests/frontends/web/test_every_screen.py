"""Every screen in Chromium, with no server: layout, accessibility and what plays on the stage."""

import os

import pytest

from mesos.presentation.catalogues import PSEUDO
from tests.frontends.web.chromium import LAPTOP, PHONE, SIZES, layout_faults
from tests.frontends.web.gallery import every_page, viewer

pytestmark = pytest.mark.programs

AXE_VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.map((rule) => `${rule.id}: ${rule.nodes[0].html}`);
}"""
PLAY_THE_NEWS = """async () => {
    const { tell } = await import("/news.js");
    tell(document.getElementById("news"), { gap: 330, pace: 1, volume: 0 });
}"""
# Only these have parts that a phone does not show.
WITH_MORE_ON_A_LAPTOP = ("board-late", "review", "lesson-tile")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """In the longest language."""
    return every_page(tmp_path_factory.mktemp("gallery"), PSEUDO)


@pytest.fixture
def show(browser):
    with viewer(browser) as show:
        yield show


@pytest.mark.parametrize("size", SIZES, ids=lambda size: "{width}x{height}".format(**size))
def test_every_screen_fits_and_has_no_small_target(pages, show, size):
    page = show("")
    page.set_viewport_size(size)
    page.add_style_tag(content="html { opacity: 0 }")  # Painting would take most of the time.
    faults = {name: layout_faults(show(html)) for name, html in pages.items()}
    assert not {name: found for name, found in faults.items() if found}


@pytest.mark.parametrize(("width", "height"), [(390, 664), (1280, 640)])
def test_the_board_fits_what_a_browsers_own_bars_leave_of_a_screen(pages, show, width, height):
    show("").set_viewport_size({"width": width, "height": height})
    for name in ("board-late", "preview-card", "review"):
        assert not layout_faults(show(pages[name]))


@pytest.mark.timeout(400)
@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_axe_finds_nothing_on_any_screen(pages, show, size):
    axe = os.environ.get("AXE_CORE") or pytest.skip("AXE_CORE does not name axe.min.js")
    page = show("")
    page.set_viewport_size(size)
    page.add_script_tag(path=axe)
    names = pages if size == PHONE else WITH_MORE_ON_A_LAPTOP
    faults = {name: show(pages[name]).evaluate(AXE_VIOLATIONS) for name in names}
    assert not {name: found for name, found in faults.items() if found}


def play_the_news(show, html):
    """As when the page is an answer to the script, but on a clock that the test moves."""
    page = show(html)
    page.set_viewport_size(PHONE)
    page.emulate_media(reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate(PLAY_THE_NEWS)
    return page


def test_a_rounds_events_take_no_tap_leave_the_rows_in_view_and_end_in_five_seconds(pages, show):
    page = play_the_news(show, pages["round-end"])
    page.clock.run_for(2500)
    assert page.locator("#stage .struck").count() == page.locator("#stage .happening").count() > 0
    panel, row = (page.locator(part).bounding_box() for part in ("#stage > *", ".row.lower"))
    assert panel["y"] >= row["y"] + row["height"]
    middle = [panel["x"] + panel["width"] / 2, panel["y"] + panel["height"] / 2]
    assert page.evaluate("at => !!document.elementFromPoint(...at).closest('.board')", middle)
    page.clock.run_for(2499)
    assert not page.locator("#stage > *").count()


def test_the_count_ends_at_the_true_scores_and_a_tap_shows_the_result(pages, show):
    page = play_the_news(show, pages["result"])
    scores = page.locator(".standings .big").all_inner_texts()
    while not page.locator("#stage .decided").count():
        assert page.locator("#stage > *").count()
        page.clock.run_for(1000)
    assert sorted(page.locator("#stage .climber b").all_inner_texts()) == sorted(scores)
    assert page.inner_text("#stage .won b") == scores[0]
    page.click("#stage")
    assert not page.locator("#stage > *").count()
