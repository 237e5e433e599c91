"""Typed commands: finding, running and completing them."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from difflib import get_close_matches
from inspect import isawaitable

from attrs import frozen
from twisted.internet.defer import Deferred
from zope.interface import Attribute

from mesos.frontends.text.render.lines import Line
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.actions.model import Subject
from mesos.presentation.interfaces import IView
from mesos.presentation.message import Listed, Message, msg
from mesos.presentation.presenter import Presenter
from mesos.presentation.problem import Problem
from mesos.presentation.prose.blocks import Block
from mesos.presentation.prose.labels import is_move, label_advice, move_labels
from mesos.presentation.prose.offers import labelled_as
from mesos.presentation.views.board import Board
from mesos.presentation.words.answers import agrees, tidied
from mesos.protocol.errors import Code
from mesos.protocol.text import printable

MAX_LINE = 1000


class IConsole(IView):
    """Where the player reads and types."""

    width: int = Attribute("In cells.")
    encoding: str = Attribute("Of its output.")
    plain: bool = Attribute("Whether it only prints lines, and so shows no progress.")
    scripted: bool = Attribute("Whether commands were written beforehand, and so wait their turn.")

    def read(prompt: str) -> Deferred[str | None]:
        """The next line, or None at the end of input. A prompt is a question, or empty."""

    def show(lines: list[Line], from_end: bool = False) -> None:
        """The answer to a command."""

    def present() -> None:
        """Bring the current screen before the player."""

    def until(condition: Callable[[], bool]) -> Deferred[None]:
        """Fires once the model meets a condition, or at once if commands do not wait."""


Run = Callable[["Shell", str], Awaitable[None] | None]
Words = Callable[["Shell"], Iterable[str]]


@frozen
class Command:
    name: str
    group: Subject | str
    summary: Message
    arguments: str | None
    """What may follow it. None for an action's command, whose fields say that."""
    run: Run
    """Is given the rest of the line."""
    aliases: tuple[str, ...]
    words: Words
    """What may follow it, for completion."""


def command(
    group: str,
    summary: Message,
    arguments: str = "",
    aliases: tuple[str, ...] = (),
    words: Words = lambda shell: (),
) -> Callable[[Run], Command]:
    """Makes a function into the command of that name, less any underscore at its end."""
    return lambda run: Command(
        run.__name__.rstrip("_"), group, summary, arguments, run, aliases, words
    )


class Shell:
    def __init__(
        self, presenter: Presenter, console: IConsole, commands: Sequence[Command]
    ) -> None:
        self.presenter = presenter
        self.model = presenter.model
        self.console = console
        self.commands = commands
        self.finished = False
        self.if_agreed: Callable[[], Awaitable[None]] | None = None
        """What to do if the next line is yes."""
        self._by_name = {alias: command for command in commands for alias in command.aliases}
        self._by_name |= {command.name: command for command in commands}

    @property
    def writer(self) -> Writer:
        return Writer(self.presenter.translator)

    @property
    def board(self) -> Board:
        """Of the replay that is open, or else of the player's match."""
        if (board := self.presenter.board) is None:
            text = msg("That needs a match, and you have not been in one yet.")
            raise Problem(text, Code.WRONG_PHASE)
        return board

    def say(self, *blocks: Block, from_end: bool = False) -> None:
        self.console.show(self.writer.lines(blocks, self.console.width), from_end)

    def command(self, word: str) -> Command:
        name = word.lower().removeprefix("/")
        if name not in self._by_name:
            raise Problem(self._unknown(name), Code.UNKNOWN_TYPE)
        return self._by_name[name]

    async def execute(self, line: str) -> None:
        if len(line) > MAX_LINE:
            text = msg("A line has at most {limit} characters.", limit=str(MAX_LINE))
            raise Problem(text, Code.TOO_LARGE)
        word, rest = _split(line)
        if not word or word.startswith("#"):
            return
        if_agreed, self.if_agreed = self.if_agreed, None
        agreed = None if rest else agrees(self.presenter.translator, word)
        if if_agreed and agreed is not None:
            if agreed:
                await if_agreed()
            return
        if is_move(line):
            word, rest = "take", line
        command = self.command(word)
        if rest and command.arguments == "":
            raise takes_nothing(command.name)
        if isawaitable(running := command.run(self, rest)):
            await running

    def completions(self, before: str) -> list[str]:
        """The words that could finish the last one of a line."""
        *earlier, begun = before.lower().lstrip().split(" ")
        moves = self.legal_labels()
        if not earlier:
            words = moves + [command.name for command in self.commands]
        elif command := self._by_name.get(earlier[0]):
            words = list(command.words(self))
        else:
            words = [move for move in [*moves, "ok"] if move.lower() not in earlier]
        return [word for word in dict.fromkeys(words) if word.lower().startswith(begun)]

    def legal_labels(self) -> list[str]:
        view = self.presenter.match_view
        return move_labels(view.board, view.match.legal) if view else []

    def _unknown(self, word: str) -> Message:
        typed = word[:20]
        if self.model.live_match and (advice := label_advice(self.board, word, self.writer.text)):
            return advice
        for action in self.presenter.offered():
            if action.group == "row" and action.argument.lower() == word and not action.question:
                return msg("Did you mean {command}?", command=f"{action.id} {action.argument}")
        if word.startswith(("http://", "https://")):
            return msg("To follow an invitation, type join and then the link.")
        close = [c.name for c in self.commands if len(word) > 1 and c.name.startswith(word)]
        close = close or labelled_as(word, self.presenter.offered(), self.writer.text)
        if close := close[:3] or get_close_matches(word, self._by_name, n=1, cutoff=0.7):
            guesses = Listed(close, "or")
            return msg(
                "There is no command “{word}”. Did you mean {guesses}?", word=typed, guesses=guesses
            )
        if self.model.place in ("lobby", "playing", "watching"):
            return msg(
                "There is no command “{word}”. Type help to see them. To chat: say TEXT.",
                word=typed,
            )
        return msg("There is no command “{word}”. Type help to see them.", word=typed)


def takes_nothing(command: str) -> Problem:
    return Problem(msg("Type {command} with nothing after it.", command=command), Code.MALFORMED)


def _split(line: str) -> tuple[str, str]:
    """The first word, tidied, and the rest as it was typed, for it may be chat or a file's name."""
    word, rest, *_ = [*line.split(maxsplit=1), "", ""]
    if rest and not tidied(word):
        return _split(rest)
    return tidied(word), printable(rest.replace("\t", " ").strip()) if tidied(rest) else ""
