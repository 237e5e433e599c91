"""The sheets laid over the board: the score, each player's ledger, what is to come, the log."""

from collections.abc import Callable
from typing import Literal

import pygame
from attrs import evolve
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.paint.lettering import log_line
from mesos.frontends.gui.board.paint.table import draw_tag
from mesos.frontends.gui.board.panels.score_sheet import ScoreSheet
from mesos.frontends.gui.keys import ESCAPE, FUNCTION_KEYS, with_key
from mesos.frontends.gui.kit import (
    Button,
    Choice,
    Kit,
    Label,
    Modal,
    Styled,
    TableView,
    TextPanel,
    Widget,
    blit_centred,
    on_lines,
    theme,
    totem_icon,
)
from mesos.frontends.gui.kit.geometry import Canvas, card_grid, side_by_side, split_top
from mesos.frontends.gui.kit.widgets.chart import ChartView
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.unseen import Unseen, unseen
from mesos.presentation.message import Message, msg
from mesos.presentation.views.board import Board
from mesos.rules.cards import ERAS
from mesos.rules.foresight import Outcome, still_to_come
from mesos.rules.names import ERA_NUMERALS

Tab = Literal["score", "ledger", "coming", "log"]

TAB_KEYS: dict[int, Tab] = {pygame.K_s: "score", pygame.K_l: "ledger", pygame.K_n: "coming"}
_TABS: dict[Tab, Message] = {
    "score": msg("Score sheet"),
    "ledger": msg("Ledger"),
    "coming": msg("Still to come"),
    "log": msg("Whole log"),
}


class UnseenCard(Widget):
    def __init__(self, kit: Kit, board: Board, unseen: Unseen) -> None:
        self.card, self.tag, preview = unseen.card, unseen.tag, board.preview(unseen.card)
        lines = preview.lines if isinstance(self.tag, Outcome) else ()
        tip = on_lines(Styled(preview.title, weight="Black"), preview.text, *lines)
        super().__init__(kit, tip=tip)

    def draw(self, surface: Surface) -> None:
        kit, rect = self.kit, self.rect
        surface.blit(kit.cards.face(self.card, rect.size), rect)
        if isinstance(self.tag, Outcome):
            tag = Rect(rect.x, rect.y + rect.height * 2 // 5, rect.width, kit.px(22))
            draw_tag(kit, surface, self.tag, tag, imminent=True)
        elif self.tag:
            words = kit.text.line(self.tag, kit.style(15, theme.CHALK, "Black"))
            tag = words.get_rect().inflate(kit.px(12), kit.px(2))
            tag.topleft = (rect.x - kit.px(4), rect.y + rect.height // 5)
            kit.plate(surface, tag, theme.SLAB, theme.OCHRE, radius=10)
            blit_centred(surface, words, tag)


class Sheets(Modal):
    """They follow the `board` as it changes, and open on the figures of `seat`."""

    def __init__(self, shell: Shell, board: Callable[[], Board], tab: Tab, seat: int) -> None:
        super().__init__(shell.kit, _TABS[tab], shell.close_dialog)
        kit, position, self._board = self.kit, board().position, board
        seats = {seat: (totem_icon(seat), name) for seat, name in enumerate(position.nicknames)}
        eras = {era: msg("Era {era}", era=ERA_NUMERALS[era]) for era in ERAS[position.era - 1 :]}
        undrawn = (era for era in eras if still_to_come(position, era).cards)
        self.tabs: Choice[Tab] = Choice(kit, _TABS, tab)
        self._seat = Choice(kit, seats, seat)
        self._era = Choice(kit, eras, next(undrawn, position.era))
        self.ledger, self.log = TableView(kit, row_height=28), TextPanel(kit, 16)
        self.coming: list[UnseenCard] = []
        self._close = Button(kit, with_key(msg("Close"), ESCAPE), self.on_cancel)
        self._shown: object = None
        self.lay_out()
        self.focus(self.tabs)

    def lay_out(self) -> None:
        kit, px, board, tab = self.kit, self.kit.px, self._board(), self.tabs.value
        shown = board.position, tab, self._seat.value, self._era.value, kit.window
        if shown == self._shown:
            return
        self._shown, self.title = shown, _TABS[tab]
        canvas = Canvas(kit.window.size, kit.scale)
        self.rect = canvas.box(canvas.width / 2 - 570, 52, 1140, canvas.height - 70)
        top, body = split_top(canvas.inset(self.rect, 20, 16), px(38), px(14))
        self.tabs.rect, _, self._close.rect = side_by_side(top, (10, 3, 2), 0)
        self.widgets = [self.tabs, *self._fill(tab, board, body), self._close]

    def handle(self, event: Event) -> bool:
        """A sheet's own key closes it, and so does a click outside or the key of a page."""
        if pressed_key(event) in FUNCTION_KEYS:
            self.on_cancel()
            return False
        tab = TAB_KEYS.get(pressed_key(event) or 0)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if tab == self.tabs.value or (clicked and not self.rect.collidepoint(event.pos)):
            self.on_cancel()
        elif tab:
            self.tabs.value = tab
        return super().handle(event)

    def _fill(self, tab: Tab, board: Board, body: Rect) -> list[Widget]:
        kit, px = self.kit, self.kit.px
        self._seat.rect, rest = split_top(body, px(40), px(10))
        match tab:
            case "score":
                title = Label(kit, board.sheet.title, 15, theme.OCHRE, "Bold")
                sheet, graph = ScoreSheet(kit, board.sheet), ChartView(kit, board.scores)
                left, graph.rect = side_by_side(body, (6, 5), px(24))
                title.rect, sheet.rect = split_top(left, px(22))
                return [title, sheet, graph]
            case "ledger":
                listing, self.ledger.rect = board.ledger(self._seat.value), rest
                self.ledger.show(evolve(listing, rows=listing.rows[::-1]))
                return [self._seat, self.ledger]
            case "coming":
                lines, cards = unseen(board, self._era.value, self._seat.value)
                summary, eras = Label(kit, on_lines(*lines, between=" ")), len(self._era.options)
                self._era.rect, summary.rect = side_by_side(
                    self._seat.rect, (eras, 9 - eras), px(16)
                )
                self.coming = [UnseenCard(kit, board, each) for each in cards]
                for card, place in zip(
                    self.coming, card_grid(rest, len(cards), px(10), px(130)), strict=True
                ):
                    card.rect = place
                return [self._era, summary, *self.coming]
            case "log":
                self.log.rect, self.log.paragraphs = body, [log_line(entry) for entry in board.log]
                return [self.log]
