"""The end of a match: places, the score sheet, the graph, the coach's review, and what next."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from mesos.frontends.gui.board.layout import ResultsLayout, side_by_side, split_top, stacked
from mesos.frontends.gui.board.paint.charts import draw_graph, draw_score_sheet
from mesos.frontends.gui.board.paint.rich_text import fits
from mesos.frontends.gui.board.paint.table import draw_totem
from mesos.frontends.gui.board.paint.tribes import draw_fitted, name_style
from mesos.frontends.gui.board.replay import ReplayScreen
from mesos.frontends.gui.kit import Button, Hotspot, Icon, Span, blit_centred
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, faded
from mesos.frontends.gui.screen import Screen
from mesos.presentation.words.basics import figure, ordinal
from mesos.presentation.words.scores import (
    ranking_text,
    result_headline,
    review_lines,
    scores_by_round,
    sheet_listing,
)
from mesos.protocol.values import Result

if TYPE_CHECKING:
    from mesos.bots.coach import Mistake
    from mesos.frontends.gui.app import App
    from mesos.frontends.gui.board.match import MatchScreen


class ResultsScreen(Screen):
    def __init__(self, app: "App", board: "MatchScreen") -> None:
        super().__init__(app)
        kit, match = self.kit, board.match
        assert match.result is not None
        self._board, self._match, self._over = board, match, match.result
        self._rounds = scores_by_round(match.history, len(match.position.seats))
        played = bool(self._over.standings)
        self._reviewing = played and self.client.practice.can_review
        self._review_note = "The coach is going over your game…"
        self._mistakes: list[Hotspot] = []
        self._rematch = Button(kit, "Rematch", self._ask_rematch, kind="primary", icon="again")
        save = partial(app.save_replay, match.id)
        wanted = {
            Button(kit, "Board", app.back, icon="back", tip="The final board and log (Esc)"): True,
            Button(kit, "Replay", self._open_replay, icon="play"): played,
            Button(kit, "Save the record", save, icon="log"): played,
            Button(kit, "Rankings", self._open_rankings, icon="ranking"): played,
            Button(kit, "Leave", app.leave_results, icon="leave"): True,
            self._rematch: match.seat is not None,
        }
        self._buttons = [button for button, shown in wanted.items() if shown]
        if self._reviewing and board.review is None:
            app.attempt(self._review())

    def layout(self) -> None:
        players, px = len(self._match.position.seats), self.kit.px
        self.places = places = ResultsLayout(self.kit.window.size, players, self._reviewing)
        cells = side_by_side(places.buttons, [1] * len(self._buttons), px(10))
        for button, cell in zip(self._buttons, cells, strict=True):
            button.rect = cell
        self._review_title, self._review_body = split_top(
            places.inset(places.review, 12, 8), px(22), px(3)
        )
        mistakes = self._board.review or []
        self._mistakes = [Hotspot(self.kit, partial(self._open_replay, m)) for m in mistakes]
        for spot, row in zip(
            self._mistakes, stacked(self._review_body, 3, px(3), px(70)), strict=False
        ):
            spot.rect = row
        self.group.widgets = [*self._buttons, *self._mistakes]

    def draw(self, surface: Surface) -> None:
        kit, places = self.kit, self.places
        kit.background(surface)
        style = kit.style(36, OCHRE, "Black")
        headline = kit.text.shrunk(result_headline(self._over), style, places.headline.width)
        blit_centred(surface, headline, places.headline)
        ranked = sorted(self._over.standings, key=lambda result: result.place)
        for result, rect in zip(ranked, places.places, strict=False):
            self._draw_place(surface, result, rect)
        for panel in (places.sheet, places.graph):
            kit.panel(surface, panel)
        sheet = sheet_listing(self._match.position)
        draw_score_sheet(kit, surface, sheet, places.inset(places.sheet, 12, 12))
        draw_graph(kit, surface, self._rounds, places.inset(places.graph, 12, 8))
        if self._reviewing:
            self._draw_review(surface)
        self._rematch.label = "Join the rematch" if self.model.rematch else "Rematch"
        self.group.draw(surface)

    def _draw_place(self, surface: Surface, result: Result, rect: Rect) -> None:
        kit, px, won = self.kit, self.kit.px, result.place == 1
        seat = self._match.position.nicknames.index(result.nickname)
        if won:
            kit.glow(surface, rect)
        kit.panel(surface, rect, "solid")
        if won or seat == self._match.seat:
            kit.plate(surface, rect, None, OCHRE if won else DUST, radius=9, line=2)
        name, rest = split_top(self.places.inset(rect, 10, 5), px(22))
        middle, ranking = split_top(rest, px(46))
        style = name_style(kit, result.nickname, seat, 17)
        blit_centred(surface, kit.text.shrunk(result.nickname, style, name.width), name)
        totem, place, total = side_by_side(middle, (2, 4, 5), px(4))
        draw_totem(kit, surface, seat, totem)
        title = (ordinal(result.place), Icon("crown") if won else "")
        draw_fitted(kit, surface, title, kit.style(24, OCHRE if won else DUST, "Black"), place)
        score = (figure(result.prestige), Icon("prestige"))
        kit.text.draw(surface, score, kit.style(28, CHALK, "Black"), total, "right")
        standing = ranking_text(self._over, result).replace(", rating", "\nrating")
        words = standing or f"{result.food} food left"
        kit.text.draw_wrapped(surface, words, kit.style(13, DUST), ranking, "centre")

    def _draw_review(self, surface: Surface) -> None:
        kit, review = self.kit, self._board.review
        kit.panel(surface, self.places.review)
        title = (
            "Your costliest choices",
            Span("   Choose one to see it" * bool(review), DUST, "Regular"),
        )
        kit.text.draw(surface, title, kit.style(15, OCHRE, "Bold"), self._review_title)
        if not review:
            note = self._review_note if review is None else review_lines(review)[0]
            kit.text.draw(surface, note, kit.style(16, DUST), self._review_body, "centre")
            return
        for spot, line in zip(self._mistakes, review_lines(review), strict=True):
            kit.plate(surface, spot.rect, faded(CHALK, 0.14 if spot.hovered else 0.05))
            room, style = self.places.inset(spot.rect, 8, 4), kit.style(13)
            kit.text.draw_wrapped(surface, line, style, room)
            spot.tip = "" if fits(kit, line, style, room) else line

    async def _review(self) -> None:
        try:
            self._board.review = await self.client.practice.review()
        finally:
            self._review_note = "The coach could not go over this game."
        self.layout()

    def _open_replay(self, mistake: "Mistake | None" = None) -> None:
        async def fetch() -> None:
            record = await self.client.record(self._match.id)
            if self.app.screen is self:
                self.app.push(ReplayScreen(self.app, record, self._match.seat, mistake))

        self.app.attempt(fetch())

    def _open_rankings(self) -> None:
        over = self._over
        mine = (r.position for r in over.standings if r.nickname == self.model.nickname)
        self.app.open_rankings(len(over.standings), over.practice, next(mine, None))

    def _ask_rematch(self) -> None:
        self.app.hold(self.client.rematch())
