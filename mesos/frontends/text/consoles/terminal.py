"""The full-screen console, on prompt_toolkit. It needs the asyncio reactor."""

import asyncio
from collections.abc import Callable
from functools import partial
from math import inf

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, completion_is_selected
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import CompletionsMenu, Float, FloatContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl
from prompt_toolkit.output import Output
from prompt_toolkit.widgets import TextArea
from twisted.internet.defer import Deferred, DeferredQueue, succeed
from zope.interface import implementer

from mesos.frontends.text.consoles.stepper import REPLAY_KEYS
from mesos.frontends.text.render.colours import STYLE, coloured
from mesos.frontends.text.render.lines import Line
from mesos.frontends.text.render.qr import BLOCKS
from mesos.frontends.text.render.screen import Screen
from mesos.frontends.text.render.symbols import can_show
from mesos.frontends.text.shell import IConsole
from mesos.presentation.interfaces import Alert, Topic
from mesos.presentation.message import msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.prose.labels import is_move
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.views.match import MatchView
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.words.game.log import Entry
from mesos.rules import Event, Position

ENTER_REST = 0.4
"""Seconds after one Enter in which a bare one sends no move: it is a held or bouncing key."""


@implementer(IConsole)
class Terminal:
    plain = scripted = False

    def __init__(
        self, presenter: Presenter, input: Input | None = None, output: Output | None = None
    ) -> None:
        self.completions: Callable[[str], list[str]] = lambda before: []
        self._presenter = presenter
        self._typed: DeferredQueue[str | None] = DeferredQueue()
        self._question = ""
        entry = TextArea(
            multiline=False,
            wrap_lines=False,
            prompt=lambda: [("class:title", f"{self._question or '>'} ")],
            completer=WordCompleter(self._words, ignore_case=True, WORD=True),
            complete_while_typing=False,
            accept_handler=self._accept,
        )
        self._buffer = entry.buffer
        self._buffer.on_text_changed += self._note_where_typing_began
        self._begun_at: object = None
        """The round in which the line was begun. Its labels mean the cards of that round."""
        self._last_enter = -inf
        body = HSplit([Window(FormattedTextControl(self._draw)), entry])
        menu = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        self._app: Application[None] = Application(
            Layout(FloatContainer(body, [menu]), focused_element=entry),
            style=STYLE,
            key_bindings=self._keys(),
            full_screen=True,
            min_redraw_interval=0.02,
            input=input,
            output=output,
        )
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05
        self.encoding = self._app.output.encoding() or "utf-8"
        self._screen = Screen(presenter, can_show(BLOCKS, self.encoding))
        self._tick: asyncio.TimerHandle | None = None

    def run(self) -> Deferred[None]:
        """Take over the terminal. Fires when it is given back: by `close`, Ctrl-C or Ctrl-D."""

        async def run_app() -> None:
            try:
                await self._app.run_async(set_exception_handler=False, handle_sigint=False)
            except EOFError:
                pass  # The terminal has gone.
            finally:
                if self._tick:
                    self._tick.cancel()

        return Deferred.fromFuture(asyncio.ensure_future(run_app()))

    def close(self) -> None:
        # Later, because the application may not have begun to run yet.
        asyncio.get_event_loop().call_soon(self._exit)

    @property
    def width(self) -> int:
        return self._app.output.get_size().columns

    def read(self, prompt: str) -> Deferred[str | None]:
        self._question, self._screen.asking = prompt, bool(prompt)
        self._app.invalidate()
        return self._typed.get()

    def show(self, lines: list[Line], from_end: bool = False) -> None:
        self._screen.show(lines, from_end)
        self._app.invalidate()

    def present(self) -> None:
        self.show([])

    def until(self, condition: Callable[[], bool]) -> Deferred[None]:
        return succeed(None)

    def changed(self, topic: Topic) -> None:
        self._screen.follow()
        self._app.invalidate()

    def logged(self, entry: Entry) -> None:
        self._screen.follow(entry)
        self._app.invalidate()

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        self._app.invalidate()

    def alerted(self, alert: Alert) -> None:
        if self._presenter.preferences.current.bell:
            self._app.output.bell()

    def _words(self) -> list[str]:
        return self.completions(self._buffer.document.text_before_cursor)

    def _draw(self) -> StyleAndTextTuples:
        size = self._app.output.get_size()
        self._keep_time()
        typed = "" if self._question else self._buffer.text
        lines = self._screen.lines(max(size.columns, 20), max(size.rows - 1, 4), typed)
        return coloured(lines, self.encoding)

    def _keep_time(self) -> None:
        """Redraw each second while a countdown shows, and else each minute, for times "ago"."""
        if self._tick:
            self._tick.cancel()
        delay = 1 if self._presenter.counting else 60
        self._tick = asyncio.get_event_loop().call_later(delay, self._app.invalidate)

    def _round(self) -> object:
        match = self._presenter.model.live_match
        return (match.id, match.position.round) if match else "none"

    def _note_where_typing_began(self, buffer: Buffer) -> None:
        self._begun_at = (self._begun_at or self._round()) if buffer.text else None

    def _accept(self, buffer: Buffer) -> bool:
        """Returns whether the line stays at the prompt."""
        screen, line, now = self._screen, buffer.text, self._presenter.now
        view = self._presenter.screen
        rested, self._last_enter = now - self._last_enter >= ENTER_REST, now
        begun_at, self._begun_at = self._begun_at, None
        if is_move(line) and not self._question and begun_at not in (None, self._round()):
            text = msg("The table has changed since you began to type. Enter again sends the line.")
            self._presenter.note(text, "error")
            return True
        if line.strip() or self._question:
            self._send(line)
        elif screen.answer:
            if not screen.scroll(1):
                screen.show([])
        elif rested and isinstance(view, MatchView) and view.default:
            self._send(view.default.id)
        elif isinstance(view, ReplayView):
            self._send("step")
        return False

    def _send(self, line: str) -> None:
        self._screen.show([])
        self._screen.news.fresh.clear()
        self._typed.put(line)

    def _close_something(self) -> None:
        if self._screen.answer:
            self._screen.show([])
        elif self._presenter.page:
            self._presenter.close_page()
        else:
            self._presenter.show_hint(None)

    def _move_cursor(self, move: Callable[[ReplayCursor], None], event: KeyPressEvent) -> None:
        view = self._presenter.screen
        assert isinstance(view, ReplayView)
        move(view.cursor)
        self._presenter.changed("page")

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("pageup")(lambda event: self._screen.scroll(-1))
        keys.add("pagedown")(lambda event: self._screen.scroll(1))
        keys.add("escape")(lambda event: self._close_something())
        empty = Condition(lambda: not self._buffer.text)
        keys.add("c-c", filter=~empty)(lambda event: self._buffer.set_document(Document()))
        for key in ("c-c", "c-d"):
            keys.add(key, filter=empty)(lambda event: self._exit())
        replaying = empty & Condition(lambda: self._presenter.screen_name == "replay")
        for key, move in REPLAY_KEYS.items():
            keys.add(key, filter=replaying)(partial(self._move_cursor, move))

        @keys.add("enter", filter=completion_is_selected)
        def take_the_word_only(event: KeyPressEvent) -> None:
            self._buffer.complete_state = None

        @keys.add("<bracketed-paste>")
        def paste_as_one_line(event: KeyPressEvent) -> None:
            self._buffer.insert_text(" ".join(event.data.split()))

        return keys

    def _exit(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()
