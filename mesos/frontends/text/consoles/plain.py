"""The console of plain lines, for scripts and screen readers."""

from collections.abc import Callable, Iterable
from threading import Thread
from typing import TextIO

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorFromThreads, IReactorTime
from zope.interface import implementer

from mesos.frontends.text.render.lines import Line, styled
from mesos.frontends.text.render.symbols import plain_text
from mesos.frontends.text.render.writer import PLAIN_WIDTH, Writer
from mesos.frontends.text.shell import MAX_LINE, IConsole
from mesos.presentation.interfaces import Alert, Topic
from mesos.presentation.presenter import Presenter
from mesos.presentation.prose.announcer import Announcer
from mesos.presentation.prose.blocks import Block, spaced
from mesos.presentation.words.game.log import Entry
from mesos.rules import Event, Position


def read_line(reactor: IReactorFromThreads, stream: TextIO) -> Deferred[str | None]:
    """In a thread, which works alike for pipes, files and consoles on every system."""
    line: Deferred[str | None] = Deferred()

    def read() -> None:
        start = rest = stream.readline(MAX_LINE + 2)
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_LINE)
        reactor.callFromThread(line.callback, start.removesuffix("\n") if start else None)

    Thread(target=read, daemon=True).start()
    return line


@implementer(IConsole)
class PlainConsole:
    """It prints the log, and whatever its `Announcer` has to tell."""

    plain = True
    width = PLAIN_WIDTH

    def __init__(
        self,
        clock: IReactorTime,
        presenter: Presenter,
        next_line: Callable[[], Deferred[str | None]],
        output: TextIO,
        *,
        scripted: bool,
    ) -> None:
        self.scripted = scripted
        self.encoding = output.encoding or "utf-8"
        self._clock = clock
        self._presenter = presenter
        self._announcer = Announcer(presenter)
        self._next_line = next_line
        self._output = output
        self.write_error: OSError | None = None
        """Once output fails, as when its reader has gone, the input counts as ended."""
        self._waits: list[tuple[Callable[[], bool], Deferred[None]]] = []

    def read(self, prompt: str) -> Deferred[str | None]:
        if prompt:
            self.show([styled(prompt)])
        self._say(self._announcer.turn())
        return succeed(None) if self.write_error else self._next_line()

    def show(self, lines: list[Line], from_end: bool = False) -> None:
        if lines:
            self._write(plain_text(lines, self.encoding))

    def present(self) -> None:
        self._say(self._announcer.screen())

    def until(self, condition: Callable[[], bool]) -> Deferred[None]:
        if not self.scripted or condition():
            return succeed(None)
        self._waits.append((condition, Deferred()))
        return self._waits[-1][1]

    def changed(self, topic: Topic) -> None:
        self._say(self._announcer.news(topic))
        for wait in [wait for wait in self._waits if wait[0]() or self.write_error]:
            self._waits.remove(wait)
            # Not from within the change: the model may be halfway through a message.
            self._clock.callLater(0, wait[1].callback, None)

    def logged(self, entry: Entry) -> None:
        self._say([spaced("Error:", entry.text) if entry.kind == "error" else entry])

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        """The log has told of it."""

    def alerted(self, alert: Alert) -> None:
        if self._presenter.preferences.current.bell and self._output.isatty():
            self._write("\a")

    def _say(self, blocks: Iterable[Block]) -> None:
        self.show(Writer(self._presenter.translator).lines(blocks))

    def _write(self, text: str) -> None:
        try:
            self._output.write(text)
            self._output.flush()
        except OSError as error:
            self.write_error = error
