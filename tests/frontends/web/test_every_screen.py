"""The layout and the accessibility of every screen, in Chromium."""

import os
from pathlib import Path

import pytest

from mesos.presentation.catalogues import PSEUDO
from tests.frontends.web.chromium import LAPTOP, PHONE, SIZES, layout_faults
from tests.frontends.web.gallery import every_page, viewer

pytestmark = pytest.mark.programs

AXE_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .map((rule) => `${rule.id}: ${rule.nodes[0].html}`)"""
# Only these have parts that a phone does not show.
WITH_MORE_ON_A_LAPTOP = ("board-late", "review", "lesson-tile")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """In the longest language."""
    return every_page(tmp_path_factory.mktemp("gallery"), PSEUDO)


@pytest.fixture
def show(browser):
    context = browser.new_context(reduced_motion="reduce")
    with viewer(context) as show:
        yield show
    context.close()


def test_every_screen_fits_every_size_and_has_no_small_target(pages, show):
    faults = {}
    for name, html in pages.items():
        page = show(html)
        for size in SIZES:
            page.set_viewport_size(size)
            if found := layout_faults(page):
                faults[name, size["width"]] = found
    assert not faults


def test_axe_finds_nothing_on_any_screen(pages, show):
    axe = os.environ.get("AXE_CORE") or pytest.skip("AXE_CORE does not name axe.min.js")
    script, faults = Path(axe).read_text(encoding="utf-8"), {}
    for name, html in pages.items():
        page = show(html)
        page.evaluate(script)
        for size in (PHONE, LAPTOP) if name in WITH_MORE_ON_A_LAPTOP else (PHONE,):
            page.set_viewport_size(size)
            if found := page.evaluate(AXE_VIOLATIONS):
                faults[name, size["width"]] = found
    assert not faults
