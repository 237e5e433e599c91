"""How to play: the rules with pictures, the icons, every card, and the keys."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import Event, Rect, Surface

from mesos.frontends.gui.keys import KEY_CHART
from mesos.frontends.gui.kit import (
    Content,
    Hotspot,
    Kit,
    Label,
    ListView,
    Panel,
    Widget,
    blit_centred,
    on_lines,
    theme,
)
from mesos.frontends.gui.kit.geometry import side_by_side
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import Menu
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.chapters import Chapter, chapters
from mesos.presentation.message import Icon, Message, msg
from mesos.presentation.words.game.cards import GlossaryEntry
from mesos.rules import TILES


class Figure(StaticWidget):
    """A card or an offer tile, by its id."""

    def __init__(self, kit: Kit, piece: str) -> None:
        super().__init__(kit)
        self.piece = piece

    def draw(self, surface: Surface) -> None:
        tile = self.piece in TILES
        size = Rect(0, 0, *((78, 90) if tile else (50, 70))).fit(self.rect).size
        image = (self.kit.pieces.tile if tile else self.kit.cards.face)(self.piece, size)
        self.kit.shadow(surface, image.get_rect(center=self.rect.center))
        blit_centred(surface, image, self.rect)


class GlossaryCard(Hotspot):
    draws_own_focus = True

    def __init__(self, screen: "GuideScreen", entry: GlossaryEntry) -> None:
        super().__init__(screen.kit, partial(setattr, screen, "entry", entry))
        self.entry = entry
        self.chosen = False

    def draw(self, surface: Surface) -> None:
        self.kit.shadow(surface, self.rect)
        surface.blit(self.kit.cards.face(self.entry.card, self.rect.size), self.rect)
        if self.chosen:
            self.kit.ring(surface, self.rect, theme.RED if self.focused else theme.INK)


class Legend(StaticWidget):
    """Keys or icons with their meanings, in two columns, or in one where it is tall."""

    def __init__(self, kit: Kit, rows: Sequence[tuple[Content, Message]]) -> None:
        super().__init__(kit)
        self._rows = rows

    def draw(self, surface: Surface) -> None:
        kit, tall = self.kit, self.rect.height > self.rect.width
        columns, size = (1, 22) if tall else (2, 17)
        down = ceil(len(self._rows) / columns)
        pitch = min(kit.px(52), self.rect.height // down)
        icons = isinstance(self._rows[0][0], Icon)
        shares = ((1.4, 8.6) if icons else (3, 7)) * columns
        for number, (sign, meaning) in enumerate(self._rows):
            column, row = divmod(number, down)
            line = Rect(self.rect.x, self.rect.y + row * pitch, self.rect.width, pitch)
            cap, words = side_by_side(line, shares, kit.px(12))[2 * column : 2 * column + 2]
            kit.plate(surface, cap.inflate(0, -kit.px(8)), theme.STONE, theme.INK, grained=True)
            style = kit.style(24 if icons else size - 2, weight="Bold")
            kit.text.draw(surface, sign, style, cap.inflate(-kit.px(8), 0), "centre")
            kit.text.draw_wrapped(surface, meaning, kit.style(size, theme.INK), words)


class GuideScreen(Menu):
    most_spare = 760

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        kit, pages = self.kit, [*chapters(), Chapter(msg("Keys"), "settings", legend=KEY_CHART)]
        self.topics: ListView[Chapter] = ListView(
            kit, self._draw_topic, row_height=min(51, 580 // len(pages)), on_select=self._show
        )
        self.topics.items = pages
        self._title = Label(kit, "", 32, theme.RED, "Black")
        self._text = Label(kit, "", 22, theme.INK, top=True)
        self._name = Label(kit, "", 28, theme.INK, "Black")
        self._facts = Label(kit, "", 17, theme.RED, "Bold")
        self._card = Figure(kit, "")
        self._cards: list[GlossaryCard] = []
        self._figures = 0
        self.entry: GlossaryEntry | None = None
        self.parts |= {
            "topics": self.topics,
            "page_panel": Panel(kit, "hide"),
            "title": self._title,
            "name": self._name,
            "facts": self._facts,
            "card": self._card,
        }
        self._show(pages[0])

    def arrange(self) -> layouts.Layout:
        return layouts.guide(self._figures, bool(self._cards), self.spare)

    def first_focus(self) -> Widget:
        return self.topics

    def handle(self, event: Event) -> bool:
        used = super().handle(event)
        if isinstance(card := self.group.attended, GlossaryCard) and card in self._cards:
            self.entry = card.entry
        return used

    def refresh(self) -> None:
        self.show_header(self.presenter.screen)
        self._title.size = 32 + self.spare // 90
        self._text.size = 22 if self._cards else 22 + self.spare // 76
        if entry := self.entry:
            self._name.content, self._facts.content = entry.name, entry.facts
            self._text.content, self._card.piece = entry.text, entry.card
            for card in self._cards:
                card.chosen = card.entry is entry

    def _show(self, page: Chapter) -> None:
        self.topics.selected, self._title.content = page, page.title
        self._text.content = on_lines(*page.paragraphs, between="\n\n")
        self.parts["text"] = Legend(self.kit, page.legend) if page.legend else self._text
        self._cards = [GlossaryCard(self, entry) for entry in page.cards]
        self.entry = page.cards[0] if page.cards else None
        figures = [*self._cards, *(Figure(self.kit, each) for each in page.examples)]
        self._figures = len(figures)
        self.parts |= {f"figure{n}": figure for n, figure in enumerate(figures)}

    def _draw_topic(self, surface: Surface, page: Chapter, rect: Rect) -> None:
        icon, words = side_by_side(rect, (1, 4), self.kit.px(12))
        self.kit.art.draw(surface, page.icon, icon)
        self.kit.text.draw(surface, page.title, self.kit.style(18, weight="Semibold"), words)
