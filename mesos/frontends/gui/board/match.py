"""A match as a player or a spectator sees it, and all that they can do in it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame
from attrs import evolve
from pygame import Event, Surface

from mesos.client.interfaces import Alert, Topic
from mesos.frontends.gui.board.panels.action_panel import ActionPanel
from mesos.frontends.gui.board.panels.chat_panel import ChatPanel
from mesos.frontends.gui.board.panels.menu import open_menu
from mesos.frontends.gui.board.results import ResultsScreen
from mesos.frontends.gui.board.view import BoardView
from mesos.frontends.gui.kit import Button, Content, Icon, Widget
from mesos.frontends.gui.kit.widgets.widget import ENTER_KEYS, pressed_key
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.lessons import Lesson, next_lesson
from mesos.presentation.board.playback import MAX_LAG
from mesos.presentation.board.scene import Scene
from mesos.presentation.translator import Translator
from mesos.presentation.words.basics import countdown
from mesos.presentation.words.events import Entry
from mesos.presentation.words.game.hints import hint_lines
from mesos.presentation.words.scores import History, result_headline
from mesos.presentation.words.tables import absence_text, pause_text, turn_text
from mesos.rules import PASS, Position
from mesos.rules import Event as GameEvent

if TYPE_CHECKING:
    from mesos.bots.coach import Hint, Mistake
    from mesos.frontends.gui.app import App

_MAX_LAG_ON_THE_CLOCK = 1.5
_URGENT_SECONDS = 10
_REFUSAL_SECONDS = 3


class MatchScreen(BoardView):
    def __init__(self, app: "App") -> None:
        assert app.client.model.match is not None
        self.match = match = app.client.model.match
        menu = Button(app.kit, "Menu", partial(open_menu, app, match), tip="The menu (M)")
        super().__init__(app, Snapshot(match.position, match.rows), match.seat, menu)
        self.entries = list(match.log)
        self.chat_panel = ChatPanel(app, match)
        self.action_panel = ActionPanel(
            app,
            match,
            hint=self._ask_hint,
            give_up_pick=partial(self.choose, PASS),
            skip=self.playback.catch_up,
            results=self._show_results,
        )
        self.review: list[Mistake] | None = None
        self._hint: tuple[Position, Hint] | None = None
        self._lesson: Lesson | None = None
        self._results_due = True
        self._enter_held = False
        self._refused: tuple[str, float] | None = None
        self._timers: object = None
        self._choices: tuple[object, ...] = ()

    @property
    def history(self) -> History:
        return self.match.history

    # What is shown

    def layout(self) -> None:
        super().layout()
        self.playback.catch_up()
        self.log.rect = self.chat_panel.place(self.places)
        self.action_panel.place(self.places)
        self.refresh()

    def compose(self, scene: Scene) -> Scene:
        match, now = self.match, self.model.now
        absences = {seat: absence_text(match, away, now) for seat, away in match.away.items()}
        scene = evolve(scene, absences=absences)
        if self._hint and (self._hint[0] != match.planned or not match.legal):
            self._hint = None
        if not scene.beat:
            advised = self._hint[1].move if self._hint else None
            scene = evolve(scene, plan=match.plan, legal=tuple(match.legal), advised=advised)
        self.action_panel.update(scene)
        self._write_note(scene)
        return scene

    def refresh(self) -> None:
        super().refresh()
        self._lead_focus()

    def controls(self) -> Sequence[Widget]:
        return [*self.action_panel.widgets, *self.chat_panel.widgets]

    def status(self) -> Content:
        match, scene, now = self.match, self.scene, self.model.now
        if self._refused:
            return (Icon("warning"), " ", self._refused[0])
        if scene.beat:
            return super().status()
        if match.result:
            return result_headline(match.result)
        if match.paused:
            return (Icon("pause"), " Paused")
        words = super().status()
        if scene.plan and not match.sending:
            words = turn_text(scene.planned, self.seat)
            words = "Confirm your picks, or undo." if scene.plan.complete else words
        if (left := match.clock_left(now)) is None:
            return words
        return (
            *((words,) if isinstance(words, str) else words),
            "   ",
            Icon("clock"),
            countdown(left),
        )

    def draw_controls(self, surface: Surface) -> None:
        self.action_panel.draw(surface)
        self.chat_panel.draw(surface)

    def refusal(self, move: str) -> str | None:
        """Cards are studied while placing, and that needs no rebuke. A click still gets one."""
        timely = (move in self.places.tiles) == (self.match.position.phase == "place")
        return self.client.turn.why_not(move) if self.match.my_turn and timely else None

    def urgent(self) -> bool:
        left = self.match.clock_left(self.model.now)
        hurry = self.match.my_turn and left is not None and left <= _URGENT_SECONDS
        return self._refused is not None or (hurry and not self.scene.beat)

    def max_lag(self) -> float:
        timed = self.match.my_turn and self.match.clock_left(self.model.now) is not None
        return _MAX_LAG_ON_THE_CLOCK if timed else MAX_LAG

    def tick(self, now: float) -> bool:
        match, moved = self.match, super().tick(now)
        if self._results_due and match.result and not self.playback.beat:
            self.kit.sounds.play("victory" if match.result.standings else "event")
            self._show_results()
        if self._refused and now >= self._refused[1]:
            self._refused = None
        left = match.clock_left(now)
        absences = [absence_text(match, away, now) for away in match.away.values()]
        timers = (left and countdown(left), pause_text(match, now), absences, self._refused)
        before, self._timers = self._timers, timers
        return moved or before != timers

    # From the model

    def changed(self, topic: Topic) -> None:
        match = self.match
        if topic in ("plan", "match"):
            self._refused = None
        if topic == "plan" and match.sending:
            self._learn()
        elif topic == "match" and self.playback.latest.position != match.position:
            self.playback.catch_up(Snapshot(match.position, match.rows))

    def moved(self, before: Position, after: Position, events: list[GameEvent]) -> None:
        if self.model.match is self.match:
            self.playback.add(after, events)

    def logged(self, entry: Entry) -> None:
        if entry.kind == "chat":
            self.chat_panel.update()
            self.log.rect = self.chat_panel.place(self.places)
        elif entry.kind != "error" and self.model.match is self.match:
            self.entries.append(entry)

    def alerted(self, alert: Alert) -> None:
        if alert == "hurry":
            self.playback.catch_up()

    # From the player

    def handle(self, event: Event) -> bool:
        key, field = pressed_key(event), self.chat_panel.field
        if event.type == pygame.KEYUP:
            self._enter_held = False
        if key == pygame.K_ESCAPE and field.focused:
            self.group.focus(None)
        elif key == pygame.K_SPACE and not field.focused:
            # It never chooses, or a late wish to skip would make a move.
            self.playback.catch_up()
        elif key in ENTER_KEYS and not field.focused:
            self._enter(event)
        elif key == pygame.K_t and self.chat_panel.widgets and not field.focused:
            self.group.focus(field)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.action_panel.undo()
        else:
            return super().handle(event)
        return True

    def _enter(self, event: Event) -> None:
        """Once for each press: the focus moves on by itself, so repeats would play a whole turn."""
        if self._enter_held:
            return
        if self.group.by_keyboard and self.group.focused:
            super().handle(event)
        else:
            self.action_panel.confirm()
        self._enter_held = self.app.screen is self and not self.app.dialog

    def shortcut(self, key: int) -> bool:
        menu = partial(open_menu, self.app, self.match)
        actions: dict[int, Callable[[], object]] = {
            pygame.K_h: self._ask_hint,
            pygame.K_p: partial(self.choose, PASS),
            pygame.K_u: self.action_panel.undo,
            pygame.K_BACKSPACE: self.action_panel.undo,
            pygame.K_k: self._dismiss_note,
            pygame.K_m: menu,
            pygame.K_ESCAPE: self.action_panel.abandon if self.match.plan else menu,
            **dict.fromkeys(ENTER_KEYS, self.action_panel.confirm),
            **{ord(tile.lower()): partial(self.choose, tile) for tile in self.places.tiles},
        }
        if self.match.result:
            actions[pygame.K_r] = self._show_results
        if key not in actions:
            return super().shortcut(key)
        actions[key]()
        return True

    def choose(self, move: str) -> None:
        match = self.match
        unseen = self.playback.shown.position.round != match.position.round
        self.playback.catch_up()
        # A choice aimed at last round's table only brings the board up to date.
        if unseen:
            return
        if match.plan and move in match.plan.moves:
            while match.plan and move in match.plan.moves and not match.sending:
                self.client.turn.undo()
            return
        if refusal := self.client.turn.why_not(move):
            self._refused = (refusal, self.model.now + _REFUSAL_SECONDS)
            return
        self.unpin()
        if not match.plan:
            self._learn()
        self.app.attempt(self.client.turn.choose(move))

    def _lead_focus(self) -> None:
        """Whenever the choices change, a player who uses the keys is taken to the next."""
        scene, group = self.scene, self.group
        choices = (scene.legal, scene.staged)
        if choices == self._choices:
            return
        self._choices = choices
        targets: list[Widget] = [self.spots[move] for move in scene.legal if move in self.spots]
        if scene.plan and scene.plan.complete:
            targets = [self.action_panel.confirm_button]
        if group.by_keyboard and targets and group.focused not in (*targets, self.chat_panel.field):
            group.focus(targets[0])

    def _ask_hint(self) -> None:
        async def ask() -> None:
            self.action_panel.thinking = True
            try:
                hint = await self.client.practice.hint()
            finally:
                self.action_panel.thinking = False
            self._hint = (self.match.planned, hint)

        self.playback.catch_up()
        if not self.action_panel.thinking:
            self.app.attempt(ask())

    def _write_note(self, scene: Scene) -> None:
        settings, self._lesson = self.app.settings, None
        choosing = (scene.legal or scene.plan) and not self.match.sending
        if settings.prompts and choosing and not self._hint:
            self._lesson = next_lesson(scene, settings.prompts_seen)
        if self._hint and not scene.beat:
            move = self._hint[1].move
            reason = " ".join(map(Translator().text, hint_lines(self._hint[1])))
            follow = partial(self.choose, move)
            self.note.show("Hint.", reason, {"Do it": follow, "Close (K)": self._dismiss_note})
            self.note.subject = None
        elif lesson := self._lesson:
            stop = partial(self.app.change_settings, prompts=False)
            self.note.show(
                self.kit.plain(lesson.title),
                self.kit.plain(lesson.text),
                {"OK (K)": self._learn, "No more tips": stop},
            )
            self.note.subject = self.places.area(lesson.target(scene), scene)
        else:
            self.note.hide()

    def _learn(self) -> None:
        lesson, self._lesson = self._lesson, None
        if lesson:
            self.app.change_settings(prompts_seen=(*self.app.settings.prompts_seen, lesson.name))

    def _dismiss_note(self) -> None:
        self._learn()
        self._hint = None

    def _show_results(self) -> None:
        self._results_due = False
        self.app.close_dialog()
        self.app.push(ResultsScreen(self.app, self))
