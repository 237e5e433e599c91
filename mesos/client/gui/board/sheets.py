"""The sheets laid over the board: the score, each player's ledger, what is to come, the log."""

from typing import TYPE_CHECKING, Literal

import pygame
from pygame import Event, Rect, Surface

from mesos.client.gui.board.charts import draw_graph, draw_score_sheet
from mesos.client.gui.board.layout import Canvas, side_by_side, split_top
from mesos.client.gui.board.lettering import Parts, log_line, player
from mesos.client.gui.kit import Button, Choice, Content, Icon, ListView, Span, TextPanel, theme
from mesos.client.gui.kit.widget import Widget, pressed_key
from mesos.client.gui.screen import Screen
from mesos.client.interfaces import Topic
from mesos.client.words.foresight import to_come_lines
from mesos.client.words.scores import ledger_listing, scores_by_round, sheet_listing
from mesos.rules.cards import CHARACTER_TYPES, ERAS
from mesos.rules.wording import ERA_NUMERALS

if TYPE_CHECKING:
    from mesos.client.gui.app import App
    from mesos.client.gui.board.view import BoardView

Tab = Literal["score", "ledger", "coming", "log"]

TAB_KEYS: dict[int, Tab] = {pygame.K_s: "score", pygame.K_l: "ledger", pygame.K_n: "coming"}
_TABS: dict[Tab, Content] = {
    "score": "Score sheet",
    "ledger": "Ledger",
    "coming": "Still to come",
    "log": "Whole log",
}
_LEDGER_COLUMNS = (1, 5, 2, 2)


class SheetsScreen(Screen):
    def __init__(self, app: "App", board: "BoardView", tab: Tab) -> None:
        super().__init__(app)
        kit, self._board = self.kit, board
        position = board.playback.latest.position
        seats = {seat: player(position.nicknames, seat) for seat in position.seats}
        eras = {era: f"Era {ERA_NUMERALS[era]}" for era in ERAS[position.era - 1 :]}
        self.tabs: Choice[Tab] = Choice(kit, _TABS, tab, self._fill)
        self._seat = Choice(kit, seats, board.scene.shown, self._fill)
        self._era = Choice(kit, eras, position.era, self._fill)
        self.ledger: ListView[tuple[str, ...]] = ListView(kit, self._draw_line, row_height=28)
        self.coming = TextPanel(kit, size=17)
        self.log = TextPanel(kit, size=16, follow=True)
        self._close = Button(kit, "Close (Esc)", app.back)
        self._headings: tuple[str, ...] = ()
        self._fill()
        self.group.focus(self.tabs)

    def layout(self) -> None:
        canvas, px = Canvas(self.kit.window.size), self.kit.px
        self._panel = canvas.box(canvas.width / 2 - 570, 50, 1140, canvas.height - 80)
        top, self._body = split_top(canvas.inset(self._panel, 20, 16), px(38), px(14))
        self.tabs.rect, _, self._close.rect = side_by_side(top, (5, 2, 1), 0)
        self.log.rect = self._body
        self._seat.rect, rest = split_top(self._body, px(34), px(10))
        self._era.rect = side_by_side(self._seat.rect, (1, 2), 0)[0]
        self.coming.rect = rest
        self._heading, self.ledger.rect = split_top(rest, px(26))
        self._board.layout()
        self._board.refresh()

    def changed(self, topic: Topic) -> None:
        if topic == "match":
            self._fill()

    def handle(self, event: Event) -> bool:
        tab = TAB_KEYS.get(pressed_key(event) or 0)
        outside = event.type == pygame.MOUSEBUTTONDOWN and not self._panel.collidepoint(event.pos)
        if tab == self.tabs.value or (outside and event.button == pygame.BUTTON_LEFT):
            self.app.back()
        elif tab:
            self.tabs.value = tab
            self._fill()
        else:
            return super().handle(event)
        return True

    def draw(self, surface: Surface) -> None:
        kit, board = self.kit, self._board
        surface.blit(board.resting())
        surface.fill("#666666", special_flags=pygame.BLEND_RGB_MULT)
        kit.shadow(surface, self._panel, 16)
        kit.panel(surface, self._panel, "solid")
        position = board.playback.latest.position
        if self.tabs.value == "score":
            left, right = side_by_side(self._body, (6, 5), kit.px(24))
            sheet, (title, left) = sheet_listing(position), split_top(left, kit.px(22))
            kit.text.draw(surface, sheet.title, kit.style(15, theme.OCHRE, "Bold"), title)
            draw_score_sheet(kit, surface, sheet, left)
            draw_graph(kit, surface, scores_by_round(board.history, len(position.seats)), right)
        elif self.tabs.value == "ledger":
            px, row = kit.px, self._heading
            heading = Rect(row.x + px(10), row.y, row.width - px(32), row.height)
            self._draw_line(surface, self._headings, heading, theme.OCHRE)
        self.group.draw(surface)

    def _fill(self, _: object = None) -> None:
        board, seat = self._board, self._seat.value
        position = board.playback.latest.position
        widgets: list[Widget] = []
        match self.tabs.value:
            case "ledger":
                listing = ledger_listing(board.history, seat, position.nicknames[seat])
                self._headings, self.ledger.items = listing.headings, listing.rows[::-1]
                widgets = [self._seat, self.ledger]
            case "coming":
                first, *lines = to_come_lines(position, self._era.value)
                spaced = (part for line in lines for part in ("", _with_icon(line)))
                self.coming.paragraphs = [(Span(first, theme.OCHRE, "Bold"),), *spaced]
                widgets = [self._era, self.coming]
            case "log":
                self.log.paragraphs = [log_line(e, position.nicknames) for e in board.entries]
                widgets = [self.log]
        self.group.widgets = [self.tabs, *widgets, self._close]

    def _draw_line(
        self, surface: Surface, line: tuple[str, ...], rect: Rect, colour: str = theme.CHALK
    ) -> None:
        for text, cell in zip(line, side_by_side(rect, _LEDGER_COLUMNS, 0), strict=True):
            ink = {"+": theme.GOOD, "−": theme.BAD}.get(text[:1], colour)
            self.kit.text.draw(surface, text, self.kit.style(16, ink), cell)


def _with_icon(line: str) -> Parts:
    subject = line.partition(":")[0]
    icon = next((kind for kind in (*CHARACTER_TYPES, "building") if kind in subject), "warning")
    return Icon(icon), "  ", Span(subject, weight="Bold"), line.removeprefix(subject)
