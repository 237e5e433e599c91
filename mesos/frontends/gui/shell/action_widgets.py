"""A control for any action, whatever it is."""

from collections.abc import Iterable, Mapping
from functools import partial

from mesos.frontends.gui.kit import Button, Choice, Content, Label, Toggle, Widget, on_lines
from mesos.frontends.gui.shell.forms import options_of
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.actions.model import Action
from mesos.presentation.message import Message, msg

_Key = tuple[str, str]


def with_key(words: Message, key: Message | str) -> Message:
    return msg("{words} ({key})", words=words, key=key)


class ActionWidgets:
    """Keeps each action's widgets from frame to frame, so that they keep the focus.

    `keys` names the key, if any, for an action's id.
    """

    def __init__(self, shell: Shell, keys: Mapping[str, Message | str] | None = None) -> None:
        self._shell, self._keys = shell, keys or {}
        self._actions: dict[_Key, Action] = {}
        self._buttons: dict[_Key, Button] = {}
        self._controls: dict[_Key, list[Widget]] = {}

    def of(
        self, actions: Iterable[Action], *, quiet: bool = False, icons: bool = False
    ) -> list[Widget]:
        widgets: list[Widget] = []
        for action in actions:
            widgets += (
                self._control(action)
                if action.instant
                else [self.button(action, quiet=quiet, icon_only=icons)]
            )
        return widgets

    def button(self, action: Action, *, quiet: bool = False, icon_only: bool = False) -> Button:
        key = action.id, action.argument
        self._actions[key] = action
        if key not in self._buttons:
            self._buttons[key] = Button(self._shell.kit, "", partial(self._clicked, key))
        button, icon_only = self._buttons[key], icon_only and bool(action.icon)
        button.label, button.icon = "" if icon_only else action.label, action.icon or None
        button.kind = "quiet" if quiet and action.style == "normal" else action.style
        button.enabled, button.tip = not action.closed, self._tip(action, icon_only)
        return button

    def _tip(self, action: Action, icon_only: bool) -> Content:
        if action.closed and not icon_only:
            return action.closed
        words = action.label if icon_only else action.help
        if key := self._keys.get(action.id):
            return with_key(words or action.label, key)
        return on_lines(words or "")

    def _clicked(self, key: _Key) -> None:
        self._shell.choose(self._actions[key])

    def _control(self, action: Action) -> list[Widget]:
        """A switch for a field that is on or off, and otherwise a label and a choice."""
        kit, key, field = self._shell.kit, (action.id, action.argument), action.fields[0]

        def change(value: str) -> None:
            self._shell.perform(*key, {field.name: value})

        if key not in self._controls and [o.value for o in field.options] == ["off", "on"]:
            self._controls[key] = [
                Toggle(kit, action.label, False, lambda on: change("on" if on else "off"))
            ]
        elif key not in self._controls:
            self._controls[key] = [
                Label(kit, action.label),
                Choice(kit, options_of(field), field.value, change),
            ]
        control = self._controls[key][-1]
        if isinstance(control, Toggle):
            control.value = field.value == "on"
        elif isinstance(control, Choice):
            control.options, control.value = options_of(field), field.value
        control.enabled, control.tip = not action.closed, self._tip(action, False)
        return self._controls[key]


def in_group(actions: Iterable[Action], *groups: str) -> list[Action]:
    return [action for action in actions if action.group in groups]
