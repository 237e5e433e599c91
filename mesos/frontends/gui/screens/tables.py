"""The live list of tables, and the other ways into a match."""

from pygame import Rect, Surface

from mesos.frontends.gui.app import App
from mesos.frontends.gui.kit import (
    Button,
    Choice,
    Content,
    Icon,
    Label,
    ListView,
    Panel,
    Span,
    TextField,
    Widget,
    theme,
)
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.forms import TableSettingsScreen
from mesos.frontends.gui.screens.menu import PLAYER_COUNTS, Columns, Menu, ignore
from mesos.presentation.words.events import Entry
from mesos.presentation.words.scores import result_headline
from mesos.presentation.words.tables import table_status
from mesos.protocol.values import Table, TableSettings
from mesos.rules.wording import counted


class TablesScreen(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Tables")
        kit, client = self.kit, self.client
        self.back.label, self.back.icon = "Leave", "leave"
        self._columns = Columns(kit, ("Code", "Seats", "Players", "Status"), (9, 15, 48, 28))
        self.tables: ListView[Table] = ListView(
            kit,
            self._draw_table,
            row_height=46,
            on_activate=self._enter,
            key=lambda table: table.lobby,
            empty="No open tables yet. Ask for a quick match, or create a table.",
        )
        self.code = TextField(kit, placeholder="Table code", limit=16, on_submit=self._join)
        self._players = Choice(kit, PLAYER_COUNTS, 2, ignore)
        self._enter_button = Button(kit, "Join", lambda: self._enter(self.tables.selected))
        self._rematch = Button(kit, "Rematch", lambda: app.hold(client.rematch()), icon="again")
        self._count = self.note()
        self._last = Label(kit)
        self._invitation = Label(kit, size=18, colour=theme.INK)
        self.parts |= {
            "headings": self._columns,
            "tables": self.tables,
            "count": self._count,
            "enter": self._enter_button,
            "quick_heading": self.section((Icon("fast"), " Quick match")),
            "quick_note": self.note("Sit down with whoever else asks. It starts when full."),
            "players_label": Label(kit, "Players"),
            "players": self._players,
            "quick": Button(kit, "Find a match", self._quick_match, kind="primary", icon="play"),
            "own_heading": self.section((Icon("crown"), " Your own table")),
            "own_note": self.note(
                "Public or private, with or without a clock. Invite friends, and add bots."
            ),
            "create": Button(kit, "Create a table", self._create, icon="plus"),
            "code_heading": self.section((Icon("lock"), " Have a code?")),
            "code_note": self.note("Private tables are joined by their code."),
            "code": self.code,
            "join_code": Button(kit, "Go", lambda: self._join(self.code.value), icon="arrow"),
            "last": self._last,
            "results": Button(kit, "Results", app.show_results, icon="ranking"),
            "rematch": self._rematch,
            "invitation_panel": Panel(kit, "hide"),
            "invitation": self._invitation,
            "invite": Button(kit, "Copy", lambda: self.copy(client.invitation[0]), icon="copy"),
        }

    def arrange(self) -> layouts.Layout:
        return layouts.tables(bool(self.client.invitation), bool(self.model.result))

    def first_focus(self) -> Widget:
        return self.parts["quick"]

    def leave(self) -> None:
        self.app.to_title()

    def logged(self, entry: Entry) -> None:
        if entry.kind == "notice" and self.model.place == "tables":
            self.app.toast(entry.text)

    def refresh(self) -> None:
        model, invitation = self.model, self.client.invitation
        server = "this computer" if invitation else self.client.preferences.current.server
        self.subheading.content = f"{model.nickname} on {server}"
        self.tables.items = tables = model.tables
        self.tables.enabled = bool(tables)
        playing = sum(table.playing for table in tables)
        unlisted = model.table_count - len(tables)
        self._count.content = f"{counted(len(tables) - playing, 'table')} waiting, {playing} " + (
            f"playing, and {unlisted:,} more" if unlisted > 0 else "playing"
        )
        table = self.tables.selected
        self._enter_button.enabled = table is not None
        self._enter_button.label = "Watch" if table and table.playing else "Join"
        self._enter_button.icon = "eye" if table and table.playing else "arrow"
        if invitation:
            where, *notes = invitation
            self._invitation.content = (Span(where, weight="Bold"), "\n", " ".join(notes))
        if model.result:
            offer, match = model.rematch, model.match
            headline = f"Last match: {result_headline(model.result)}"
            self._last.content = f"{offer.nickname} offers a rematch." if offer else headline
            self._rematch.kind = "primary" if offer else "normal"
            self._rematch.enabled = match is None or match.seat is not None
            self.parts["results"].enabled = bool(match and match.result)

    def _draw_table(self, surface: Surface, table: Table, rect: Rect) -> None:
        taken = len(table.members)
        seats = [
            Icon("character", theme.CHALK if n < taken else theme.EDGE)
            for n in range(table.players)
        ]
        status: Content = (
            Icon("eye" if table.playing else "fast" if table.quick else "clock"),
            f" {table_status(table).capitalize()}",
        )
        code = (Span(table.lobby, theme.OCHRE, "Bold"),)
        self._columns.draw_row(
            surface, (code, tuple(seats), ", ".join(table.members), status), rect
        )

    def _enter(self, table: Table | None) -> None:
        if table and table.playing and table.match is not None:
            self.app.attempt(self.client.watch(table.match))
        elif table:
            self._join(table.lobby)

    def _join(self, code: str) -> None:
        if code.strip():
            self.app.attempt(self.client.join(code))
        else:
            self.group.focus(self.code)
            self.app.toast("Type the code that the table's host gave you.")

    def _quick_match(self) -> None:
        self.app.attempt(self.client.quick_match(self._players.value))

    def _create(self) -> None:
        terms = TableSettings(players=4)
        self.app.push(
            TableSettingsScreen(self.app, "New table", "Create", terms, self.client.create)
        )
