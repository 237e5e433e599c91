"""Typed commands: finding, running and completing them."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from difflib import get_close_matches
from inspect import isawaitable
from typing import Literal, TypeVar

from attrs import frozen
from twisted.internet.defer import Deferred
from zope.interface import Attribute

from mesos.client.client import Client
from mesos.client.interfaces import IClientView
from mesos.client.state.match_state import MatchState
from mesos.frontends.text.render.labels import (
    label_advice,
    looks_like_move,
    move_labels,
    move_words,
)
from mesos.frontends.text.render.lines import Line
from mesos.frontends.text.render.scenes import Scene
from mesos.presentation.words.basics import listed
from mesos.protocol.errors import Code, Refusal
from mesos.protocol.text import nickname_key, printable

MAX_LINE = 1000

_T = TypeVar("_T", bound=str)

Group = Literal["Moves", "Looking", "Match", "Tables", "Talk", "Rankings", "Other"]


class IConsole(IClientView):
    """Where the player reads and types."""

    width: int = Attribute("In cells.")
    scripted: bool = Attribute("Whether commands were written beforehand, and so wait their turn.")

    def read(prompt: str) -> Deferred[str | None]:
        """The next line, or None at the end of input. A prompt is a question, or empty."""

    def show(lines: list[Line], from_end: bool = False) -> None:
        """The answer to a command."""

    def present(scene: Scene) -> None:
        """Bring a scene before the player."""

    def until(condition: Callable[[], bool]) -> Deferred[None]:
        """Fires once the model meets a condition, or at once if commands do not wait."""


@frozen
class Command:
    name: str
    arguments: str
    summary: str
    group: Group
    run: Callable[["Shell", str], Awaitable[None] | None]
    """Is given the rest of the line."""
    aliases: tuple[str, ...] = ()
    words: Callable[["Shell"], Iterable[str]] = lambda shell: ()
    """What may follow it, for completion."""

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()


class Shell:
    def __init__(self, client: Client, console: IConsole, commands: Sequence[Command]) -> None:
        self.client = client
        self.model = client.model
        self.console = console
        self.commands = commands
        self.finished = False
        self.next_page: Callable[[], Awaitable[None]] | None = None
        self._by_name = {name: c for c in commands for name in (c.name, *c.aliases)}

    @property
    def match(self) -> MatchState:
        if self.model.match is None:
            raise Refusal(Code.WRONG_PHASE, "That needs a match, and you have not been in one yet.")
        return self.model.match

    def command(self, word: str) -> Command:
        name = word.lower().removeprefix("/")
        if name not in self._by_name:
            raise Refusal(Code.UNKNOWN_TYPE, self._unknown(name))
        return self._by_name[name]

    async def execute(self, line: str) -> None:
        if len(line) > MAX_LINE:
            raise Refusal(Code.TOO_LARGE, f"A line has at most {MAX_LINE} characters.")
        line = printable(line.replace("\t", " ").strip())
        word, _, rest = line.partition(" ")
        if not word or word.startswith("#"):
            return
        if any(map(looks_like_move, move_words(line)[:1])):
            word, rest = "take", line
        command = self.command(word)
        if rest and not command.arguments:
            raise Refusal(Code.MALFORMED, f"Type {command.name} with nothing after it.")
        if isawaitable(running := command.run(self, rest.strip())):
            await running

    def completions(self, before: str) -> list[str]:
        """The words that could finish the last one of a line."""
        *earlier, begun = before.lower().lstrip().split(" ")
        match = self.model.match
        moves = move_labels(match, match.legal) if match else []
        if not earlier:
            words = moves + [command.name for command in self.commands]
        elif command := self._by_name.get(earlier[0]):
            words = list(command.words(self))
        else:
            words = [move for move in [*moves, "ok"] if move.lower() not in earlier]
        return [word for word in dict.fromkeys(words) if word.lower().startswith(begun)]

    def _unknown(self, word: str) -> str:
        match, mistake = self.model.match, f"There is no command {word[:20]!r}."
        if match and match.live and (advice := label_advice(match, word)):
            return advice
        if table := next((t for t in self.model.tables if t.lobby.lower() == word), None):
            return f"Did you mean {'watch' if table.playing else 'join'} {table.lobby}?"
        close = [c.name for c in self.commands if len(word) > 1 and c.name.startswith(word)]
        close = close[:3] or get_close_matches(word, self._by_name, n=1)
        guess = f"Did you mean {listed(close, 'or')}?" if close else "Type help to see them."
        at_table = self.model.place in ("lobby", "playing", "watching")
        return f"{mistake} {guess}" + (" To chat: say TEXT." if at_table else "")


def one_of(typed: str, choices: Sequence[_T]) -> _T:
    """A choice by its whole name or an unmistakable start, in any letter case."""
    key = nickname_key(typed)
    found = [choice for choice in choices if nickname_key(choice) == key]
    found = found or [choice for choice in choices if key and nickname_key(choice).startswith(key)]
    if len(found) != 1:
        instead = f", not {typed[:30]!r}" if typed else ""
        raise Refusal(Code.MALFORMED, f"Choose {listed(found or choices, 'or')}{instead}.")
    return found[0]


def number(typed: str, low: int, high: int, meaning: str) -> int:
    if not (typed.isdecimal() and low <= int(typed) <= high):
        raise Refusal(Code.MALFORMED, f"Give {meaning}, from {low} to {high:,}.")
    return int(typed)
