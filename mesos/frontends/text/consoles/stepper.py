"""A saved match on the full screen, move by move.

It needs no client, and so starts at once. For a review or a game it hands over to one.
"""

from collections.abc import Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from mesos.frontends.text.render.board import BoardPicture
from mesos.frontends.text.render.colours import STYLE, coloured
from mesos.frontends.text.render.lines import Line, fit, styled, text_of, wrap_all
from mesos.frontends.text.render.log import packed
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import msg
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.views.board import Board

REPLAY_KEYS: dict[str, Callable[[ReplayCursor], None]] = {
    "right": lambda cursor: cursor.step(1),
    "left": lambda cursor: cursor.step(-1),
    "down": lambda cursor: cursor.leap(1),
    "up": lambda cursor: cursor.leap(-1),
    "home": lambda cursor: cursor.go_to(0),
    "end": lambda cursor: cursor.go_to(cursor.last),
}
"""They are the same in the client."""
_STATUS_ROWS = 2
_SAME_AS = {
    " ": "right",
    "enter": "right",
    "n": "right",
    "backspace": "left",
    "p": "left",
    "pagedown": "down",
    "pageup": "up",
}
_COMMANDS = {"r": "review", "f": "from-here", "q": None, "c-c": None, "c-d": None}
"""The keys that end it, each with the command for a client to go on with."""


def stepper_lines(writer: Writer, cursor: ReplayCursor, width: int, height: int) -> list[Line]:
    keys = msg("←→ move  ↑↓ round  r review  f play from here  q quit")
    rows = wrap_all([styled(f" {writer.text(cursor.counter)} · {writer.text(keys)}")], width)
    status = [styled(fit(text_of(row), width), "status-calm") for row in rows[:_STATUS_ROWS]]
    board, height = Board.at(cursor), max(0, height - len(status))
    told = wrap_all(packed(writer, board.last_move, board.position.nicknames), width)
    body = (BoardPicture(writer, board, width).lines(height, height - len(told)) + told)[:height]
    return [*body, *[styled("")] * (height - len(body)), *status]


def stepper(writer: Writer, cursor: ReplayCursor) -> Application[str | None]:
    def draw() -> StyleAndTextTuples:
        size = app.output.get_size()
        lines = stepper_lines(writer, cursor, max(size.columns, 20), size.rows)
        return coloured(lines, app.output.encoding())

    def on_key(move: Callable[[ReplayCursor], None], event: KeyPressEvent) -> None:
        move(cursor)

    keys = KeyBindings()
    for key in (*REPLAY_KEYS, *_SAME_AS):
        keys.add(key)(partial(on_key, REPLAY_KEYS[_SAME_AS.get(key, key)]))
    for key in _COMMANDS:
        keys.add(key)(lambda event: app.exit(result=_COMMANDS[event.key_sequence[0].key]))
    layout = Layout(Window(FormattedTextControl(draw, show_cursor=False)))
    app: Application[str | None] = Application(layout, STYLE, key_bindings=keys, full_screen=True)
    return app
