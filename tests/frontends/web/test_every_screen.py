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
IS_IN_VIEW = """(part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const ends = [[left + 2, (top + bottom) / 2], [right - 2, (top + bottom) / 2]];
    return ends.every((at) => part.contains(document.elementFromPoint(...at)));
}"""
SMALL_PHONE = {"width": 360, "height": 640}
TALL_PHONE = {"width": 390, "height": 844}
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


@pytest.mark.parametrize("size", [SMALL_PHONE, TALL_PHONE], ids=["small", "tall"])
def test_buildings_and_inventions_keep_their_names_on_a_crowded_phone(pages, show, size):
    show("").set_viewport_size(size)
    page = show(pages["board-late"])
    for kind in ("building", "inventor"):
        names = page.locator(f".row .{kind} .name").all()
        assert len(names) == page.locator(f".row .{kind}").count() > 0
        assert all(name.is_visible() for name in names)
    assert page.locator(".row .event .foot .words").first.is_visible() == (size == TALL_PHONE)


def test_the_last_move_and_the_last_rounds_events_are_both_in_view(pages, show):
    show("").set_viewport_size(TALL_PHONE)
    page = show(pages["round-end"])
    for part in (".strikes", ".recent li:last-child"):
        assert page.locator(part).evaluate(IS_IN_VIEW)


def test_the_details_have_an_arrow_for_as_long_as_there_is_more_to_read(pages, show):
    show("").set_viewport_size(SMALL_PHONE)
    page = show(pages["preview-card"])
    details = page.locator(".info-body")
    box = details.bounding_box()
    foot = box | {"x": box["x"] + 20, "y": box["y"] + box["height"] - 12, "width": 300, "height": 9}
    arrow = page.screenshot(clip=foot)
    details.evaluate("part => part.scrollBy(0, 3)")
    assert page.screenshot(clip=foot) == arrow
    details.evaluate("part => part.scrollBy(0, 1000)")
    assert page.screenshot(clip=foot) != arrow


@pytest.mark.parametrize(
    ("name", "parts"), [("guide", ".contents > *"), ("review-chart", ".info .plot > text")]
)
def test_a_phone_shows_every_tab_of_the_guide_and_label_of_the_chart(pages, show, name, parts):
    show("").set_viewport_size(TALL_PHONE)
    found = show(pages[name]).locator(parts).all()
    assert found and all(part.evaluate(IS_IN_VIEW) for part in found)


def play_the_news(show, html, size=PHONE):
    """As when the page is an answer to the script, but on a clock that the test moves."""
    page = show(html)
    page.set_viewport_size(size)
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


def test_three_events_and_a_new_era_leave_a_small_phones_lower_row_in_view(pages, show):
    before, start, rest = pages["round-end"].partition('<div class="happening">')
    event = start + rest.partition("</div>")[0] + "</div>"
    events = 1 + rest.count(start)
    era = f"{start}<h2><span>Era II</span></h2></div>"
    html = before + event * (3 - events) + era + start + rest
    page = play_the_news(show, html, SMALL_PHONE)
    page.clock.run_for(2500)
    panel, row = (page.locator(part).bounding_box() for part in ("#stage > *", ".row.lower"))
    assert panel["y"] >= row["y"] + row["height"]


def test_a_rounds_events_do_not_wait_for_those_of_the_round_before(pages, show):
    page = play_the_news(show, pages["round-end"])
    page.clock.run_for(1000)
    show_news_again = "html => document.getElementById('news').innerHTML = html"
    page.evaluate(show_news_again, pages["round-end"].partition('id="news"')[2].partition(">")[2])
    page.evaluate(PLAY_THE_NEWS)
    page.clock.run_for(2500)
    assert page.locator("#stage .struck").count()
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
