"""The console of plain lines, for scripts and screen readers."""

from collections.abc import Callable
from threading import Thread
from typing import TextIO

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorFromThreads, IReactorTime
from zope.interface import implementer

from mesos.client.client import Client
from mesos.client.interfaces import Alert, Topic
from mesos.frontends.text.render.labels import move_labels
from mesos.frontends.text.render.lines import Line, paragraphs, styled, text_of
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.scenes import (
    Scene,
    lobby_lines,
    lobby_offers,
    plan_panel,
    result_advice,
    result_lines,
    spoken_board,
    tables_lines,
    tables_offers,
)
from mesos.frontends.text.shell import MAX_LINE, IConsole
from mesos.presentation.words.basics import listed
from mesos.presentation.words.events import Entry
from mesos.presentation.words.tables import link_text, lobby_status, turn_text
from mesos.protocol.text import printable
from mesos.protocol.updates import GameOver, Lobby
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
    width = 160

    def __init__(
        self,
        clock: IReactorTime,
        client: Client,
        next_line: Callable[[], Deferred[str | None]],
        output: TextIO,
        *,
        scripted: bool,
    ) -> None:
        self.scripted = scripted
        self._clock = clock
        self._client = client
        self._model = client.model
        self._next_line = next_line
        self._output = output
        self.write_error: OSError | None = None
        """Once output fails, as when its reader has gone, the input counts as ended."""
        self._waits: list[tuple[Callable[[], bool], Deferred[None]]] = []
        self._told: dict[str, object] = {}
        self._lobby: Lobby | None = None

    def read(self, prompt: str) -> Deferred[str | None]:
        if prompt:
            self.show([styled(prompt)])
        self._tell_of_turn()
        return succeed(None) if self.write_error else self._next_line()

    def show(self, lines: list[Line], from_end: bool = False) -> None:
        self._write("".join(f"{printable(text_of(line)).rstrip()}\n" for line in lines))

    def present(self, scene: Scene) -> None:
        model = self._model
        if scene == "board" and model.match:
            self.show(spoken_board(model.match))
        elif scene == "result" and model.result:
            self.show(self._result(model.result))
        elif scene == "lobby" and model.lobby:
            self.show(lobby_lines(model.lobby, model.nickname))
            self.show(lobby_offers(model.lobby, model.nickname))
        else:
            self.show(tables_lines(model, self.width))

    def until(self, condition: Callable[[], bool]) -> Deferred[None]:
        if not self.scripted or condition():
            return succeed(None)
        self._waits.append((condition, Deferred()))
        return self._waits[-1][1]

    def changed(self, topic: Topic) -> None:
        model = self._model
        if topic in ("tables", "lobby") and self._client.practice.dealing:
            return
        if topic == "link" and model.link.attempt > 1 and model.link.retry_at is not None:
            self.show([styled(link_text(model.link, model.now))])
        elif topic == "tables":
            self._tell_of_tables()
        elif topic == "lobby" and model.lobby:
            self._tell_of_lobby(model.lobby)
        elif topic == "result" and model.result and self._is_news("result", model.result):
            self.show(self._result(model.result)[1:])  # The log has just given its headline.
        elif topic == "match" and model.place == "watching" and model.match:
            if self._is_news("watched", (model.match.id, model.match.position.round)):
                self.present("board")
        elif topic in ("match", "presence") or (model.match and not model.match.plan):
            self._tell_of_turn()
        if topic == "place" and model.place != "lobby":
            self._lobby = None
        self._release_waits()

    def logged(self, entry: Entry) -> None:
        self.show([styled(f"Error: {entry.text}") if entry.kind == "error" else entry_line(entry)])

    def moved(self, before: Position, after: Position, events: list[Event]) -> None:
        """The log has told of it."""

    def alerted(self, alert: Alert) -> None:
        if self._client.preferences.current.bell and self._output.isatty():
            self._write("\a")

    def _result(self, over: GameOver) -> list[Line]:
        return [*result_lines(over, self.width), styled(result_advice(self._client))]

    def _tell_of_turn(self) -> None:
        """Say what the player may do, once for each choice that they face."""
        match = self._model.match
        if not (match and match.my_turn) or match.paused or match.sending:
            return
        position = match.position
        if not self._is_news("choice", (match.id, match.version, match.plan)):
            return
        if match.plan:
            self.show(plan_panel(match, "ok"))
            return
        if self._is_news("turn", (match.id, position.round, position.phase)):
            self.present("board")
        moves = " ".join(move_labels(match, match.legal))
        self.show([styled(f"{turn_text(position, match.seat)} Moves: {moves}")])

    def _tell_of_tables(self) -> None:
        model = self._model
        if self._is_news("signed in", model.nickname) and not model.match:
            self.show([*tables_lines(model, self.width), *tables_offers()])
            self.show(paragraphs(self._client.invitation))

    def _tell_of_lobby(self, lobby: Lobby) -> None:
        before, self._lobby = self._lobby, lobby
        if before is None or before.settings != lobby.settings:
            self.present("lobby")
        else:
            status = lobby_status(lobby, self._model.nickname)
            self.show([styled(f"Seated: {listed(lobby.members)}. {status}")])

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
