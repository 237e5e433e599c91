"""How to play: the rules with pictures, every card, and the keys."""

from collections.abc import Sequence
from functools import partial

from pygame import Event, Rect, Surface

from mesos.frontends.gui.app import App
from mesos.frontends.gui.kit import (
    Hotspot,
    Kit,
    Label,
    ListView,
    Panel,
    Widget,
    blit_centred,
    theme,
)
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import Menu
from mesos.presentation.words.cards import GlossaryEntry, glossary
from mesos.presentation.words.guide import GUIDE
from mesos.rules import TILES

Keys = Sequence[tuple[str, str]]

SHELL_KEYS = (
    ("F1, F2", "How to play, settings"),
    ("F5", "Reconnect now"),
    ("F11", "Full screen"),
)

_SECTIONS = {
    "Character cards": "Characters",
    "Event cards": "Events",
    "Building cards": "Buildings",
}
_ICONS = {
    "Goal": "prestige",
    "Round": "totem-0",
    "Characters": "hunter",
    "Events": "sustenance",
    "Buildings": "building",
    "Scoring": "ranking",
    "Keys": "settings",
}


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


class KeyChart(StaticWidget):
    def __init__(self, kit: Kit, keys: Keys) -> None:
        super().__init__(kit)
        self._keys = keys

    def draw(self, surface: Surface) -> None:
        kit, rows = self.kit, (len(self._keys) + 1) // 2
        pitch = min(kit.px(46), self.rect.height // rows)
        for number, (key, meaning) in enumerate(self._keys):
            line = Rect(self.rect.x, self.rect.y + number % rows * pitch, self.rect.width, pitch)
            cap, words = layouts.columns(line, (3, 7, 3, 7), kit.px(12))[number // rows * 2 :][:2]
            kit.plate(surface, cap.inflate(0, -kit.px(10)), theme.STONE, theme.INK, grained=True)
            name = kit.text.shrunk(key, kit.style(15, weight="Bold"), cap.width - kit.px(8))
            blit_centred(surface, name, cap)
            label = Label(kit, meaning, 17, theme.INK)
            label.rect = words
            label.draw(surface)


class GuideScreen(Menu):
    def __init__(self, app: App, board_keys: Keys) -> None:
        super().__init__(app, "How to play")
        kit = self.kit
        self._glossary = glossary()
        self._keys = KeyChart(kit, (*board_keys, *SHELL_KEYS))
        self.topics: ListView[str] = ListView(
            kit, self._draw_topic, row_height=51, on_select=self._show
        )
        self.topics.items = [*GUIDE, *_SECTIONS, "Keys"]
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
        self._show(self.topics.items[0])

    def arrange(self) -> layouts.Layout:
        return layouts.guide(len(self.topics.items), self._figures, grid=bool(self._cards))

    def first_focus(self) -> Widget:
        return self.topics

    def handle(self, event: Event) -> bool:
        used = super().handle(event)
        if isinstance(card := self.group.attended, GlossaryCard) and card in self._cards:
            self.entry = card.entry
        return used

    def refresh(self) -> None:
        if entry := self.entry:
            self._name.content, self._facts.content = entry.name, entry.facts
            self._text.content, self._card.piece = entry.text, entry.card
            for card in self._cards:
                card.chosen = card.entry is entry

    def _show(self, topic: str) -> None:
        self.topics.selected = self._title.content = topic
        self.parts["text"] = self._keys if topic == "Keys" else self._text
        self._text.content = "\n\n".join(GUIDE.get(topic, ()))
        entries = [entry for entry in self._glossary if entry.section == _SECTIONS.get(topic)]
        self._cards = [GlossaryCard(self, entry) for entry in entries]
        self.entry = entries[0] if entries else None
        examples = [Figure(self.kit, piece) for piece in self._examples(topic)]
        figures: Sequence[Widget] = self._cards or examples
        self._figures = len(figures)
        self.parts |= {f"figure{n}": figure for n, figure in enumerate(figures)}

    def _examples(self, topic: str) -> list[str]:
        characters, events, buildings = (
            [entry.card for entry in self._glossary if entry.section == section]
            for section in _SECTIONS.values()
        )
        scoring = [card for card in characters if card.startswith(("builder", "inv", "artist"))]
        return {
            "Goal": [*characters[:3], buildings[0], events[0]],
            "Round": list(TILES),
            "Characters": characters,
            "Events": events[::3],
            "Buildings": buildings[::4],
            "Scoring": [*scoring, "score-sets", "score-25"],
        }.get(topic, [])

    def _draw_topic(self, surface: Surface, topic: str, rect: Rect) -> None:
        icon, words = layouts.columns(rect, (1, 4), self.kit.px(12))
        self.kit.art.draw(surface, _ICONS.get(topic, "deck"), icon)
        self.kit.text.draw(surface, topic, self.kit.style(18, weight="Semibold"), words)
