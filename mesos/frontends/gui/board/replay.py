"""A finished match, or the moves that a player missed, stepped through or played like a film."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from attrs import evolve
from pygame import Event, Surface

from mesos.frontends.gui.board.geometry import side_by_side, split_top
from mesos.frontends.gui.board.view import BoardView
from mesos.frontends.gui.keys import ESCAPE, SPACE
from mesos.frontends.gui.kit import Button, Content, Label, Slider, Widget, theme
from mesos.frontends.gui.kit.widgets.chart import ChartView
from mesos.frontends.gui.kit.widgets.containers import Grid, unpacked
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.shell.action_widgets import ActionWidgets, in_group, with_key
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.scene import Scene
from mesos.presentation.interfaces import Topic
from mesos.presentation.message import Message, msg
from mesos.presentation.review import Grade
from mesos.presentation.views.board import Board
from mesos.presentation.views.pages import ReplayView
from mesos.presentation.views.screen import Tone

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
_KEY_NAMES: dict[str, Message | str] = {
    "round-back": "PgUp",
    "step-back": "←",
    "step": "→",
    "round": "PgDn",
    "next-mistake": "X",
    "back": ESCAPE,
}
_STEP_KEYS = {
    pygame.K_LEFT: "step-back",
    pygame.K_RIGHT: "step",
    pygame.K_x: "next-mistake",
    pygame.K_PAGEUP: "round-back",
    pygame.K_PAGEDOWN: "round",
}


class ReplayScreen(BoardView):
    def __init__(self, shell: Shell) -> None:
        view = shell.presenter.screen
        assert isinstance(view, ReplayView)
        self._view, self._page = view, shell.presenter.page
        super().__init__(shell)
        kit, cursor = self.kit, view.cursor
        self.actions = ActionWidgets(shell, _KEY_NAMES)
        self.playing = view.recap
        self._stepped_at = 0.0
        self._extras: list[Widget] = []
        self._buttons: list[Widget] = []
        self.scrubber = Slider(
            kit, cursor.number, cursor.last, self.go_to, marks=cursor.round_starts
        )
        self.chart = ChartView(kit, self.go_to)
        self._progress = Label(kit, "", 13, theme.DUST, align="centre")
        self._foot = Grid(kit, tallest=30, most_rows=2)
        self._reached = cursor.number
        self._play = Button(
            kit, "", self._toggle, kind="primary", tip=with_key(msg("Play or pause"), SPACE)
        )

    @property
    def view(self) -> ReplayView:
        """It keeps its last view, if the page has closed."""
        view = self.presenter.screen if self.presenter.page is self._page else None
        if isinstance(view, ReplayView):
            self._view = view
        return self._view

    @property
    def board(self) -> Board:
        return self.view.board

    @property
    def pace(self) -> float:
        return super().pace * (_RECAP_PACE if self.view.recap else 1)

    def layout(self) -> None:
        super().layout()
        px = self.kit.px
        self._counter, rest = split_top(self.places.inset(self.places.action_panel, 10, 6), px(24))
        self.scrubber.rect, self._row = split_top(rest, px(34), px(4))
        self.refresh()

    def compose(self, scene: Scene) -> Scene:
        view, px = self.view, self.kit.px
        self._play.icon = "pause" if self.playing else "play"
        paging = self.actions.of(in_group(view.actions, "paging"), icons=True)
        self._buttons = [*paging[:2], self._play, *paging[2:]]
        for button, cell in zip(
            self._buttons, side_by_side(self._row, [1] * len(self._buttons), px(5)), strict=True
        ):
            button.rect = cell
        self._extras = self.actions.of(
            a for a in in_group(view.actions, "main", "menu") if a.id != "back"
        )
        self._share_side_panel()
        if view.remark and not scene.beat:
            self.note.show(msg("Coach."), view.remark, [])
            return evolve(scene, advised=view.advised, played=view.played)
        self.note.hide()
        return scene

    def _share_side_panel(self) -> None:
        """A review's chart takes the place of the log. Under either are the page's buttons."""
        view, px = self.view, self.kit.px
        self.scrubber.dots = {number: _GRADES[grade] for number, grade in view.grades.items()}
        self._progress.content, self._progress.visible = view.progress or "", bool(view.progress)
        self._foot.widgets = self._extras
        room = self.places.inset(self.places.chat_panel, 8, 7)
        rows = min(2, len(self._extras))
        room, self._foot.rect = split_top(room, room.height - px(34) * rows, px(4))
        if view.progress:
            room, self._progress.rect = split_top(room, room.height - px(20))
        self.chart.chart, self.chart.rect, self.log.rect = view.chart, room, room
        self.chart.visible, self.log.visible = view.chart is not None, view.chart is None

    def controls(self) -> Sequence[Widget]:
        return [self.scrubber, *self._buttons, self.chart, self._progress, *unpacked([self._foot])]

    def corner(self) -> Widget:
        return self.actions.button(next(each for each in self.view.actions if each.id == "back"))

    def status(self) -> tuple[Content, Tone]:
        return self.view.prompt, "calm"

    def draw_controls(self, surface: Surface) -> None:
        kit, (left, right) = self.kit, side_by_side(self._counter, (1, 1), self.kit.px(6))
        kit.text.draw(surface, self.view.title, kit.style(16, theme.OCHRE, "Bold"), left)
        kit.text.draw(surface, self.view.counter, kit.style(15), right, "right")

    def changed(self, topic: Topic) -> None:
        """One move forward is animated. Any other change of place is shown at once."""
        cursor = self.view.cursor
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
        keys: dict[int | None, Callable[[], object]] = {
            pygame.K_SPACE: partial(self.shell.perform, "back")
            if self.view.recap and self.playing
            else self._toggle,
            pygame.K_HOME: partial(self.go_to, 0),
            pygame.K_END: partial(self.go_to, self.scrubber.maximum),
            **{key: partial(self._move, id) for key, id in _STEP_KEYS.items()},
        }
        action, group = keys.get(pressed_key(event)), self.group
        if action is None or (group.by_keyboard and group.focused not in (None, self.scrubber)):
            return super().handle(event)
        action()
        return True

    def go_to(self, number: int) -> None:
        """Show the table after this many moves, and pause."""
        self.playing = False
        self.shell.perform("go-to", str(number))
        self.playback.catch_up()

    def _move(self, id: str) -> None:
        self.playing = False
        if any(each.id == id and not each.closed for each in self.view.actions):
            self.shell.perform(id)

    def _toggle(self) -> None:
        if not self.playing and self.scrubber.value == self.scrubber.maximum:
            self.go_to(0)
        self.playing = not self.playing
