"""A saved match on the full screen, move by move."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from mesos.frontends.text.consoles.replay_keys import REPLAY_KEYS
from mesos.frontends.text.render.colours import STYLE, coloured
from mesos.frontends.text.render.lines import Line, fit_line, styled
from mesos.frontends.text.render.replay import file_view, replay_lines, replay_status
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import msg
from mesos.presentation.pages import ReplayCursor

_SAME_AS = {
    " ": "right",
    "enter": "right",
    "n": "right",
    "backspace": "left",
    "p": "left",
    "pagedown": "down",
    "pageup": "up",
}


def stepper_lines(writer: Writer, cursor: ReplayCursor, width: int, height: int) -> list[Line]:
    view = file_view(cursor)
    body = replay_lines(writer, view, width, height - 1)[: height - 1]
    status = writer.line("", *replay_status(view), msg("q quits"))
    status = [("status-calm", text) for _, text in fit_line(styled(" ") + status, width)]
    return [*body, *[styled("")] * (height - 1 - len(body)), status]


def stepper(writer: Writer, cursor: ReplayCursor) -> Application[None]:
    def draw() -> StyleAndTextTuples:
        size = app.output.get_size()
        lines = stepper_lines(writer, cursor, max(size.columns, 20), size.rows)
        return coloured(lines, app.output.encoding())

    def on_key(move: Callable[[ReplayCursor], None], event: KeyPressEvent) -> None:
        move(cursor)

    keys = KeyBindings()
    for key in (*REPLAY_KEYS, *_SAME_AS):
        keys.add(key)(partial(on_key, REPLAY_KEYS[_SAME_AS.get(key, key)]))
    for key in ("q", "c-c", "c-d"):
        keys.add(key)(lambda event: app.exit())
    layout = Layout(Window(FormattedTextControl(draw, show_cursor=False)))
    app: Application[None] = Application(layout, STYLE, key_bindings=keys, full_screen=True)
    return app
