"""The end of a match: the score is counted up, then come the places, the review and the chat."""

from functools import partial

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.layout import ResultsLayout
from mesos.frontends.gui.board.paint.podium import draw_place, draw_sparks
from mesos.frontends.gui.board.panels.score_sheet import ScoreSheet
from mesos.frontends.gui.kit import (
    Button,
    Choice,
    Hotspot,
    Label,
    Styled,
    Widget,
    line_up,
    on_lines,
)
from mesos.frontends.gui.kit.geometry import split_top, stacked
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, faded
from mesos.frontends.gui.kit.widgets.chart import ChartView
from mesos.frontends.gui.kit.widgets.containers import unpacked
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.chat import Chat
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.count_up import CountUp
from mesos.presentation.message import Message, msg, plural
from mesos.presentation.views.result import ResultView, ReviewLine


class _Remark(Hotspot):
    """A line of the coach's review. Choosing it shows the move on the board."""

    def __init__(self, shell: Shell, line: ReviewLine) -> None:
        super().__init__(shell.kit, partial(shell.choose, line.action))
        self.line = line

    def draw(self, surface: Surface) -> None:
        """Sentences that do not fit are left to the tooltip."""
        kit, whole = self.kit, on_lines(*self.line.lines, between=" ")
        room = self.rect.inflate(-kit.px(16), -kit.px(6))
        for count in range(len(self.line.lines), 0, -1):
            words = on_lines(*self.line.lines[:count], between=" ")
            if kit.text.fits(words, kit.style(13), room):
                break
        self.tip = None if words == whole else whole
        kit.plate(surface, self.rect, faded(CHALK, 0.14 if self.hovered else 0.05))
        kit.text.draw_wrapped(surface, words, kit.style(14), room)


class ResultsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        view = self.view
        self.chat = Chat(shell, size=15)
        self._status = Label(self.kit, "", 16, OCHRE, "Semibold", align="centre")
        self.graph = ChartView(self.kit)
        charts = {"chances": msg("Chances"), "scores": msg("Score", context="sheet")}
        self._charts = Choice(self.kit, charts, "chances")
        self._share = Button(self.kit, msg("Share"), self._copy_share, icon="copy")
        self._note = Label(self.kit, "", 16, DUST, align="centre")
        self._remarks: list[_Remark] = []
        fresh, shell.counted_up = shell.counted_up is not view.over, view.over
        pace = self.presenter.preferences.current.display.pace
        self.count = CountUp(view.sheet, pace if fresh else 0)
        self.sheet = ScoreSheet(self.kit, self.count.sheet)
        self._cheered = not (fresh and view.standings)
        self._begun = not fresh

    @property
    def view(self) -> ResultView:
        view = self.presenter.result_view
        assert view is not None
        return view

    def notice(self, text: Message) -> None:
        """The one that comes with the result would give the winner away."""
        if self._begun and self.chat.widgets:
            self.chat.add_notice(text)
        elif self._begun:
            super().notice(text)

    def layout(self) -> None:
        view, px = self.view, self.kit.px
        chatting = self.chat.show(view.actions)
        lines = len(view.review) + (1 if view.review_note else 0)
        self.places = places = ResultsLayout(
            self.kit.window.size, self.kit.scale, len(view.standings), lines, chatting
        )
        main = sorted(in_group(view.actions, "main"), key=lambda action: action.style == "primary")
        buttons = self.actions.of(main)
        tools = self.actions.of(in_group(view.actions, "menu"), quiet=True, icons=True)
        if view.share:
            self._share.tip = view.share
            buttons.insert(-1, self._share)
        self.graph.rect = places.inset(places.graph, 12, 8)
        self.graph.chart = (
            view.chart if view.chart and self._charts.value == "chances" else view.scores
        )
        self.sheet.rect, self.sheet.sheet = places.inset(places.sheet, 12, 8), self.count.sheet
        self._charts.visible = view.chart is not None
        self._charts.rect = Rect(0, 0, px(190), px(26)).move_to(topright=self.graph.rect.topright)
        self.graph.title_gap = self._charts.rect.width if view.chart else 0
        line_up(buttons, places.buttons, px(8), "right")
        line_up(tools, places.tools, px(2), "right")
        self.chat.rect = places.inset(places.chat, 10, 10)
        self._status.rect = places.status
        self._status.content = view.status or (view.tally_line if self.count.done else None)
        review = places.inset(places.review, 12, 8)
        self._review_title, body = split_top(review, px(22), px(3))
        if [remark.line for remark in self._remarks] != list(view.review):
            self._remarks = [_Remark(self.shell, line) for line in view.review]
        rows = stacked(body, lines, px(3), px(80))
        self._note.content = view.review_note
        if view.review_note:
            self._note.rect = rows.pop()
        for remark, row in zip(self._remarks, rows, strict=True):
            remark.rect = row
        figures: list[Widget] = [self.sheet] if view.standings else []
        if view.standings and self.count.done:
            figures += [self.graph, self._charts, *self._remarks]
        if view.review_note:
            figures.append(self._note)
        self.group.widgets = [*buttons, *figures, *unpacked([self.chat]), *tools, self._status]

    def handle(self, event: Event) -> bool:
        """Any key or click skips the count, and does no more."""
        pressed = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        if pressed and not (self.count.done or self.typing):
            self.count.finish()
            return True
        return super().handle(event)

    def tick(self, now: float) -> bool:
        rows, moved = self.count.rows_shown, self.count.tick(now)
        if self.count.done and not self._cheered:
            self._cheered = True
            self.kit.sounds.play("victory")
        elif self.count.rows_shown != rows:
            self.kit.sounds.play("take")
        self._begun = True
        return moved

    def draw(self, surface: Surface) -> None:
        self.layout()
        kit, places, view, count = self.kit, self.places, self.view, self.count
        kit.background(surface)
        headline = view.headline if count.done else msg("Counting up…")
        kit.text.draw(surface, headline, kit.style(34, OCHRE, "Black"), places.headline, "centre")
        for rank, standing in reversed(list(enumerate(view.standings))):
            by_seat, by_place = places.places[standing.seat], places.places[rank]
            rect = by_seat.move((by_place.x - by_seat.x) * count.sorted, 0)
            total = count.totals[standing.seat]
            draw_place(kit, surface, standing, rect, None if count.done else total)
        figures = (places.sheet, places.graph) if view.standings else ()
        for panel in filter(None, (*figures, places.chat, places.review)):
            kit.panel(surface, panel)
        if places.review:
            self._draw_review(surface)
        for standing, rect in zip(view.standings, places.places, strict=True):
            if standing.won and count.cheering:
                draw_sparks(kit, surface, standing.seat, rect, count.cheering)
        self.group.draw(surface)

    def _copy_share(self) -> None:
        self.shell.copy(self.kit.plain(self.view.share or ""))

    def _draw_review(self, surface: Surface) -> None:
        kit, view = self.kit, self.view
        count = len(view.review)
        advice = plural("Choose it to see the move", "Choose one to see the move", count)
        title = (msg("Key moments"), "   ", Styled(advice, DUST, "Regular") if count else "")
        kit.text.draw(surface, title, kit.style(15, OCHRE, "Bold"), self._review_title)
