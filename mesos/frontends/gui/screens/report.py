"""A page of text, tables and charts, such as the player's record or a link for another device."""

from mesos.frontends.gui.kit import Label, TableView, on_lines
from mesos.frontends.gui.kit.widgets.chart import ChartView
from mesos.frontends.gui.kit.widgets.containers import Row
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.invitation import InvitationCard
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.views.report import ReportView


class ReportScreen(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit, view = self.kit, self.presenter.screen
        assert isinstance(view, ReportView)
        self.tables = [TableView(kit, row_height=34) for _ in view.listings]
        if view.choices:
            self.tables[0] = TableView(kit, lambda row: shell.choose(view.choices[row]))
            self.tables[0].one_click = True
        for table, listing in zip(self.tables, view.listings, strict=True):
            table.show(listing)
            table.titled = True
        self.figures = [*self.tables, *(ChartView(kit, chart) for chart in view.charts)]
        self.invitation, self._inviting = InvitationCard(shell), view.invitation is not None
        if view.invitation:
            self.invitation.show(view.invitation, view.title)
        self.most_spare = layouts.MOST_SPARE if self.figures else 0
        self._buttons = Row(kit, "right")
        self.parts |= {
            "lines": Label(kit, on_lines(*view.lines, between=" "), 20, align="centre"),
            "invitation": self.invitation,
            "tools": self._buttons,
            **{f"figure{number}": figure for number, figure in enumerate(self.figures)},
        }

    def arrange(self) -> layouts.Layout:
        return layouts.report(len(self.figures), self._inviting, self.spare)

    def refresh(self) -> None:
        self._buttons.widgets = self.actions.of(self.show_header(self.presenter.screen))
