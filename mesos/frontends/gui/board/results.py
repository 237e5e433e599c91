"""The end of a match: the score is counted up, then come the places, the review and the chat."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.geometry import split_top, stacked
from mesos.frontends.gui.board.layout import ResultsLayout
from mesos.frontends.gui.board.paint.charts import draw_score_sheet, scores_chart
from mesos.frontends.gui.board.paint.lettering import fits
from mesos.frontends.gui.board.paint.podium import draw_place, draw_sparks
from mesos.frontends.gui.keys import ESCAPE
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
from mesos.frontends.gui.kit.theme import CHALK, DUST, OCHRE, faded
from mesos.frontends.gui.kit.widgets.chart import ChartView
from mesos.frontends.gui.kit.widgets.containers import unpacked
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.shell.action_widgets import ActionWidgets, in_group
from mesos.frontends.gui.shell.chat import Chat
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.count_up import CountUp
from mesos.presentation.message import Message, msg
from mesos.presentation.views.result import ResultView, ReviewLine

_IN_THE_CORNER = ("record", "ranking", "guide", "settings", "disconnect")
"""These need no more than an icon."""


class _Remark(Hotspot):
    """A line of the coach's review. Choosing it shows the move on the board."""

    def __init__(self, shell: Shell, line: ReviewLine) -> None:
        super().__init__(
            shell.kit, partial(shell.choose, line.action) if line.action else lambda: None
        )
        self.line = line
        self._label = Label(self.kit, size=14)

    def draw(self, surface: Surface) -> None:
        kit, label = self.kit, self._label
        kit.plate(surface, self.rect, faded(CHALK, 0.14 if self.hovered else 0.05))
        label.rect = self.rect.inflate(-kit.px(16), -kit.px(6))
        lines = list(self.line.lines)
        while len(lines) > 1 and not fits(
            kit, on_lines(*lines, between=" "), kit.style(13), label.rect
        ):
            lines.pop()
        label.content = on_lines(*lines, between=" ")
        self.tip = "" if lines == self.line.lines else on_lines(*self.line.lines, between=" ")
        label.draw(surface)


class ResultsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        view = self.view
        self.actions = ActionWidgets(shell, {"board": ESCAPE, "next": "F4", "ranking": "F3"})
        self.chat = Chat(shell, size=15)
        self._status = Label(self.kit, "", 16, OCHRE, "Semibold", align="centre")
        self.graph = ChartView(self.kit)
        charts = {"chances": msg("Chances"), "scores": msg("Score", context="sheet")}
        self._charts = Choice(self.kit, charts, "chances", lambda chosen: shell.redraw())
        self._share = Button(self.kit, msg("Share"), self._copy_share, icon="copy")
        self._remarks: list[_Remark] = []
        fresh, shell.counted_up = shell.counted_up is not view.over, view.over
        pace = self.presenter.preferences.current.display.pace
        self.count = CountUp(view.sheet, pace if fresh else 0)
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
        chatting, reviewing = self.chat.show(view.actions), bool(view.review or view.review_note)
        self.places = places = ResultsLayout(
            self.kit.window.size, self.kit.scale, len(view.standings), reviewing, chatting
        )
        corner = [each for each in in_group(view.actions, "menu") if each.id in _IN_THE_CORNER]
        others = [each for each in in_group(view.actions, "main", "menu") if each not in corner]
        # The review's button goes once it has begun. It is outermost, so that no other moves.
        others.sort(key=lambda action: (action.id != "review", action.style == "primary"))
        buttons = self.actions.of(others)
        tools = self.actions.of(corner, quiet=True, icons=True)
        if view.share:
            self._share.tip = view.share
            buttons.insert(-1, self._share)
        self.graph.rect = places.inset(places.graph, 12, 8)
        by_round = scores_chart([each.nickname for each in view.over.standings], view.rounds)
        self.graph.chart = (
            view.chart if view.chart and self._charts.value == "chances" else by_round
        )
        self._charts.visible = view.chart is not None
        self._charts.rect = Rect(0, 0, px(190), px(26)).move_to(topright=self.graph.rect.topright)
        self.graph.title_gap = self._charts.rect.width if view.chart else 0
        line_up(buttons, places.buttons, px(8), "right")
        line_up(tools, places.tools, px(2), "right")
        self.chat.rect = places.inset(places.chat, 10, 10)
        self._status.rect, self._status.content = places.status, view.status or ""
        self._review_title, self._review_body = split_top(
            places.inset(places.review, 12, 8), px(22), px(3)
        )
        if [remark.line for remark in self._remarks] != list(view.review):
            self._remarks = [_Remark(self.shell, line) for line in view.review]
        for remark, row in zip(
            self._remarks,
            stacked(self._review_body, len(self._remarks), px(3), px(80)),
            strict=True,
        ):
            remark.rect = row
        later: Sequence[Widget] = (
            [self.graph, self._charts, *self._remarks] if self.count.done and view.standings else ()
        )
        self.group.widgets = [*buttons, *later, *unpacked([self.chat]), *tools, self._status]

    def handle(self, event: Event) -> bool:
        key, typing = pressed_key(event), self.group.focused is self.shell.chat_field
        if not (self.count.done or typing) and (key or event.type == pygame.MOUSEBUTTONDOWN):
            self.count.finish()
        elif key == pygame.K_ESCAPE and typing:
            self.group.focus(None)
        elif key == pygame.K_ESCAPE:
            self.shell.choose_by_id("board")
        elif key == pygame.K_t and self.chat.widgets and not typing:
            self.group.focus(self.shell.chat_field)
        else:
            return super().handle(event)
        return True

    def tick(self, now: float) -> bool:
        rows, moved = self.count.rows_shown, self.count.tick(now)
        if self.count.done and not self._cheered:
            self._cheered = True
            self.kit.sounds.play("victory")
        elif self.count.rows_shown != rows:
            self.kit.sounds.play("take")
        if not self._begun:
            self._begun = True
            if self.view.over.practice and any(each.id == "review" for each in self.view.actions):
                self.shell.perform("review")
        return moved

    def draw(self, surface: Surface) -> None:
        self.layout()
        kit, places, view, count = self.kit, self.places, self.view, self.count
        kit.background(surface)
        headline = view.headline if count.done else msg("Counting up…")
        kit.text.draw(surface, headline, kit.style(34, OCHRE, "Black"), places.headline, "centre")
        for standing in reversed(view.standings):
            by_seat, by_place = (
                places.places[standing.seat],
                places.places[view.standings.index(standing)],
            )
            rect = by_seat.move((by_place.x - by_seat.x) * count.sorted, 0)
            total = count.totals[standing.seat]
            draw_place(kit, surface, standing, rect, None if count.done else total)
        if view.standings:
            self._draw_figures(surface)
        for panel in filter(None, (places.chat, places.review)):
            kit.panel(surface, panel)
        if places.review:
            self._draw_review(surface)
        for standing, rect in zip(view.standings, places.places, strict=True):
            if standing.won and count.cheering:
                draw_sparks(kit, surface, standing.seat, rect, count.cheering)
        self.group.draw(surface)

    def _draw_figures(self, surface: Surface) -> None:
        kit, places, view = self.kit, self.places, self.view
        for panel in (places.sheet, places.graph):
            kit.panel(surface, panel)
        nicknames = [result.nickname for result in view.over.standings]
        draw_score_sheet(
            kit, surface, nicknames, self.count.rows, places.inset(places.sheet, 12, 8)
        )

    def _copy_share(self) -> None:
        self.shell.copy(self.kit.plain(self.view.share or ""))

    def _draw_review(self, surface: Surface) -> None:
        kit, view = self.kit, self.view
        advice = Styled(msg("Choose one to see it"), DUST, "Regular") if view.review else ""
        title = (msg("Your costliest choices"), "   ", advice)
        kit.text.draw(surface, title, kit.style(15, OCHRE, "Bold"), self._review_title)
        if view.review_note:
            kit.text.draw(
                surface, view.review_note, kit.style(16, DUST), self._review_body, "centre"
            )
