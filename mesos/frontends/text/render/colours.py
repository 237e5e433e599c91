"""The styles, in the terminal's own sixteen colours, so that they suit its theme."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from mesos.frontends.text.render.lines import Line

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
        "status-calm": "reverse",
        "status-turn": "reverse bold ansigreen",
        "status-trouble": "reverse bold ansired",
    }
)


def coloured(lines: list[Line]) -> StyleAndTextTuples:
    pieces: StyleAndTextTuples = []
    for line in lines:
        pieces += [(style and f"class:{style}", text) for style, text in line]
        pieces.append(("", "\n"))
    return pieces[:-1]
