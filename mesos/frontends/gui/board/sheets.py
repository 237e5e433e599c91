"""The sheets laid over the board: the score, each player's ledger, what is to come, the log."""

from typing import TYPE_CHECKING, Literal

import pygame
from pygame import Event, Rect, Surface

from mesos.client.interfaces import Topic
from mesos.frontends.gui.board.layout import Canvas, card_grid, side_by_side, split_top
from mesos.frontends.gui.board.paint.charts import draw_graph, draw_score_sheet
from mesos.frontends.gui.board.paint.rich_text import log_line
from mesos.frontends.gui.kit import (
    Button,
    Choice,
    Content,
    Kit,
    ListView,
    Span,
    TextPanel,
    blit_centred,
    theme,
    totem_icon,
)
from mesos.frontends.gui.kit.widgets.widget import Widget, pressed_key
from mesos.frontends.gui.screen import Screen
from mesos.presentation.words.cards import card_label
from mesos.presentation.words.foresight import to_come_lines
from mesos.presentation.words.scores import ledger_listing, scores_by_round, sheet_listing
from mesos.rules import EVENTS, Position
from mesos.rules.cards import ERAS
from mesos.rules.foresight import still_to_come
from mesos.rules.wording import ERA_NUMERALS, card_text

if TYPE_CHECKING:
    from mesos.frontends.gui.app import App
    from mesos.frontends.gui.board.view import BoardView

Tab = Literal["score", "ledger", "coming", "log"]

TAB_KEYS: dict[int, Tab] = {pygame.K_s: "score", pygame.K_l: "ledger", pygame.K_n: "coming"}
_TABS: dict[Tab, Content] = {
    "score": "Score sheet",
    "ledger": "Ledger",
    "coming": "Still to come",
    "log": "Whole log",
}
_LEDGER_COLUMNS = (1, 5, 2, 2)


class Unseen(Widget):
    """A card that is still to come, tagged with how many there are like it."""

    def __init__(self, kit: Kit, card: str, tag: str) -> None:
        super().__init__(kit, tip=(Span(card_label(card), weight="Black"), "\n", card_text(card)))
        self.card, self.tag = card, tag

    def draw(self, surface: Surface) -> None:
        kit, rect = self.kit, self.rect
        surface.blit(kit.cards.face(self.card, rect.size), rect)
        if self.tag != "×1":
            words = kit.text.line(self.tag, kit.style(15, theme.CHALK, "Black"))
            tag = words.get_rect().inflate(kit.px(12), kit.px(2))
            tag.topleft = (rect.x - kit.px(4), rect.y + rect.height // 5)
            kit.plate(surface, tag, theme.SLAB, theme.OCHRE, radius=10)
            blit_centred(surface, words, tag)


class SheetsScreen(Screen):
    def __init__(self, app: "App", board: "BoardView", tab: Tab) -> None:
        super().__init__(app)
        kit, self._board = self.kit, board
        position = board.playback.latest.position
        seats = {seat: (totem_icon(seat), name) for seat, name in enumerate(position.nicknames)}
        eras = {era: f"Era {ERA_NUMERALS[era]}" for era in ERAS[position.era - 1 :]}
        self.tabs: Choice[Tab] = Choice(kit, _TABS, tab, self._fill)
        self._seat = Choice(kit, seats, board.scene.shown, self._fill)
        self._era = Choice(kit, eras, position.era, self._fill)
        self.ledger: ListView[tuple[str, ...]] = ListView(kit, self._draw_line, row_height=28)
        self.coming: list[Unseen] = []
        self._summary = ""
        self._card_area = Rect()
        self.log = TextPanel(kit, size=16, follow=True)
        self._close = Button(kit, "Close (Esc)", app.back)
        self._headings: tuple[str, ...] = ()
        self.group.widgets = [self.tabs]
        self.group.focus(self.tabs)

    def layout(self) -> None:
        canvas, px = Canvas(self.kit.window.size), self.kit.px
        self._panel = canvas.box(canvas.width / 2 - 570, 50, 1140, canvas.height - 80)
        top, self._body = split_top(canvas.inset(self._panel, 20, 16), px(38), px(14))
        self.tabs.rect, _, self._close.rect = side_by_side(top, (5, 2, 1), 0)
        self.log.rect = self._body
        self._seat.rect, rest = split_top(self._body, px(34), px(10))
        shares = (len(self._era.options), 9 - len(self._era.options))
        self._era.rect, self._caption = side_by_side(self._seat.rect, shares, px(16))
        self._card_area = rest
        self._heading, self.ledger.rect = split_top(rest, px(26))
        self._board.layout()
        self._fill()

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
        surface.blit(board.static_layer())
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
        elif self.tabs.value == "coming":
            kit.text.draw(surface, self._summary, kit.style(17), self._caption)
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
                self._lay_out_unseen(position, self._era.value)
                widgets = [self._era, *self.coming]
            case "log":
                self.log.paragraphs = [log_line(e, position.nicknames) for e in board.entries]
                widgets = [self.log]
        self.group.widgets = [self.tabs, *widgets, self._close]

    def _lay_out_unseen(self, position: Position, era: int) -> None:
        coming, px = still_to_come(position, era), self.kit.px
        alike: dict[str, list[str]] = {}
        for card in sorted(coming.cards, key=lambda card: (card not in EVENTS, card_label(card))):
            alike.setdefault(card_label(card), []).append(card)
        self.coming = [Unseen(self.kit, cards[0], f"×{len(cards)}") for cards in alike.values()]
        self.coming += [Unseen(self.kit, card, "maybe") for card in coming.buildings]
        places = card_grid(self._card_area, len(self.coming), px(10), px(130))
        for unseen, place in zip(self.coming, places, strict=True):
            unseen.rect = place
        self._summary = to_come_lines(position, era)[0]
        if coming.building_count:
            self._summary += (
                f" And {coming.building_count} of the {len(coming.buildings)} buildings."
            )

    def _draw_line(
        self, surface: Surface, line: tuple[str, ...], rect: Rect, colour: str = theme.CHALK
    ) -> None:
        for text, cell in zip(line, side_by_side(rect, _LEDGER_COLUMNS, 0), strict=True):
            ink = {"+": theme.GOOD, "−": theme.BAD}.get(text[:1], colour)
            self.kit.text.draw(surface, text, self.kit.style(16, ink), cell)
