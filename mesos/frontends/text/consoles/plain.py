"""The console of plain lines, for scripts and screen readers."""

from collections.abc import Callable
from threading import Thread
from typing import TextIO

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorFromThreads, IReactorTime
from zope.interface import implementer

from mesos.frontends.text.render.labels import move_labels
from mesos.frontends.text.render.lines import Line, styled, text_of
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.offers import next_line
from mesos.frontends.text.render.replay import spoken_replay
from mesos.frontends.text.render.spoken import spoken_board
from mesos.frontends.text.render.symbols import showable
from mesos.frontends.text.render.table import PLAIN_WIDTH
from mesos.frontends.text.render.views import (
    hint_line,
    lesson_line,
    plan_panel,
    screen_lines,
    table_offers,
)
from mesos.frontends.text.render.writer import Writer
from mesos.frontends.text.shell import MAX_LINE, IConsole
from mesos.presentation.interfaces import Alert, Topic
from mesos.presentation.message import Listed, msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.views.match import MatchView
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.views.result import ResultView
from mesos.presentation.views.tables import LobbyView, TablesView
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
    """It tells each thing once, when it becomes true."""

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
        self._model = presenter.model
        self._next_line = next_line
        self._output = output
        self.write_error: OSError | None = None
        """Once output fails, as when its reader has gone, the input counts as ended."""
        self._waits: list[tuple[Callable[[], bool], Deferred[None]]] = []
        self._told: dict[str, object] = {}
        self._listed = False
        """Whether the list of tables has come."""

    @property
    def _writer(self) -> Writer:
        return Writer(self._presenter.translator)

    def read(self, prompt: str) -> Deferred[str | None]:
        if prompt:
            self.show([styled(prompt)])
        self._tell_of_turn()
        return succeed(None) if self.write_error else self._next_line()

    def show(self, lines: list[Line], from_end: bool = False) -> None:
        texts = (showable(text_of(line), self.encoding).rstrip() for line in lines)
        self._write("".join(f"{text}\n" for text in texts))

    def present(self) -> None:
        view, writer = self._presenter.screen, self._writer
        if isinstance(view, MatchView):
            self.show(spoken_board(writer, view.board))
        elif isinstance(view, ReplayView):
            self.show([*spoken_replay(writer, view), next_line(writer, view.actions)])
        else:
            self.show(screen_lines(self._presenter, view, self.width))
        if isinstance(view, ResultView):
            self.show([next_line(writer, view.actions)])

    def until(self, condition: Callable[[], bool]) -> Deferred[None]:
        if not self.scripted or condition():
            return succeed(None)
        self._waits.append((condition, Deferred()))
        return self._waits[-1][1]

    def changed(self, topic: Topic) -> None:
        presenter, link = self._presenter, self._model.link
        if topic == "link" and link.attempt > 1 and link.retry_at is not None and presenter.banner:
            self.show([self._writer.line(presenter.banner.text)])
        if topic == "tables":
            self._listed = True
        if not presenter.busy:
            self._tell_of_home(topic)
        self._release_waits()

    def logged(self, entry: Entry) -> None:
        line = entry_line(self._writer, entry)
        self.show([styled("Error: ") + line if entry.kind == "error" else line])

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        """The log has told of it."""

    def alerted(self, alert: Alert) -> None:
        if self._presenter.preferences.current.bell and self._output.isatty():
            self._write("\a")

    def _tell_of_home(self, topic: Topic) -> None:
        model, home = self._model, self._presenter.home
        if not isinstance(home, LobbyView):
            self._told.pop("terms", None)
        if isinstance(home, LobbyView):
            self._tell_of_lobby(home)
        elif isinstance(home, MatchView) and topic != "plan":
            self._tell_of_match(home, topic)
        elif isinstance(home, ResultView) and self._is_news("result", home.over):
            # The log has just given its headline.
            self.show(screen_lines(self._presenter, home, self.width)[1:])
            self.show([next_line(self._writer, home.actions)])
        elif isinstance(home, TablesView) and self._listed:
            self._tell_of_tables(home)
        if topic == "plan" and model.match and not model.match.plan:
            self._tell_of_turn()

    def _tell_of_tables(self, view: TablesView) -> None:
        """Only after signing in. Later the list would be in the way, unless it is asked for."""
        if self._is_news("signed in", view.nickname) and not self._model.match:
            self.show(screen_lines(self._presenter, view, self.width))

    def _tell_of_lobby(self, view: LobbyView) -> None:
        seated = [seat.name for seat in view.seats if seat.nickname]
        changed = self._is_news("seated", (seated, view.status, view.terms))
        if self._is_news("terms", (view.code, view.terms[0], view.invitation)):
            self.show(screen_lines(self._presenter, view, self.width))
        elif changed:
            members = msg("Seated: {players}.", players=Listed(seated))
            self.show([self._writer.line(members, view.status, view.terms[-1])])

    def _tell_of_match(self, view: MatchView, topic: Topic) -> None:
        match, writer = view.match, self._writer
        if not match.live:
            return
        if match.lobby and self._model.other_seats and self._is_news("table", match.id):
            table = msg("You are at table {code}.", code=match.lobby)
            self.show([writer.line(table, *([] if match.my_turn else [view.prompt]))])
        if match.seat is None and self._is_news("watched", (match.id, match.position.round)):
            self.show(spoken_board(writer, view.board))
        if self._is_news("watchers", view.watchers) and view.watchers:
            self.show([writer.line(view.watchers)])
        offers = table_offers(self._presenter, view)
        if self._is_news("offers", offers) and offers:
            self.show([offers])
        if topic == "advice" and view.hint:
            self.show([hint_line(writer, view)])
        self._tell_of_turn()

    def _tell_of_turn(self) -> None:
        """Say what the player may do, once for each choice that they face."""
        match = self._model.match
        if not (match and match.my_turn) or match.paused or match.sending or self._presenter.busy:
            return
        view, writer, position = self._presenter.match_view, self._writer, match.position
        if view is None or not self._is_news("choice", (match.id, match.version, match.plan)):
            return
        if match.plan:
            self.show(plan_panel(writer, view, on_screen=False))
            return
        if self._is_news("turn", (match.id, position.round, position.phase)):
            self.show(spoken_board(writer, view.board))
        if view.lesson and self._is_news("lesson", view.lesson.title):
            self.show([lesson_line(writer, view.lesson)])
        moves = " ".join(move_labels(view.board, match.legal))
        self.show([writer.line(view.prompt, f"Moves: {moves}")])

    def _is_news(self, subject: str, state: object) -> bool:
        told, self._told[subject] = self._told.get(subject), state
        return told != state

    def _release_waits(self) -> None:
        for wait in [wait for wait in self._waits if wait[0]() or self.write_error]:
            self._waits.remove(wait)
            # Not from within the change: the model may be halfway through a message.
            self._clock.callLater(0, wait[1].callback, None)

    def _write(self, text: str) -> None:
        try:
            self._output.write(text)
            self._output.flush()
        except OSError as error:
            self.write_error = error
