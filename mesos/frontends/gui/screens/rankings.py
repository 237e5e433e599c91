"""Pages from the server: best scores, skill ratings, the player's matches, and who is online."""

from pygame import Event

from mesos.frontends.gui.keys import action_for
from mesos.frontends.gui.kit import (
    Choice,
    Label,
    TableView,
    Widget,
    theme,
)
from mesos.frontends.gui.kit.widgets.containers import Row
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.views.pages import RankingsView


class RankingsScreen(Menu):
    most_spare = layouts.MOST_SPARE

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit = self.kit
        self._tabs: Choice[str] = Choice(kit, {}, "", shell.perform)
        self._filters, self._paging = Row(kit, "right"), Row(kit)
        self._row_actions = Row(kit, "right")
        self._span = Label(kit, "", 15, theme.DUST)
        self.rows = TableView(kit, self._act)
        self.parts |= {
            "tabs": self._tabs,
            "filters": self._filters,
            "rows": self.rows,
            "paging": self._paging,
            "span": self._span,
            "row_actions": self._row_actions,
        }

    def arrange(self) -> layouts.Layout:
        return layouts.rankings(self.spare)

    def first_focus(self) -> Widget:
        return self._tabs

    @property
    def view(self) -> RankingsView:
        view = self.presenter.screen
        assert isinstance(view, RankingsView)
        return view

    def refresh(self) -> None:
        view, table = self.view, self.rows
        actions = self.show_header(view)
        self._tabs.options = {action.id: action.label for action in in_group(actions, "tabs")}
        self._tabs.value = view.tab
        self._filters.widgets = self.actions.of(in_group(actions, "main"))
        self._paging.widgets = self.actions.of(in_group(actions, "paging"), icons=True)
        table.show(view.listing)
        table.marked = [number for number, row in enumerate(view.rows) if row.mine]
        table.empty, self._span.content = view.empty, view.span
        chosen = () if table.selected is None else view.rows[table.selected].actions
        self._row_actions.widgets = self.actions.of(chosen)

    def handle(self, event: Event) -> bool:
        turn = action_for(pressed_key(event), in_group(self.view.actions, "paging"))
        if turn and not turn.closed:
            self.shell.choose(turn)
        return turn is not None or super().handle(event)

    def _act(self, number: int) -> None:
        if actions := self.view.rows[number].actions:
            self.shell.choose(actions[0])
