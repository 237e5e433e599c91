"""The player's seats, the public tables, and the other ways into a match."""

from pygame import Rect, Surface

from mesos.frontends.gui.kit import Button, Content, Icon, Kit, Label, ListView, Widget, theme
from mesos.frontends.gui.kit.geometry import side_by_side
from mesos.frontends.gui.kit.widgets.containers import Container, Grid
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.invitation import InvitationCard
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.message import msg
from mesos.presentation.views.tables import SeatRow, TableRow, TablesView

_ROW_HEIGHT = 54
_MOST_SEAT_ROWS = 4


class Explained(Container):
    """A button, with what it does in small print under it if there is room."""

    def __init__(self, kit: Kit, button: Widget) -> None:
        super().__init__(kit)
        self.button, self.note = button, Label(kit, "", 14, theme.DUST, align="centre", top=True)
        self.widgets = [button, self.note]

    def arrange(self) -> None:
        px, rect = self.kit.px, self.rect
        self.button.rect = rect.move_to(height=min(rect.height, px(46)))
        self.note.rect = rect.clip(rect.move(0, px(49)))
        self.note.visible = self.note.rect.height >= px(34)


class TablesScreen(Menu):
    most_spare = layouts.MOST_SPARE

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit = self.kit
        self.seats = self._list()
        self.tables = self._list()
        self._summary = Label(kit, "", 15, theme.DUST, align="right")
        self._last = Label(kit, colour=theme.OCHRE, align="centre")
        self._ways = Grid(kit, tallest=100, most_rows=10)
        self._explained: dict[Widget, Explained] = {}
        self.invitation, self._inviting = InvitationCard(shell), False
        self.parts |= {
            "seats_heading": self.section(msg("Your seats")),
            "seats": self.seats,
            "tables_heading": self.section(msg("Public tables")),
            "summary": self._summary,
            "tables": self.tables,
            "last": self._last,
            "ways": self._ways,
            "invitation": self.invitation,
        }

    def arrange(self) -> layouts.Layout:
        rows = min(len(self.seats.items), _MOST_SEAT_ROWS - self._inviting)
        return layouts.tables(
            rows * _ROW_HEIGHT, self._inviting, bool(self._last.content), self.spare
        )

    def first_focus(self) -> Widget | None:
        if self.seats.items:
            self.seats.selected = self.seats.items[0]
            return self.seats
        return super().first_focus()

    def refresh(self) -> None:
        view = self.presenter.home
        assert isinstance(view, TablesView)
        actions = in_group(self.show_header(view), "main")
        signed_in = msg("Signed in as {nickname}", nickname=view.nickname)
        self.subheading.content = view.status or signed_in
        self.seats.items, self.tables.items = view.seats, view.tables
        self.tables.empty, self.tables.enabled = view.empty, bool(view.tables)
        self._summary.content, self._last.content = view.summary, view.last
        ways = []
        for action in actions:
            button = self.actions.button(action)
            way = self._explained.setdefault(button, Explained(self.kit, button))
            way.note.content = action.help
            button.tip = action.closed if way.note.visible else button.tip
            ways.append(way)
        self._ways.widgets = ways
        self._inviting = view.invitation is not None
        if view.invitation:
            self.invitation.show(view.invitation)

    def _list(self) -> ListView[SeatRow | TableRow]:
        return ListView(
            self.kit,
            self._draw_row,
            row_height=_ROW_HEIGHT,
            on_activate=self._enter,
            key=lambda row: row.code,
            one_click=True,
        )

    def _enter(self, row: SeatRow | TableRow) -> None:
        if row.action:
            self.shell.choose(row.action)

    def _draw_row(self, surface: Surface, row: SeatRow | TableRow, rect: Rect) -> None:
        kit = self.kit
        code, words, end = side_by_side(rect, (11, 72, 17), kit.px(10))
        first: Content
        if isinstance(row, SeatRow):
            first, second = row.title, row.detail
        else:
            taken = len(row.members)
            seats = [
                Icon("character", theme.CHALK if n < taken else theme.EDGE)
                for n in range(row.players)
            ]
            first, second = (*seats, "  ", ", ".join(row.members)), row.status
        waiting = isinstance(row, SeatRow) and row.your_turn
        upper = Rect(words.x, words.y + kit.px(4), words.width, kit.px(26))
        kit.text.draw(surface, row.code, kit.style(17, theme.OCHRE, "Bold"), code)
        kit.text.draw(surface, first, kit.style(17, weight="Semibold"), upper)
        small = kit.style(14, theme.OCHRE if waiting else theme.DUST)
        kit.text.draw(surface, second, small, upper.move(0, kit.px(21)))
        if action := row.action:
            # Only a picture of a button: the whole row takes the click.
            button = Button(kit, action.label, lambda: None, kind=action.style, icon=action.icon)
            button.rect, button.enabled = end.inflate(0, kit.px(36) - end.height), not action.closed
            button.draw(surface)
