"""The sheets laid over the board: the score, each player's ledger, what is to come, the log."""

from collections.abc import Sequence
from typing import Literal, Protocol

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.geometry import Canvas, card_grid, side_by_side, split_top
from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.paint.charts import draw_score_sheet, scores_chart
from mesos.frontends.gui.board.paint.lettering import log_line
from mesos.frontends.gui.board.paint.table import draw_tag
from mesos.frontends.gui.keys import ESCAPE
from mesos.frontends.gui.kit import (
    Button,
    Choice,
    Content,
    Kit,
    Label,
    ListView,
    Styled,
    TextPanel,
    Widget,
    blit_centred,
    on_lines,
    theme,
    totem_icon,
)
from mesos.frontends.gui.kit.widgets.chart import ChartView
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.shell.action_widgets import with_key
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.scene import Scene
from mesos.presentation.history import scores_by_round
from mesos.presentation.interfaces import Topic
from mesos.presentation.message import Argument, Message, Player, msg
from mesos.presentation.views.board import Board
from mesos.presentation.words.game.cards import card_label
from mesos.presentation.words.game.forecasts import to_come_lines
from mesos.rules import EVENTS
from mesos.rules.cards import ERAS
from mesos.rules.foresight import Outcome, forecast_of, still_to_come
from mesos.rules.names import ERA_NUMERALS

Tab = Literal["score", "ledger", "coming", "log"]

TAB_KEYS: dict[int, Tab] = {pygame.K_s: "score", pygame.K_l: "ledger", pygame.K_n: "coming"}
_TABS: dict[Tab, Message] = {
    "score": msg("Score sheet"),
    "ledger": msg("Ledger"),
    "coming": msg("Still to come"),
    "log": msg("Whole log"),
}
_LEDGER_COLUMNS = (1, 5, 2, 2)


class Beneath(Protocol):
    """The board that the sheets lie on."""

    places: Layout
    scene: Scene

    @property
    def board(self) -> Board: ...

    @property
    def banner_place(self) -> Rect: ...

    def layout(self) -> None: ...

    def tick(self, now: float) -> bool: ...

    def draw_behind(self, surface: Surface) -> None: ...

    def draw_status(self, surface: Surface) -> None: ...


class Unseen(Widget):
    """A card that is still to come. An event shows what it would do, and any other how many."""

    def __init__(
        self, kit: Kit, board: Board, card: str, tag: Content, outcome: Outcome | None = None
    ) -> None:
        preview = board.preview(card)
        lines = preview.lines if outcome else ()
        super().__init__(
            kit, tip=on_lines((Styled(preview.title, weight="Black"),), preview.text, *lines)
        )
        self.card, self.tag, self.outcome = card, tag, outcome

    def draw(self, surface: Surface) -> None:
        kit, rect = self.kit, self.rect
        surface.blit(kit.cards.face(self.card, rect.size), rect)
        if self.outcome:
            tag = Rect(rect.x, rect.y + rect.height * 2 // 5, rect.width, kit.px(22))
            draw_tag(kit, surface, self.outcome, tag, imminent=True)
        elif self.tag:
            words = kit.text.line(self.tag, kit.style(15, theme.CHALK, "Black"))
            tag = words.get_rect().inflate(kit.px(12), kit.px(2))
            tag.topleft = (rect.x - kit.px(4), rect.y + rect.height // 5)
            kit.plate(surface, tag, theme.SLAB, theme.OCHRE, radius=10)
            blit_centred(surface, words, tag)


class SheetsScreen(Screen):
    """The board's top bar stays in sight, with the turn and the clock."""

    def __init__(self, shell: Shell, beneath: Beneath, tab: Tab) -> None:
        super().__init__(shell)
        kit, self._beneath = self.kit, beneath
        position = beneath.board.position
        seats = {seat: (totem_icon(seat), name) for seat, name in enumerate(position.nicknames)}
        eras = {era: msg("Era {era}", era=ERA_NUMERALS[era]) for era in ERAS[position.era - 1 :]}
        undrawn = (era for era in eras if still_to_come(position, era).cards)
        self.tabs: Choice[Tab] = Choice(kit, _TABS, tab, self._fill)
        self._seat = Choice(kit, seats, beneath.scene.shown, self._fill)
        self._era = Choice(kit, eras, next(undrawn, position.era), self._fill)
        self.ledger: ListView[Sequence[Argument]] = ListView(kit, self._draw_line, row_height=28)
        self.coming: list[Unseen] = []
        self._summary = Label(kit, size=16)
        self._graph = ChartView(kit)
        self.log = TextPanel(kit, size=16, follow=True)
        self._close = Button(kit, with_key(msg("Close"), ESCAPE), self._leave)
        self._headings: Sequence[Argument] = ()
        self.group.widgets = [self.tabs]
        self.group.focus(self.tabs)

    @property
    def caption(self) -> Message:
        return _TABS[self.tabs.value]

    @property
    def banner_place(self) -> Rect:
        return self._beneath.banner_place

    def layout(self) -> None:
        self._beneath.layout()
        canvas, px = Canvas(self.kit.window.size, self.kit.scale), self.kit.px
        self._panel = canvas.box(canvas.width / 2 - 570, 50, 1140, canvas.height - 70)
        self._panel.top = self._beneath.places.status.bottom + px(10)
        top, self._body = split_top(canvas.inset(self._panel, 20, 16), px(38), px(14))
        self.tabs.rect, _, self._close.rect = side_by_side(top, (10, 3, 2), 0)
        self.log.rect = self._body
        self._sheet, self._graph.rect = side_by_side(self._body, (6, 5), px(24))
        self._seat.rect, self._card_area = split_top(self._body, px(40), px(10))
        shares = (len(self._era.options), 9 - len(self._era.options))
        self._era.rect, self._summary.rect = side_by_side(self._seat.rect, shares, px(16))
        self._heading, self.ledger.rect = split_top(self._card_area, px(26))
        self._fill()

    def changed(self, topic: Topic) -> None:
        if topic == "match":
            self._fill()

    def tick(self, now: float) -> bool:
        return self._beneath.tick(now)

    def handle(self, event: Event) -> bool:
        key = pressed_key(event)
        tab = TAB_KEYS.get(key or 0)
        outside = event.type == pygame.MOUSEBUTTONDOWN and not self._panel.collidepoint(event.pos)
        if (
            key == pygame.K_ESCAPE
            or tab == self.tabs.value
            or (outside and event.button == pygame.BUTTON_LEFT)
        ):
            self._leave()
        elif tab:
            self.tabs.value = tab
            self._fill()
        else:
            return super().handle(event)
        return True

    def draw(self, surface: Surface) -> None:
        kit, board = self.kit, self._beneath.board
        self._beneath.draw_behind(surface)
        surface.fill("#666666", special_flags=pygame.BLEND_RGB_MULT)
        kit.shadow(surface, self._panel, 16)
        self._beneath.draw_status(surface)
        kit.panel(surface, self._panel, "solid")
        if self.tabs.value == "score":
            sheet, (title, left) = board.sheet, split_top(self._sheet, kit.px(22))
            kit.text.draw(surface, sheet.title, kit.style(15, theme.OCHRE, "Bold"), title)
            draw_score_sheet(kit, surface, board.position.nicknames, sheet.rows, left)
        elif self.tabs.value == "ledger":
            px, row = kit.px, self._heading
            heading = Rect(row.x + px(10), row.y, row.width - px(32), row.height)
            self._draw_line(surface, self._headings, heading, theme.OCHRE)
        self.group.draw(surface)

    def _leave(self) -> None:
        self.closed = True

    def _fill(self, _: object = None) -> None:
        board = self._beneath.board
        widgets: list[Widget] = []
        match self.tabs.value:
            case "score":
                rounds = scores_by_round(board.history, len(board.position.seats))
                self._graph.chart = scores_chart(board.position.nicknames, rounds)
                widgets = [self._graph]
            case "ledger":
                listing = board.ledger(self._seat.value)
                self._headings, self.ledger.items = listing.headings, listing.rows[::-1]
                widgets = [self._seat, self.ledger]
            case "coming":
                self._lay_out_unseen(board, self._era.value, self._seat.value)
                widgets = [self._era, self._summary, *self.coming]
            case "log":
                self.log.paragraphs = [log_line(entry) for entry in board.log]
                widgets = [self.log]
        self.group.widgets = [self.tabs, *widgets, self._close]

    def _lay_out_unseen(self, board: Board, era: int, seat: int) -> None:
        kit, position = self.kit, board.position
        coming = still_to_come(position, era)
        forecasts = [forecast_of(board.planned, card) for card in coming.cards if card in EVENTS]
        self.coming = [
            Unseen(kit, board, each.card, "", each.outcomes[seat]) for each in forecasts if each
        ]
        alike: dict[str, list[str]] = {}
        for card in sorted(set(coming.cards) - EVENTS.keys()):
            alike.setdefault(kit.plain(card_label(card)), []).append(card)
        self.coming += [
            Unseen(kit, board, card, f"×{1 + len(more)}" if more else "")
            for card, *more in alike.values()
        ]
        self.coming += [Unseen(kit, board, card, msg("maybe")) for card in coming.buildings]
        places = card_grid(self._card_area, len(self.coming), kit.px(10), kit.px(130))
        for unseen, place in zip(self.coming, places, strict=True):
            unseen.rect = place
        buildings = msg(
            "And {count} of the {all} buildings.",
            count=coming.building_count,
            all=len(coming.buildings),
        )
        tags = msg(
            "An event's tag is what it would do to {player} now.",
            player=Player(position.nicknames[seat], seat),
        )
        self._summary.content = on_lines(
            to_come_lines(position, era)[0],
            buildings if coming.buildings else "",
            tags if forecasts else "",
            between=" ",
        )

    def _draw_line(
        self, surface: Surface, line: Sequence[Argument], rect: Rect, colour: str = theme.CHALK
    ) -> None:
        for value, cell in zip(line, side_by_side(rect, _LEDGER_COLUMNS, 0), strict=True):
            self.kit.text.draw(surface, (Styled(value),), self.kit.style(16, colour), cell)
