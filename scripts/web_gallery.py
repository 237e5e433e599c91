"""Take a picture of every screen of the browser client, to look through after a change.

    python scripts/web_gallery.py FOLDER [--language it] [--size 360x740]... [SCREEN]...

A SCREEN is the start of a picture's name. The language `en_XA` is English made 40% longer.
It needs Chromium and the extra `browser`.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.frontends.web.chromium import SIZES, chromium
from tests.frontends.web.gallery import every_page, viewer

_PICTURES_LOAD = 250  # Milliseconds.


def size_of(text: str) -> dict[str, int]:
    width, height = text.split("x")
    return {"width": int(width), "height": int(height)}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", nargs="*")
    parser.add_argument("--language", default="en")
    parser.add_argument("--size", action="append", type=size_of)
    options = parser.parse_intermixed_args()
    with TemporaryDirectory() as scratch:
        pages = every_page(Path(scratch), options.language)
    with chromium() as browser, viewer(browser) as show:
        for name, html in pages.items():
            if name.startswith(tuple(options.screens) or ""):
                page = show(html)
                for size in options.size or SIZES:
                    page.set_viewport_size(size)
                    page.wait_for_timeout(_PICTURES_LOAD)
                    picture = options.folder / f"{name}-{size['width']}x{size['height']}.png"
                    page.screenshot(path=picture, full_page=not page.locator(".sheet").count())


if __name__ == "__main__":
    main()
