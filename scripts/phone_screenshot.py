"""Make docs/phone.png again: a real five-player match on a phone, with a card selected.

    python scripts/phone_screenshot.py

It needs Chromium and the extra `browser`. Each run deals anew.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.frontends.web.chromium import OPEN_MOVE, Host, Phone, chromium  # noqa: E402

PICTURE = ROOT / "docs" / "phone.png"
FIRST_ROUND_TO_SHOW = 4
EARLY_TILES = ("C", "E")
"""They pick from the upper row while most cards are still there."""


def worth_showing(phone: Phone) -> bool:
    """Once the player's turn has come."""
    page = phone.page
    page.wait_for_selector(f"{OPEN_MOVE}, #result")
    late = page.locator(".pips .past").count() >= FIRST_ROUND_TO_SHOW - 1
    tidy = page.locator(".lower .card").count() <= 6 and page.locator(".row .taken").count() <= 4
    return late and tidy and page.locator(".upper .open").count() > 3


def stage_a_whole_turn(phone: Phone) -> None:
    cards = phone.page.locator('.row:not([data-picks="0"]) [aria-pressed="false"]')
    while count := cards.count():
        staged = phone.state("staged")
        cards.nth(count // 3).tap()
        phone.page.wait_for_selector(f"#page:not([data-staged='{staged}'])")


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        host = Host(Path(folder))
        try:
            phone = Phone(browser, device_scale_factor=2, reduced_motion="reduce")
            phone.nickname = "Ada"
            phone.enter(host.url).do("solo", players=5, level="easy")
            while not worth_showing(phone):
                if phone.select(EARLY_TILES) is None:
                    sys.exit("This deal had no position worth showing. Run it again.")
                phone.confirm()
            stage_a_whole_turn(phone)
            phone.page.wait_for_selector(".notice, #stage > *", state="detached")
            phone.page.screenshot(path=PICTURE)
        finally:
            host.close()


if __name__ == "__main__":
    main()
