"""What one tab has open, which is kept in its address so that reloading and Back work."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from mesos.rules import CARDS, TILES
from mesos.rules.cards import MAX_PLAYERS

SHEETS = ("menu", "ask", "tribe", "talk", "score", "ledger", "to-come", "log")
_LOOKS = frozenset([*CARDS, *TILES])
"""What has a preview."""
_LONGEST_ACTION = 60
_SEATS = [str(seat) for seat in range(MAX_PLAYERS)]


class Address(NamedTuple):
    """A tuple, since it is in the key of nearly every remembered fragment."""

    root: str
    page: str = ""
    """The presenter's open page."""
    sheet: str = ""
    ask: str = ""
    """For the sheet "ask": the action whose question or form it shows, as `id:argument`."""
    seat: str = ""
    """Whose tribe is laid out, if not the player's own."""
    look: str = ""
    """A card or tile whose preview is shown."""
    play: str = ""
    """Set while a replay runs by itself."""

    @staticmethod
    def read(root: str, fields: Mapping[str, str]) -> "Address":
        def one_of(name: str, known: Container[str]) -> str:
            value = fields.get(name, "")
            return value if value in known else ""

        sheet = one_of("sheet", SHEETS)
        return Address(
            root=root,
            page=fields.get("page", ""),
            sheet=sheet,
            ask=fields.get("ask", "")[:_LONGEST_ACTION] if sheet == "ask" else "",
            seat=one_of("seat", _SEATS),
            look=one_of("look", _LOOKS),
            play=one_of("play", ["on"]),
        )

    def but(self, **changes: str) -> "Address":
        return self._replace(**changes)

    def opening(self, sheet: str, **changes: str) -> "Address":
        return self._replace(sheet=sheet, **{"ask": "", "look": ""} | changes)

    @property
    def closed(self) -> "Address":
        return self._replace(sheet="", ask="", seat="")

    def __str__(self) -> str:
        return _url(self)


@lru_cache(256)
def _url(address: Address) -> str:
    fields = address._asdict()
    root = fields.pop("root")
    query = urlencode({name: value for name, value in fields.items() if value})
    return f"{root}/?{query}" if query else f"{root}/"
