"""A finished match, stepped through or played like a film."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import TYPE_CHECKING

import pygame
from attrs import evolve
from pygame import Event, Surface

from mesos.frontends.gui.board.layout import side_by_side, split_top
from mesos.frontends.gui.board.view import BoardView
from mesos.frontends.gui.kit import Button, Slider, Widget, theme
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.scene import Scene
from mesos.presentation.words.events import narrate
from mesos.presentation.words.scores import History, review_lines
from mesos.rules import Record, replay

if TYPE_CHECKING:
    from mesos.bots.coach import Mistake
    from mesos.frontends.gui.app import App

_SECONDS_PER_MOVE = 0.6
"""While playing with animations turned off."""


class ReplayScreen(BoardView):
    """Given a `mistake`, it opens where that was made, with the coach's remark."""

    def __init__(
        self, app: "App", record: Record, seat: int | None = None, mistake: "Mistake | None" = None
    ) -> None:
        kit = app.kit
        self._steps = steps = replay(record)
        leave = Button(kit, "Back", app.back, tip="Leave the replay (Esc)")
        super().__init__(app, Snapshot.dealt(steps[0].position), None, leave)
        if seat is not None:
            self.pin(seat)
        self._mistake = mistake
        told = [narrate(step.events, record.players) for step in steps]
        self._all_entries = list(chain.from_iterable(told))
        self._log_lengths = list(accumulate(map(len, told)))
        self._round_starts = tuple(
            n for n, step in enumerate(steps) if any(e.kind == "round" for e in step.events)
        )
        self.playing = False
        self._stepped_at = 0.0
        self.scrubber = Slider(kit, 0, len(steps) - 1, self.go_to, marks=self._round_starts)
        self._play = Button(kit, "", self._toggle, kind="primary", tip="Play or pause (Space)")
        self._buttons = [
            Button(kit, "", partial(self._leap, -1), icon="previous", tip="Back a round (Page Up)"),
            Button(kit, "", partial(self._step, -1), icon="back", tip="Back a move (Left)"),
            self._play,
            Button(kit, "", partial(self._step, 1), icon="arrow", tip="On a move (Right)"),
            Button(kit, "", partial(self._leap, 1), icon="next", tip="On a round (Page Down)"),
        ]
        self.go_to(mistake.number - 1 if mistake else 0)

    @property
    def history(self) -> History:
        return [step.events for step in self._steps[: self.scrubber.value + 1]]

    def layout(self) -> None:
        super().layout()
        px = self.kit.px
        self._counter, rest = split_top(self.places.inset(self.places.action_panel, 10, 6), px(24))
        self.scrubber.rect, row = split_top(rest, px(34), px(4))
        for button, cell in zip(self._buttons, side_by_side(row, [1] * 5, px(5)), strict=True):
            button.rect = cell
        self.refresh()

    def controls(self) -> Sequence[Widget]:
        return [self.scrubber, *self._buttons]

    def compose(self, scene: Scene) -> Scene:
        self._play.icon = "pause" if self.playing else "play"
        mistake = self._mistake
        if mistake and mistake.number - 1 == self.scrubber.value and not scene.beat:
            self.note.show("Coach.", review_lines([mistake])[0], {"Close": self._forget_mistake})
            return evolve(scene, advised=mistake.better)
        self.note.hide()
        return scene

    def draw_controls(self, surface: Surface) -> None:
        kit, scrubber = self.kit, self.scrubber
        kit.text.draw(surface, "Replay", kit.style(16, theme.OCHRE, "Bold"), self._counter)
        count = f"Move {scrubber.value} of {scrubber.maximum}"
        kit.text.draw(surface, count, kit.style(15), self._counter, "right")

    def tick(self, now: float) -> bool:
        moved = super().tick(now)
        rested = self.app.settings.pace or now - self._stepped_at >= _SECONDS_PER_MOVE
        if self.playing and not self.playback.beat and rested:
            self._stepped_at = now
            self.playing = self._advance()
            return True
        return moved

    def handle(self, event: Event) -> bool:
        """The arrows step through the match, until Tab hands them to the pieces and buttons."""
        keys: dict[int | None, Callable[[], object]] = {
            pygame.K_SPACE: self._toggle,
            pygame.K_LEFT: partial(self._step, -1),
            pygame.K_RIGHT: partial(self._step, 1),
            pygame.K_PAGEUP: partial(self._leap, -1),
            pygame.K_PAGEDOWN: partial(self._leap, 1),
            pygame.K_HOME: partial(self.go_to, 0),
            pygame.K_END: partial(self.go_to, self.scrubber.maximum),
        }
        action, group = keys.get(pressed_key(event)), self.group
        if action is None or (group.by_keyboard and group.focused not in (None, self.scrubber)):
            return super().handle(event)
        action()
        return True

    def go_to(self, number: int) -> None:
        """Show the table after this many moves, and pause."""
        began = max(start for start in self._round_starts if start <= number)
        rows = Snapshot.dealt(self._steps[began].position).rows
        self.playback.catch_up(Snapshot(self._steps[number].position, rows))
        self.playing = False
        self._reach(number)

    def _reach(self, number: int) -> None:
        self.scrubber.value = number
        self.entries = self._all_entries[: self._log_lengths[number]]

    def _advance(self) -> bool:
        number = self.scrubber.value + 1
        if number == len(self._steps):
            return False
        self.playback.add(self._steps[number].position, self._steps[number].events)
        self._reach(number)
        return True

    def _step(self, direction: int) -> None:
        self.go_to(max(0, self.scrubber.value + min(0, direction)))
        if direction > 0:
            self._advance()

    def _leap(self, direction: int) -> None:
        here, stops = self.scrubber.value, (*self._round_starts, self.scrubber.maximum)
        ahead = [stop for stop in stops if (stop - here) * direction > 0]
        self.go_to(min(ahead, key=lambda stop: abs(stop - here), default=here))

    def _toggle(self) -> None:
        if not self.playing and self.scrubber.value == self.scrubber.maximum:
            self.go_to(0)
        self.playing = not self.playing

    def _forget_mistake(self) -> None:
        self._mistake = None
