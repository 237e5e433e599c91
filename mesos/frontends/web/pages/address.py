"""What one tab has open, which is kept in its address so that reloading and Back work."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from attrs import evolve, frozen

from mesos.rules import CARDS, TILES
from mesos.rules.cards import MAX_PLAYERS

SHEETS = ("menu", "ask", "tribe", "talk", "score", "ledger", "to-come", "log")
_LONGEST_ACTION = 60
_SEATS = [str(seat) for seat in range(MAX_PLAYERS)]


@frozen(kw_only=True, cache_hash=True)
class Address:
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
        def one_of(name: str, *known: Any) -> str:
            value = fields.get(name, "")
            return value if any(value in values for values in known) else ""

        sheet = one_of("sheet", SHEETS)
        return Address(
            root=root,
            page=fields.get("page", ""),
            sheet=sheet,
            ask=fields.get("ask", "")[:_LONGEST_ACTION] if sheet == "ask" else "",
            seat=one_of("seat", _SEATS),
            look=one_of("look", CARDS, TILES),
            play=one_of("play", ["on"]),
        )

    def but(self, **changes: str) -> "Address":
        return evolve(self, **changes)

    def opening(self, sheet: str, **changes: str) -> "Address":
        return evolve(self, sheet=sheet, **{"ask": "", "look": ""} | changes)

    @property
    def closed(self) -> "Address":
        return evolve(self, sheet="", ask="", seat="")

    def __str__(self) -> str:
        names = "page", "sheet", "ask", "seat", "look", "play"
        query = urlencode([(name, value) for name in names if (value := getattr(self, name))])
        return f"{self.root}/?{query}" if query else f"{self.root}/"
