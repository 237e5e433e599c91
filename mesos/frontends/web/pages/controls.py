"""Actions as buttons and forms. Any action can be drawn; a few have an icon or a key besides."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from mesos.frontends.web.pages import labels
from mesos.frontends.web.pages.address import Address
from mesos.frontends.web.pages.templates import environment
from mesos.frontends.web.pages.writer import Writer
from mesos.presentation.actions.model import Action
from mesos.presentation.presenter import Presenter
from mesos.protocol.errors import Refusal

_ICONS = {"confirm": "check", "undo": "undo", "cancel": "close", "hint": "hint"}
_KEYS = {
    "confirm": "enter",
    "follow": "enter",
    "undo": "u backspace",
    "pass": "p",
    "hint": "h",
    "back": "escape",
    "step": "arrowright",
    "step-back": "arrowleft",
}


class Controls:
    """The actions of one screen, for its template."""

    def __init__(
        self, writer: Writer, presenter: Presenter, actions: Sequence[Action], address: Address
    ) -> None:
        self._macros = _macros(writer)
        self._presenter = presenter
        self._actions = actions
        self._address = address

    @staticmethod
    def asked(presenter: Presenter, key: str) -> Action | None:
        """The action that a key names, if it is open and has something to ask."""
        try:
            action = presenter.find(*key.split(":", 1))
        except Refusal:
            return None
        return action if (action.question or action.fields) and not action.closed else None

    @property
    def question(self) -> Action | None:
        return self.asked(self._presenter, self._address.ask)

    def group(self, name: str, *but: str) -> list[Action]:
        return [each for each in self._actions if each.group == name and each.id not in but]

    def get(self, id: str) -> Action | None:
        return next((action for action in self._actions if action.id == id), None)

    def on_topic(self, topic: str) -> list[Action]:
        """The main actions that are about one subject, such as making moves."""
        ids = {kind.id for kind in self._presenter.action_types if kind.topic == topic}
        return [action for action in self.group("main") if action.id in ids]

    def off_topic(self, topic: str) -> list[Action]:
        return self.group("main", "back", *(action.id for action in self.on_topic(topic)))

    def button(self, action: Action, classes: str = "", explained: bool = False) -> Markup:
        """With `explained`, a closed one shows why. One that has to ask first opens a sheet."""
        key = f"{action.id}:{action.argument}"
        if action.instant:
            return Markup(self._macros.instant(action))
        asks = (action.question or action.fields) and not action.closed
        return Markup(
            self._macros.button(
                action,
                href=self._address.opening("ask", ask=key) if asks else None,
                icon=_ICONS.get(action.id, action.icon),
                keys=_KEYS.get(action.id),
                classes=classes,
                explained=explained,
            )
        )

    def form(self, action: Action) -> Markup:
        return Markup(self._macros.form(action, self._address))

    def chat_box(self) -> Markup:
        say = self.get("say")
        return Markup(self._macros.chat_box(say, self._address) if say else "")


@lru_cache(16)
def _macros(writer: Writer) -> Any:
    return environment().get_template("controls.html").make_module({"w": writer, "say": labels})
