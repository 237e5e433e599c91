"""Stand-ins for the symbols that a terminal's character set lacks."""

from functools import cache

from mesos.frontends.text.render.lines import Line, text_of
from mesos.protocol.text import printable

# Each takes one cell, as its symbol does. The first that the terminal has is used.
_STAND_INS = {
    "−": "-",
    "—": "-",
    "─": "-",
    "★": "*",
    "×": "x",
    "·": ".",
    "…": "~",
    "✓": "+",
    "▸": ">",
    "↑": "^",
    "↓": "v",
    "→": "»>",
    "←": "«<",
    "«": '"',
    "»": '"',
    "“": '"',
    "”": '"',
    "’": "'",
    "–": "-",
    "\N{NO-BREAK SPACE}": " ",
}


def can_show(text: str, encoding: str) -> bool:
    return text.encode(encoding, errors="ignore").decode(encoding) == text


def showable(text: str, encoding: str) -> str:
    """With no control character, and with a stand-in for each symbol that would be lost."""
    return printable(text).translate(_stand_ins(encoding))


def plain_text(lines: list[Line], encoding: str) -> str:
    return "".join(f"{showable(text_of(line), encoding).rstrip()}\n" for line in lines)


@cache
def _stand_ins(encoding: str) -> dict[int, str]:
    """A table for `str.translate`. It is empty for Unicode."""
    return {
        ord(symbol): next(letter for letter in letters if can_show(letter, encoding))
        for symbol, letters in _STAND_INS.items()
        if not can_show(symbol, encoding)
    }
