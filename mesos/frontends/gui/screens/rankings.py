"""Pages from the server: best scores, skill ratings, the player's matches, and who is online."""

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.kit import Choice, Content, ListView, Styled, Widget, theme
from mesos.frontends.gui.kit.widgets.containers import Row
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import Columns, Menu
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.views import pages

_PAGING: dict[int | None, str] = {pygame.K_PAGEUP: "previous", pygame.K_PAGEDOWN: "more"}


def _cells(row: pages.Row) -> list[Content]:
    return [(Styled(cell),) for cell in row.cells]


class RankingsScreen(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit = self.kit
        self._tabs: Choice[str] = Choice(kit, {}, "", shell.perform)
        self._filters, self._paging, self._row_actions = (
            Row(kit, "right"),
            Row(kit),
            Row(kit, "right"),
        )
        self._columns = Columns(kit)
        self._span = self.note()
        self.rows: ListView[pages.Row] = ListView(
            kit,
            self._draw_row,
            row_height=layouts.ROW - 1,
            on_activate=self._act,
            key=lambda row: row.cells,
        )
        self.parts |= {
            "tabs": self._tabs,
            "filters": self._filters,
            "headings": self._columns,
            "rows": self.rows,
            "paging": self._paging,
            "span": self._span,
            "row_actions": self._row_actions,
        }

    def arrange(self) -> layouts.Layout:
        return layouts.rankings()

    def first_focus(self) -> Widget:
        return self._tabs

    def refresh(self) -> None:
        view = self.presenter.screen
        assert isinstance(view, pages.RankingsView)
        actions = self.show_header(view)
        self._tabs.options = {action.id: action.label for action in in_group(actions, "tabs")}
        self._tabs.value = view.tab
        self._filters.widgets = self.actions.of(in_group(actions, "main"))
        self._paging.widgets = self.actions.of(in_group(actions, "paging"), icons=True)
        self._columns.fit(
            [(Styled(each),) for each in view.listing.headings], [*map(_cells, view.rows)]
        )
        self.rows.items, self.rows.empty, self.rows.enabled = view.rows, view.empty, bool(view.rows)
        self._span.content = view.span or ""
        self._row_actions.widgets = self.actions.of(
            self.rows.selected.actions if self.rows.selected else ()
        )

    def handle(self, event: Event) -> bool:
        turn = _PAGING.get(pressed_key(event))
        if turn and not self.presenter.find(turn).closed:
            self.shell.perform(turn)
        return bool(turn) or super().handle(event)

    def _draw_row(self, surface: Surface, row: pages.Row, rect: Rect) -> None:
        style = self.kit.style(17, theme.OCHRE, "Bold") if row.mine else self.kit.style(17)
        self._columns.draw_row(surface, _cells(row), rect, style)

    def _act(self, row: pages.Row) -> None:
        if row.actions:
            self.shell.choose(row.actions[0])
