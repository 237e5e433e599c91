"""Remembering the HTML that has been drawn, which is most of a page's speed.

A move changes few pieces, and all at a table see much the same. A fragment is remembered by the
function that drew it and the values that it was given, so it cannot reach the wrong viewer.
"""

from collections import deque
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from operator import call
from typing import ParamSpec, Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from markupsafe import Markup

from mesos.frontends.web.pages.templates import macros
from mesos.frontends.web.pages.writer import Writer

_P = ParamSpec("_P")
_T = TypeVar("_T")
_PIECES = 200
"""Enough for what five players have on their screens."""
_LINES = 600
"""Enough for a match's whole log, and the chat that is shown."""
_SPECTATORS_PAGES = 3


class Remembering(Protocol):
    def __call__(self, draw: Callable[_P, _T], /, *values: _P.args, **named: _P.kwargs) -> _T:
        """What `draw` makes of the values, which must be hashable."""


def remembering(size: int) -> Remembering:
    return cast(Remembering, lru_cache(size)(call))


class RememberedMacros:
    """The macros of one template, as attributes."""

    def __init__(self, writer: Writer, template: str, remembered: Remembering) -> None:
        self._macros = macros(writer, template)
        self._remembered = remembered

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        macro: Callable[..., Markup] = partial(self._remembered, getattr(self._macros, name))
        setattr(self, name, macro)
        return macro


class Fragments:
    """What has lately been drawn for one table, by one writer."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.piece = remembering(_PIECES)
        self.line = remembering(_LINES)
        """For the log and the chat, whose many lines would push the pieces out."""
        self.parts = RememberedMacros(writer, "board_parts.html", self.piece)
        self._spectators_pages: deque[tuple[object, str]] = deque(maxlen=_SPECTATORS_PAGES)

    def for_spectators(self, shows: object, draw: Callable[[], str]) -> str:
        """A whole page. It is drawn only if none that `shows` the same has been lately."""
        for shown, html in self._spectators_pages:
            if shown == shows:
                return html
        html = draw()
        self._spectators_pages.appendleft((shows, html))
        return html


_in_use: WeakValueDictionary[tuple[Writer, Hashable], Fragments] = WeakValueDictionary()


def fragments_of(writer: Writer, table: Hashable) -> Fragments:
    """They last for as long as some browser's core holds them, and so go when the table does."""
    if (fragments := _in_use.get((writer, table))) is None:
        fragments = _in_use[writer, table] = Fragments(writer)
    return fragments
