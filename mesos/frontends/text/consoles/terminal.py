"""The full-screen console, on prompt_toolkit. It needs the asyncio reactor."""

import asyncio
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import Output
from twisted.internet.defer import Deferred, DeferredQueue, succeed
from zope.interface import implementer

from mesos.client.client import Client
from mesos.client.interfaces import Alert, Topic
from mesos.frontends.text.render.colours import STYLE, coloured
from mesos.frontends.text.render.lines import Line
from mesos.frontends.text.render.scenes import Scene, scene_of
from mesos.frontends.text.render.screen import Screen
from mesos.frontends.text.shell import IConsole
from mesos.presentation.words.events import Entry
from mesos.rules import Event, Position

MAX_NEWS = 300


class _Words(Completer):
    def __init__(self, terminal: "Terminal") -> None:
        self._terminal = terminal

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        for word in self._terminal.completions(before):
            yield Completion(word, -len(before.rpartition(" ")[2]))


@implementer(IConsole)
class Terminal:
    scripted = False

    def __init__(
        self, client: Client, input: Input | None = None, output: Output | None = None
    ) -> None:
        self.completions: Callable[[str], Iterable[str]] = lambda before: ()
        self._client = client
        self._screen = Screen(client)
        self._typed: DeferredQueue[str | None] = DeferredQueue()
        self._question = ""
        self._buffer = Buffer(multiline=False, completer=_Words(self), accept_handler=self._accept)
        self._app: Application[None] = Application(
            self._layout(),
            style=STYLE,
            key_bindings=self._keys(),
            full_screen=True,
            min_redraw_interval=0.02,
            input=input,
            output=output,
        )
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05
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

        started: Deferred[None] = Deferred.fromFuture(asyncio.ensure_future(run_app()))
        return started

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

    def present(self, scene: Scene) -> None:
        self._screen.scene = scene
        self.show([])

    def until(self, condition: Callable[[], bool]) -> Deferred[None]:
        return succeed(None)

    def changed(self, topic: Topic) -> None:
        model = self._client.model
        if topic == "place":
            self.present(scene_of(model))
        elif topic == "result" and model.result and not model.rematch and model.place == "tables":
            self.present("result")
        self._app.invalidate()

    def logged(self, entry: Entry) -> None:
        self._screen.news = [*self._screen.news[-MAX_NEWS:], entry]
        self._app.invalidate()

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        self._app.invalidate()

    def alerted(self, alert: Alert) -> None:
        if self._client.preferences.current.bell:
            self._app.output.bell()

    def _layout(self) -> Layout:
        prompt = BeforeInput(lambda: f"{self._question or '>'} ", "class:title")
        entry = Window(BufferControl(self._buffer, [prompt]), height=1)
        menu = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        body = HSplit([Window(FormattedTextControl(self._draw)), entry])
        return Layout(FloatContainer(body, [menu]), focused_element=entry)

    def _draw(self) -> StyleAndTextTuples:
        size = self._app.output.get_size()
        self._keep_time()
        typed = "" if self._question else self._buffer.text
        return coloured(self._screen.lines(max(size.columns, 20), max(size.rows - 1, 4), typed))

    def _keep_time(self) -> None:
        """Redraw each second while a countdown shows, and otherwise only on a change."""
        model, match = self._client.model, self._client.model.match
        timed = match and match.live and (match.away or match.clock_left(model.now))
        if self._tick:
            self._tick.cancel()
        if timed or model.link.status == "rejoining":
            self._tick = asyncio.get_event_loop().call_later(1, self._app.invalidate)

    def _accept(self, buffer: Buffer) -> bool:
        screen, match, line = self._screen, self._client.model.match, buffer.text
        if line.strip() or self._question:
            screen.show([])
            screen.news = []
            self._typed.put(line)
        elif screen.answer:
            if not screen.scroll(1):
                screen.show([])
        elif match and match.plan and match.plan.complete:
            screen.news = []
            self._typed.put("ok")
        return False

    def _keys(self) -> KeyBindings:
        keys, screen = KeyBindings(), self._screen
        keys.add("pageup")(lambda event: screen.scroll(-1))
        keys.add("pagedown")(lambda event: screen.scroll(1))
        keys.add("escape")(lambda event: screen.show([]))

        @keys.add("c-c")
        def clear_or_quit(event: KeyPressEvent) -> None:
            if self._buffer.text:
                self._buffer.reset()
            else:
                self._exit()

        @keys.add("c-d")
        def delete_or_quit(event: KeyPressEvent) -> None:
            if self._buffer.text:
                self._buffer.delete()
            else:
                self._exit()

        @keys.add("<bracketed-paste>")
        def paste_as_one_line(event: KeyPressEvent) -> None:
            self._buffer.insert_text(" ".join(event.data.split()))

        return keys

    def _exit(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()
