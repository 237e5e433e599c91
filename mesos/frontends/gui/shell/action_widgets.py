"""A control for any action, whatever it is."""

from collections.abc import Iterable
from functools import partial

from mesos.frontends.gui.keys import ACTION_KEYS, with_key
from mesos.frontends.gui.kit import Button, Choice, Content, Label, Widget
from mesos.frontends.gui.shell.forms import options_of
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.actions.model import Action, Group

_Key = tuple[str, str]


class ActionWidgets:
    """Keeps each action's widgets from frame to frame, so that they keep the focus."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._actions: dict[_Key, Action] = {}
        self._buttons: dict[_Key, Button] = {}
        self._controls: dict[_Key, tuple[Label, Choice[str]]] = {}

    def of(
        self, actions: Iterable[Action], *, quiet: bool = False, icons: bool = False
    ) -> list[Widget]:
        widgets: list[Widget] = []
        for action in actions:
            if action.instant:
                widgets += self._control(action)
            else:
                widgets.append(self.button(action, quiet=quiet, icon_only=icons))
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
        key = ACTION_KEYS.get(action.id)
        return with_key(words or action.label, key) if key else words

    def _clicked(self, key: _Key) -> None:
        self._shell.choose(self._actions[key])

    def _control(self, action: Action) -> tuple[Label, Choice[str]]:
        """For an action that each change of its one field performs."""
        kit, key, field = self._shell.kit, (action.id, action.argument), action.fields[0]

        def change(value: str) -> None:
            self._shell.perform(*key, {field.name: value})

        if key not in self._controls:
            self._controls[key] = Label(kit, action.label), Choice(kit, {}, "", change)
        label, choice = self._controls[key]
        choice.options, choice.value = options_of(field), field.value
        choice.enabled, choice.tip = not action.closed, self._tip(action, False)
        return label, choice


def in_group(actions: Iterable[Action], *groups: Group) -> list[Action]:
    return [action for action in actions if action.group in groups]
