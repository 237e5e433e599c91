"""The styles, in the terminal's own sixteen colours, so that they suit its theme."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from mesos.frontends.text.render.lines import Line
from mesos.frontends.text.render.symbols import showable

STYLE = Style.from_dict(
    {
        "title": "bold",
        "heading": "bold",
        "dim": "ansibrightblack",
        "command": "ansicyan",
        "legal": "bold reverse",
        "staged": "bold ansigreen",
        "error": "bold ansired",
        "notice": "italic",
        "chat": "bold ansicyan",
        "hunter": "ansired",
        "builder": "ansibrightblue",
        "gatherer": "ansigreen",
        "artist": "ansiyellow",
        "inventor": "ansicyan",
        "shaman": "ansimagenta",
        "building": "bold",
        "event": "bold ansibrightred",
        "seat0": "ansiyellow",
        "seat1": "ansicyan",
        "seat2": "ansimagenta",
        "seat3": "ansigreen",
        "seat4": "ansibrightblue",
        "qr": "#ffffff bg:#000000",
        "status-calm": "reverse",
        "status-turn": "reverse bold ansigreen",
        "status-urgent": "reverse bold ansiyellow",
        "status-trouble": "reverse bold ansired",
    }
)


def coloured(lines: list[Line], encoding: str) -> StyleAndTextTuples:
    pieces: StyleAndTextTuples = []
    for line in lines:
        pieces += [(style and f"class:{style}", showable(text, encoding)) for style, text in line]
        pieces.append(("", "\n"))
    return pieces[:-1]
