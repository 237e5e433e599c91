"""What an action is. Front ends draw these values, and know no list of actions."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from inspect import isawaitable
from typing import Literal

from attrs import define, evolve, field, frozen

from mesos.presentation.message import Argument, Listed, Message, msg
from mesos.presentation.problem import Problem
from mesos.presentation.state import ScreenName, State
from mesos.protocol.errors import Code
from mesos.protocol.text import nickname_key, printable

Group = Literal[
    "main",  # In plain sight.
    "menu",  # Behind a menu, or in a corner.
    "chat",  # With the chat.
    "tabs",  # Chooses what the page shows. The current one is "primary".
    "paging",  # Turns the page, or moves through a replay.
    "play",  # On the title: a game against bots. Any fields of it are in plain sight.
    "friends",  # On the title: a way to play with others.
    "row",  # With the row of a list that its argument names.
]
Style = Literal["primary", "normal", "danger"]
Subject = Literal["moves", "match", "tables", "talk", "rankings", "replay", "settings", "other"]


@frozen
class Option:
    value: str
    label: Argument


@frozen
class Field:
    """One thing that an action asks for: a choice if it has options, and otherwise a text."""

    name: str
    label: Message
    value: str = ""
    """What holds if nothing is given."""
    options: tuple[Option, ...] = field(default=(), converter=tuple[Option, ...])
    note: Message | None = None
    limit: int = 300
    """The most characters in a text."""
    numbers: range | None = None
    """The whole numbers that may be typed, besides any options."""
    only_if: tuple[str, str] | None = None
    """The name and value of another field, without which this one has no meaning."""
    advanced: bool = False
    """Whether a form keeps it out of sight until the player asks for it."""
    file: bool = False
    """Whether the text is that of a file which the player picks. Only a browser asks so."""

    @property
    def is_text(self) -> bool:
        return not (self.options or self.numbers)

    @property
    def statement(self) -> Message:
        """Its label and its present value."""
        shown = next((each.label for each in self.options if each.value == self.value), self.value)
        return msg("{setting}: {value}.", setting=self.label, value=shown)

    def accept(self, typed: str) -> str:
        """An option may be given in any letter case, or by an unmistakable start."""
        text = typed.strip()
        if self.numbers and text.isdecimal() and len(text) < 20 and int(text) in self.numbers:
            return str(int(text))
        if self.is_text:
            return typed
        key, values = nickname_key(text), [option.value for option in self.options]
        found = [value for value in values if value == text]
        found = found or [value for value in values if nickname_key(value) == key]
        if not found and key and not key.isdecimal():
            found = [value for value in values if nickname_key(value).startswith(key)]
        if len(found) == 1:
            return found[0]
        raise Problem(self._advice(found or values, text), Code.MALFORMED, self.name)

    def _advice(self, values: list[str], text: str) -> Message:
        if self.numbers:
            low, high = self.numbers[0], self.numbers[-1]
            return msg(
                "{field}: give a number from {low} to {high}.", field=self.label, low=low, high=high
            )
        choices = Listed(values, "or")
        if text:
            return msg(
                "Choose {choices}, not “{typed}”.", choices=choices, typed=printable(text[:30])
            )
        return msg("Choose {choices}.", choices=choices)


@define(unsafe_hash=True)
class Action:
    """Something that the player may do now, or is shown that they may not.

    Never changed once made. Not frozen only because that is slower.
    """

    id: str
    label: Message
    argument: str = ""
    """What it is about, such as a table's code or a nickname."""
    closed: Message | None = field(default=None, kw_only=True)
    """Why it cannot be done."""
    question: Message | None = field(default=None, kw_only=True)
    """To ask first. The label is then the answer that goes ahead."""
    fields: tuple[Field, ...] = field(default=(), kw_only=True)
    """To ask for first."""
    typed_fields: tuple[Field, ...] = field(default=(), kw_only=True)
    """Never asked for, but a command or a link may give them."""
    instant: bool = field(default=False, kw_only=True)
    """Its one field is drawn as a control, and each change performs it."""
    style: Style = field(default="normal", kw_only=True)
    group: Group = field(default="main", kw_only=True)
    shown: bool = field(default=True, kw_only=True)
    """False for one that is reached only by a key, a command or a link."""
    icon: str = field(default="", kw_only=True)
    help: Message | None = field(default=None, kw_only=True)

    def unless(self, reason: Message | None) -> "Action":
        """Given a reason, it is not drawn, and whoever asks for it anyway is told why."""
        return evolve(self, closed=reason, shown=False) if reason else self


@frozen
class Request:
    """An action as the player has asked for it. Every field has a checked value."""

    argument: str
    values: Mapping[str, str]
    given: frozenset[str]
    """The fields that did not just take their defaults."""

    def __getitem__(self, name: str) -> str:
        return self.values[name]


@frozen
class ActionType:
    """A kind of action. To add one to every client, add it to the `ACTIONS` of its module."""

    id: str
    """Also its command in the text client, in every language."""
    summary: Message
    topic: Subject
    screens: tuple[ScreenName, ...]
    offer: Callable[[State, ScreenName], Iterable[Action]]
    """Its actions on one of those screens."""
    run: Callable[[State, Request], Awaitable[object] | None]
    versioned: bool = False
    """Whether it is refused when it comes from a page that shows an earlier position."""
    drawn_on: tuple[ScreenName, ...] | None = None
    """If not on all its screens. On the others a key, a command or a link can still reach it."""

    def is_drawn_on(self, screen: ScreenName) -> bool:
        return screen in self.screens and (self.drawn_on is None or screen in self.drawn_on)

    async def perform(self, state: State, request: Request) -> None:
        if isawaitable(running := self.run(state, request)):
            await running


HOMES: tuple[ScreenName, ...] = ("title", "tables", "lobby", "match", "result")
SIGNED_IN: tuple[ScreenName, ...] = ("tables", "lobby", "match", "result")
PAGES: tuple[ScreenName, ...] = ("rankings", "replay", "settings", "guide", "report")


def on_off(name: str, label: Message, on: bool, note: Message | None = None) -> Field:
    options = Option("off", msg("Off")), Option("on", msg("On"))
    return Field(name, label, "on" if on else "off", options, note)
