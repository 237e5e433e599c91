"""A finished match, or the moves that a player missed, stepped through or played like a film."""

from collections.abc import Sequence

import pygame
from attrs import evolve
from pygame import Event

from mesos.frontends.gui.board.layout import Layout
from mesos.frontends.gui.board.view import BoardView
from mesos.frontends.gui.keys import SPACE, action_for, with_key
from mesos.frontends.gui.kit import Button, Label, Slider, Widget, on_lines, theme
from mesos.frontends.gui.kit.geometry import side_by_side, split_top
from mesos.frontends.gui.kit.widgets.chart import ChartView
from mesos.frontends.gui.kit.widgets.containers import Grid, unpacked
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.scene import Scene
from mesos.presentation.interfaces import Topic
from mesos.presentation.message import Listed, msg
from mesos.presentation.review import Grade
from mesos.presentation.views.pages import ReplayView

_SECONDS_PER_MOVE = 0.6
"""While playing with animations turned off."""
_RECAP_PACE = 0.7
_GRADES: dict[Grade, tuple[str, float]] = {
    "best": (theme.GOOD, 4),
    "good": (theme.DUST, 4),
    "inaccuracy": (theme.OCHRE, 6),
    "mistake": (theme.RUST, 8),
    "blunder": (theme.BAD, 11),
}
"""The colour and size of a move's dot on the scrubber. The worse, the larger."""
_DOTS = msg("Each dot is a graded move. The larger and redder, the more it cost.")


class ReplayScreen(BoardView[ReplayView]):
    def __init__(self, shell: Shell) -> None:
        view = shell.presenter.screen
        assert isinstance(view, ReplayView)
        self._page = shell.presenter.page
        super().__init__(shell, view)
        kit, cursor = self.kit, view.cursor
        self.playing = view.recap
        self._stepped_at = 0.0
        self._title = Label(kit, view.title, 16, theme.OCHRE, "Bold")
        self._counter = Label(kit, size=15, align="right")
        self._buttons = Grid(kit, tallest=34, most_rows=1)
        self.scrubber = Slider(kit, cursor.last, cursor.round_starts, self.go_to)
        self.chart = ChartView(kit, on_point=self.go_to)
        self._progress = Label(kit, "", 13, theme.DUST, align="centre")
        self._foot = Grid(kit, tallest=30, most_rows=2)
        self.scrubber.value = self._reached = cursor.number
        self._play = Button(
            kit, "", self._toggle, kind="primary", tip=with_key(msg("Play or pause"), SPACE)
        )

    def fresh_view(self) -> ReplayView | None:
        view = self.presenter.screen
        return view if self.presenter.page is self._page and isinstance(view, ReplayView) else None

    def make_layout(self) -> Layout:
        players, reviewed = len(self.view.board.position.seats), self.view.chart is not None
        return Layout(self.kit.window.size, self.kit.scale, players, remarks=reviewed)

    @property
    def pace(self) -> float:
        return super().pace * (_RECAP_PACE if self.view.recap else 1)

    def layout(self) -> None:
        super().layout()
        px = self.kit.px
        head, rest = split_top(self.places.inset(self.places.action_panel, 10, 6), px(24))
        self._title.rect, self._counter.rect = side_by_side(head, (1, 1), px(6))
        self.scrubber.rect, self._buttons.rect = split_top(rest, px(34), px(4))
        self.refresh()

    def compose(self, scene: Scene) -> Scene:
        view = self.view
        self._counter.content = view.counter
        self._play.icon = "pause" if self.playing else "play"
        paging = self.actions.of(in_group(view.actions, "paging"), icons=True)
        self._buttons.widgets = [*paging[:2], self._play, *paging[2:]]
        self._share_side_panel()
        if view.remark and not scene.beat:
            self.note.show(self.places.note, msg("Coach."), view.remark)
            return evolve(scene, advised=view.advised, played=view.played)
        self.note.hide()
        return scene

    def _share_side_panel(self) -> None:
        """A review's chart takes the place of the log. Under either are the page's buttons."""
        view, px = self.view, self.kit.px
        self.scrubber.dots = {number: _GRADES[grade] for number, grade in view.grades.items()}
        self._progress.content, self._progress.visible = view.progress, bool(view.progress)
        others = [each for each in in_group(view.actions, "main", "menu") if each != view.way_back]
        self._foot.widgets = self.actions.of(others)
        tally = Listed(view.tally.values(), "comma")
        self.scrubber.tip = on_lines(_DOTS, tally) if view.grades else None
        room = self.places.inset(self.places.chat_panel, 8, 7)
        rows = min(2, len(others))
        room, self._foot.rect = split_top(room, room.height - px(34) * rows, px(4))
        if view.progress:
            room, self._progress.rect = split_top(room, room.height - px(20))
        self.chart.chart, self.chart.rect, self.log.rect = view.chart, room, room
        self.chart.visible, self.log.visible = view.chart is not None, view.chart is None

    def controls(self) -> Sequence[Widget]:
        panel = [self._title, self._counter, self.scrubber, self._buttons]
        return unpacked([*panel, self.chart, self._progress, self._foot])

    def corner(self) -> Sequence[Widget]:
        return self.actions.of([self.view.way_back] if self.view.way_back else [])

    def changed(self, topic: Topic) -> None:
        """One move forward is animated. Any other change of place is shown at once."""
        cursor = self.view.cursor
        if self.places.remarks != (self.view.chart is not None):
            self.layout()
        if cursor.number == self._reached + 1:
            self.playback.catch_up()
            self.playback.add(cursor.position, cursor.steps[cursor.number].events)
        elif cursor.number != self._reached:
            self.playback.catch_up(Snapshot(cursor.position, cursor.rows))
        if cursor.number not in (self._reached, self._reached + 1):
            self.playing = False
        self.scrubber.value = self._reached = cursor.number

    def tick(self, now: float) -> bool:
        moved, view = super().tick(now), self.view
        rested = self.pace or now - self._stepped_at >= _SECONDS_PER_MOVE
        if not (self.playing and rested) or self.playback.beat:
            return moved
        self._stepped_at = now
        if view.cursor.number < view.cursor.last:
            self.shell.perform("step")
        elif view.recap:
            self.shell.perform("back")
        else:
            self.playing = False
        return True

    def handle(self, event: Event) -> bool:
        """The arrows step through the match, until Tab hands them to the pieces and buttons."""
        key, group = pressed_key(event), self.group
        if group.by_keyboard and group.focused not in (None, self.scrubber):
            return super().handle(event)
        if key == pygame.K_SPACE and self.view.recap and self.playing:
            self.shell.perform("back")
        elif key == pygame.K_SPACE:
            self._toggle()
        elif key in (pygame.K_HOME, pygame.K_END):
            self.go_to(0 if key == pygame.K_HOME else self.scrubber.maximum)
        elif action := action_for(key, self.view.actions):
            self.playing = False
            if not action.closed:
                self.shell.choose(action)
        else:
            return super().handle(event)
        return True

    def go_to(self, number: int) -> None:
        """Show the table after this many moves, and pause."""
        self.playing = False
        self.shell.perform("go-to", str(number))
        self.playback.catch_up()

    def _toggle(self) -> None:
        if not self.playing and self.scrubber.value == self.scrubber.maximum:
            self.go_to(0)
        self.playing = not self.playing
