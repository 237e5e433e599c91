"""The player's settings. Each takes effect as it is changed."""

from functools import partial

from mesos.frontends.gui.kit import Widget
from mesos.frontends.gui.kit.widgets.containers import Grid, Row
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.forms import FieldRow
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.message import msg

_AUDIBLE = ("sound", "volume")


class SettingsScreen(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.subheading.content = msg("Changes take effect at once, and are kept.")
        self._rows: dict[str, FieldRow] = {}
        self._list, self._others = Grid(self.kit, tallest=58, most_rows=12), Row(self.kit, "centre")
        self.parts |= {"rows": self._list, "others": self._others}

    def arrange(self) -> layouts.Layout:
        return layouts.settings(buttons=bool(self._others.widgets))

    def first_focus(self) -> Widget:
        return next(iter(self._rows.values())).control

    def refresh(self) -> None:
        actions = self.show_header(self.presenter.screen)
        settings = {action.id: action.fields[0] for action in actions if action.instant}
        for id, field in settings.items():
            if id not in self._rows:
                self._rows[id] = FieldRow(self.kit, field, partial(self._change, id))
            self._rows[id].show(field)
        self._list.widgets = [self._rows[id] for id in settings]
        self._others.widgets = self.actions.of(action for action in actions if not action.instant)

    def _change(self, id: str, value: str) -> None:
        self.shell.perform(id, value)
        if id in _AUDIBLE:
            self.kit.sounds.play("take")
