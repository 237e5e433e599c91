"""Sending only what differs from the page that a tab already has."""

from array import array
from itertools import count
from secrets import token_hex

import orjson

_KEPT = 8


class SentPages:
    """The last pages that went to one browser's tabs, as the hashes of their lines."""

    def __init__(self) -> None:
        self._pages: dict[str, array[int]] = {}

    def patch(self, html: str, base: str) -> bytes:
        """JSON with the page's `name`, and the `lines` of its HTML.

        A line that the page named `base` has too is given as its index there.
        """
        lines = html.split("\n")
        hashes = array("q", map(hash, lines))
        known = dict(zip(self._pages.get(base, ()), count()))
        name = token_hex(6)
        self._pages[name] = hashes
        if len(self._pages) > _KEPT:
            del self._pages[next(iter(self._pages))]
        patch = list(map(known.get, hashes, lines))
        return orjson.dumps({"name": name, "lines": patch})
