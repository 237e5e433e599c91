"""Pages from the server: best scores, skill ratings, the player's matches, and who is online."""

from typing import Literal

import pygame
from attrs import frozen
from pygame import Event, Rect, Surface

from mesos.client.interfaces import Topic
from mesos.frontends.gui.app import App
from mesos.frontends.gui.kit import Button, Choice, Label, ListView, Toggle, Widget, theme
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.layouts import PAGE_ROWS
from mesos.frontends.gui.screens.menu import PLAYER_COUNTS, Columns, Menu
from mesos.presentation.words.tables import Page, page_listing
from mesos.protocol.errors import Refusal
from mesos.protocol.values import OnlinePlayer, PastMatch, RankedRating, RankedScore

Tab = Literal["scores", "ratings", "matches", "online"]

ONLINE_REFRESH = 5.0

_TABS: dict[Tab, str] = {
    "scores": "Best scores",
    "ratings": "Skill ratings",
    "matches": "My matches",
    "online": "Online",
}
_SHARES: dict[Tab, tuple[int, ...]] = {
    "scores": (2, 9, 3, 3),
    "ratings": (2, 9, 3, 3),
    "matches": (2, 3, 6, 14),
    "online": (9, 3, 3, 2),
}
_EMPTY: dict[Tab, str] = {
    "scores": "No scores of this kind yet. Finish a match to set the first.",
    "ratings": "Nobody is rated yet. Ratings come from matches without bots or hints.",
    "matches": "You have not finished a match on this server yet.",
    "online": "Nobody is online.",
}


@frozen
class Row:
    cells: tuple[str, ...]
    about: RankedScore | RankedRating | PastMatch | OnlinePlayer


class RankingsScreen(Menu):
    def __init__(
        self,
        app: App,
        tab: Tab = "scores",
        players: int | None = None,
        practice: bool | None = None,
        position: int = 1,
    ) -> None:
        super().__init__(app)
        kit, match = self.kit, self.model.match
        players = players or (len(match.position.nicknames) if match else 2)
        practice = bool(match and match.practice) if practice is None else practice
        self._tab = Choice(kit, _TABS, tab, self._restart)
        self._players = Choice(kit, PLAYER_COUNTS, players, self._restart)
        self._practice = Toggle(kit, "With bots or hints", practice, self._restart)
        self._columns = Columns(kit, (), ())
        self.rows: ListView[Row] = ListView(
            kit, self._draw_row, row_height=layouts.ROW - 1, on_activate=self._act, key=_identity
        )
        self._span = self.note()
        self._act_button = Button(kit, "", lambda: self._act(self.rows.selected), kind="primary")
        self._offset = self._total = self._requests = 0
        self._asked_at = 0.0
        self.parts |= {
            "tab": self._tab,
            "players_label": Label(kit, "Players", align="right"),
            "players": self._players,
            "practice": self._practice,
            "headings": self._columns,
            "rows": self.rows,
            "first": Button(kit, "", lambda: self._turn_to(0), icon="previous", tip="First page"),
            "previous": Button(kit, "", lambda: self._turn(-1), icon="back", tip="Previous page"),
            "next": Button(kit, "", lambda: self._turn(1), icon="arrow", tip="Next page"),
            "last": Button(kit, "", lambda: self._turn(self._total), icon="next", tip="Last page"),
            "span": self._span,
            "save": Button(kit, "Save replay", self._save),
            "act": self._act_button,
        }
        self._turn_to((position - 1) // PAGE_ROWS * PAGE_ROWS)

    def arrange(self) -> layouts.Layout:
        return layouts.rankings()

    def first_focus(self) -> Widget:
        return self._tab

    def refresh(self) -> None:
        tab, parts, row = self._tab.value, self.parts, self.rows.selected
        self.heading.content = "Who is online" if tab == "online" else "Rankings"
        for name in ("players_label", "players", "practice"):
            parts[name].visible = tab == "scores"
        parts["first"].enabled = parts["previous"].enabled = self._offset > 0
        parts["next"].enabled = parts["last"].enabled = self._offset + PAGE_ROWS < self._total
        parts["save"].visible, parts["save"].enabled = tab == "matches", row is not None
        self.rows.enabled = bool(self.rows.items)
        button, about = self._act_button, row.about if row else None
        button.visible = tab == "matches" or (tab == "online" and self.model.place == "tables")
        if isinstance(about, OnlinePlayer):
            button.label = "Join table" if about.match is None else "Watch"
            button.enabled = about.lobby is not None or about.match is not None
        else:
            button.label = "Watch replay" if tab == "matches" else "Join table"
            button.enabled = about is not None

    def handle(self, event: Event) -> bool:
        pages = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}.get(pressed_key(event) or 0)
        if pages:
            self._turn(pages)
        return bool(pages) or super().handle(event)

    def changed(self, topic: Topic) -> None:
        if topic == "link" and self.model.link.status == "online":
            self._turn(0)

    def tick(self, now: float) -> bool:
        if self._tab.value == "online" and now - self._asked_at >= ONLINE_REFRESH:
            self._turn(0)
        return False

    def _restart(self, value: object) -> None:
        self.rows.items, self._total, self._span.content = (), 0, ""
        self._turn_to(0)

    def _turn(self, pages: int) -> None:
        last = max(0, self._total - 1) // PAGE_ROWS * PAGE_ROWS
        self._turn_to(min(max(self._offset + pages * PAGE_ROWS, 0), last))

    def _turn_to(self, offset: int) -> None:
        self._offset, self._asked_at = offset, self.model.now
        self.rows.empty = "Loading…"
        self.app.attempt(self._load())

    async def _load(self) -> None:
        tab = self._tab.value
        request = self._requests = self._requests + 1
        try:
            page = await self._fetch(tab)
        except Refusal as refusal:
            if request == self._requests:
                self.rows.items, self.rows.empty = (), refusal.message
            return
        if request == self._requests:
            listing = page_listing(page)
            self._columns.headings, self._columns.shares = listing.headings, _SHARES[tab]
            self.rows.items = list(map(Row, listing.rows, page.results))
            self.rows.empty, self._total = _EMPTY[tab], page.total
            self._span.content = f"  {listing.title}"

    async def _fetch(self, tab: Tab) -> Page:
        client, span = self.client, (self._offset, PAGE_ROWS)
        if tab == "scores":
            return await client.ranking(self._players.value, self._practice.value, *span)
        if tab == "ratings":
            return await client.ratings(*span)
        return await (client.past_matches(*span) if tab == "matches" else client.players(*span))

    def _draw_row(self, surface: Surface, row: Row, rect: Rect) -> None:
        mine = not isinstance(row.about, PastMatch) and row.about.nickname == self.model.nickname
        style = self.kit.style(17, theme.OCHRE, "Bold") if mine else self.kit.style(17)
        self._columns.draw_row(surface, row.cells, rect, style)

    def _act(self, row: Row | None) -> None:
        match row.about if row and self._act_button.visible else None:
            case PastMatch(match=match):
                self.app.attempt(self._replay(match))
            case OnlinePlayer(match=int(match)):
                self.app.attempt(self.client.watch(match))
            case OnlinePlayer(lobby=str(code)):
                self.app.attempt(self.client.join(code))

    async def _replay(self, match: int) -> None:
        record = await self.client.record(match)
        if self.app.screen is self:
            self.app.open_replay(record)

    def _save(self) -> None:
        if self.rows.selected and isinstance(about := self.rows.selected.about, PastMatch):
            self.app.save_replay(about.match)


def _identity(row: Row) -> object:
    return row.about.nickname if isinstance(row.about, OnlinePlayer) else row.about
