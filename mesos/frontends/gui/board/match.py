"""A match as a player or a spectator sees it."""

from collections.abc import Sequence
from functools import partial

import pygame
from attrs import evolve
from pygame import Event, Rect, Surface

from mesos.frontends.gui.board.panels.action_panel import ActionPanel
from mesos.frontends.gui.board.sheets import Sheets
from mesos.frontends.gui.board.view import BoardView
from mesos.frontends.gui.keys import FUNCTION_KEYS, SPACE, action_for, with_key
from mesos.frontends.gui.kit import (
    Button,
    Content,
    Icon,
    Label,
    Parts,
    Styled,
    Widget,
    on_lines,
    theme,
)
from mesos.frontends.gui.kit.geometry import side_by_side, split_top
from mesos.frontends.gui.kit.widgets.containers import unpacked
from mesos.frontends.gui.kit.widgets.widget import ENTER_KEYS, pressed_key
from mesos.frontends.gui.shell.action_widgets import in_group
from mesos.frontends.gui.shell.chat import Chat
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.actions.model import Action
from mesos.presentation.board.beats import Snapshot
from mesos.presentation.board.playback import MAX_LAG
from mesos.presentation.board.scene import Scene
from mesos.presentation.interfaces import Alert, Topic
from mesos.presentation.message import Countdown, Message, msg
from mesos.presentation.views.match import MatchView
from mesos.presentation.views.screen import Tone
from mesos.rules import Event as GameEvent
from mesos.rules import Position

_MAX_LAG_ON_THE_CLOCK = 1.5
_REFUSAL_SECONDS = 3
_MOVING_KEYS = (pygame.K_TAB, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)


class MatchScreen(BoardView[MatchView]):
    def __init__(self, shell: Shell) -> None:
        view = shell.presenter.match_view
        assert view is not None
        self.match = view.match
        super().__init__(shell, view)
        kit = self.kit
        self.action_panel = ActionPanel(kit)
        self.chat = Chat(shell, size=13, prompt=with_key(msg("Say something"), "T"))
        self.news = Label(kit, "", 14, theme.OCHRE, "Semibold", top=True)
        self._table = Label(kit, view.table, 12, theme.DUST, align="centre")
        self._menu = Button(kit, msg("Menu"), self._open_menu, tip=with_key(msg("Menu"), "M"))
        self._skip = Button(kit, with_key(msg("Skip"), SPACE), self.playback.catch_up, icon="fast")
        self._close = Button(kit, with_key(msg("Close"), "K"), partial(shell.perform, "dismiss"))
        self.board_log.heard = view.board.version
        if view.missed:
            self.board_log.mark_missed(self.match.missed)
        self._lesson_subject: Rect | None = None
        self._enter_held = False
        self._refused: tuple[Message, float] | None = None
        self._timers: object = None
        self._choices: tuple[object, ...] = ()

    def fresh_view(self) -> MatchView | None:
        view = self.presenter.match_view
        return view if view and view.match is self.match else None

    @property
    def caption(self) -> Message:
        view = self.view
        title = (
            msg("{round} · {table}", round=view.title, table=view.table)
            if view.table
            else view.title
        )
        return msg("Your turn · {round}", round=title) if self.match.my_turn else title

    @property
    def lingering(self) -> bool:
        """The final scoring is left to the results, which count it up."""
        beat, current = self.playback.beat, self.presenter.model.match is self.match
        return current and beat is not None and beat.lead.kind != "scoring"

    # What is shown

    def layout(self) -> None:
        super().layout()
        self.playback.catch_up()
        self._table.rect = self.places.legend.scale_by(0.42, 1.2).move(-self.kit.px(40), 0)
        self.refresh()

    def compose(self, scene: Scene) -> Scene:
        view, buttons = self.view, [self._skip]
        scene = evolve(scene, absences=view.absences)
        if not scene.beat:
            scene = evolve(
                scene,
                plan=view.board.plan,
                legal=tuple(self.match.legal),
                choosable=view.choosable,
                advised=view.hint.move if view.hint else None,
                hoped=view.hint.hoped if view.hint else (),
            )
            in_note = view.default if view.hint else None
            main = [action for action in in_group(view.actions, "main") if action != in_note]
            main.sort(key=lambda action: action.style == "primary")
            buttons = [self.actions.button(action) for action in main]
        self.action_panel.update(self.places.inset(self.places.action_panel, 10, 5), scene, buttons)
        self._share_side_panel()
        self._write_note(scene)
        return scene

    def refresh(self) -> None:
        super().refresh()
        self._lead_focus()

    def controls(self) -> Sequence[Widget]:
        return [*self.action_panel.widgets, self._table, self.news, *unpacked([self.chat])]

    def corner(self) -> Sequence[Widget]:
        guide = action_for(pygame.K_F1, self.view.actions)
        return [*self.actions.of([guide] if guide else [], icons=True), self._menu]

    def status(self) -> tuple[Content, Tone]:
        if self._refused:
            return (Icon("warning"), " ", self._refused[0]), "urgent"
        return self.view.prompt, self.view.tone

    def clock(self) -> Parts:
        left = self.view.clock
        return () if left is None else (Icon("clock"), Countdown(left))

    def draw_under_widgets(self, surface: Surface) -> None:
        if self._lesson_subject:
            self.kit.ring(surface, self._lesson_subject, theme.HIDE)
        if self.chat.widgets and self.chat.lines.visible:
            px, rect = self.kit.px, self.chat.rect
            surface.fill(theme.EDGE, (rect.x, rect.y - px(4), rect.width, px(1)))

    def refusal(self, move: str) -> Message | None:
        return self.view.warning(move)

    def described(self) -> str | None:
        """The last choice of a turn takes the keys' focus to Confirm, and stays described."""
        group, staged = self.group, self.scene.staged
        confirming = group.by_keyboard and not self.scene.legal and group.focused in self._targets()
        if confirming and staged and staged[-1] in self.spots:
            return staged[-1]
        return super().described()

    def max_lag(self) -> float:
        timed = self.match.my_turn and self.view.clock is not None
        return _MAX_LAG_ON_THE_CLOCK if timed else MAX_LAG

    def tick(self, now: float) -> bool:
        view, moved = self.view, super().tick(now)
        self.board_log.heard = view.board.version
        if self._refused and now >= self._refused[1]:
            self._refused = None
        clock = None if view.clock is None else self.kit.plain(Countdown(view.clock))
        counting = [self.kit.plain(text) for text in (*view.notes, *view.absences.values())]
        before, self._timers = self._timers, (clock, view.tone, counting, self._refused)
        return moved or before != self._timers

    def _share_side_panel(self) -> None:
        """From the top: any news of the table, the log, and the chat, which grows once used."""
        kit, view, room = self.kit, self.view, self.places.inset(self.places.chat_panel, 8, 7)
        watchers = view.watchers and (
            Icon("eye"),
            " ",
            Styled(view.watchers, theme.DUST, "Regular"),
        )
        self.news.content = on_lines(*view.notes, watchers)
        self.news.visible = bool(self.news.content)
        if self.news.visible:
            height = kit.text.height(
                self.news.content, kit.style(14, weight="Semibold"), room.width
            )
            self.news.rect, room = split_top(room, min(height, room.height // 2), kit.px(4))
        chatting, self.chat.lines.size = self.chat.show(view.actions), self.places.log_size
        if chatting and self.places.wide_log:
            room, self.chat.rect = side_by_side(room, (3, 2), kit.px(12))
        elif chatting:
            entry = kit.px(self.chat.entry_height)
            spoken = (room.height - entry) * 9 // 20 if self.chat.lines.paragraphs else 0
            gap = kit.px(6)
            room, self.chat.rect = split_top(room, room.height - entry - spoken - gap, gap)
        self.log.rect = room

    # From the presenter

    def changed(self, topic: Topic) -> None:
        match = self.match
        if topic in ("plan", "match"):
            self._refused = None
        if topic == "match" and self.playback.latest.position != match.position:
            self.playback.catch_up(Snapshot(match.position, match.rows))

    def moved(self, before: Position, after: Position, events: list[GameEvent]) -> None:
        if self.presenter.model.match is self.match:
            self.playback.add(after, events)
            self.board_log.heard = self.match.version
            if before.turn == self.seat:
                self.shell.toasts.drop("error")
            if isinstance(self.shell.dialog, Sheets):
                self.playback.catch_up()

    def notice(self, text: Message) -> None:
        if text not in self.view.notes:
            self.board_log.add_notice(text)

    def alerted(self, alert: Alert) -> None:
        if alert == "hurry":
            self.playback.catch_up()

    # From the player

    def handle(self, event: Event) -> bool:
        key = None if self.typing else pressed_key(event)
        if event.type == pygame.KEYUP:
            self._enter_held = False
        if key == pygame.K_SPACE:
            # Space only skips. If it chose too, a press that came late would make a move.
            self.playback.catch_up()
        elif key in ENTER_KEYS:
            self._enter(event)
        elif key in _MOVING_KEYS and not self.group.by_keyboard and self._targets():
            self._take_up_keys()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.shortcut(pygame.K_u)
        else:
            return super().handle(event)
        return True

    def _enter(self, event: Event) -> None:
        """Once for each press: the focus moves on by itself, so repeats would play a whole turn."""
        self.refresh()
        if self._enter_held or self.view.thinking:
            return
        self._enter_held = True
        if self.scene.beat:
            self.playback.catch_up()
        elif self.group.by_keyboard and self.group.focused:
            super().handle(event)
        elif self.view.default:
            self.shell.choose(self.view.default)
        elif self._targets():
            self._take_up_keys()
        # The key's release will go to whatever has opened.
        if self.shell.dialog or self.presenter.page:
            self._enter_held = False

    def shortcut(self, key: int) -> bool:
        key = pygame.K_u if key == pygame.K_BACKSPACE else key
        tiles = {ord(tile.lower()): tile for tile in self.places.tiles}
        if key == pygame.K_m or (key == pygame.K_ESCAPE and not self.match.plan):
            self._open_menu()
        elif key in tiles:
            self.choose(tiles[key])
        elif key not in FUNCTION_KEYS and (action := action_for(key, self.presenter.offered())):
            self._take(action)
        else:
            return super().shortcut(key)
        return True

    def choose(self, move: str) -> None:
        if self._catch_up_to_new_round():
            return
        if refusal := self.view.why_not(move):
            self._refuse(refusal)
            return
        self.unpin()
        self.shell.perform("select", move)

    def _catch_up_to_new_round(self) -> bool:
        """Return whether the board showed an earlier round: a choice there is not for this one."""
        stale = self.playback.shown.position.round != self.match.position.round
        self.playback.catch_up()
        return stale

    def _take(self, action: Action) -> None:
        if self._catch_up_to_new_round():
            return
        if action.closed:
            self._refuse(action.closed)
        else:
            self.shell.choose(action)

    def _refuse(self, reason: Message) -> None:
        self._refused = reason, self.presenter.now + _REFUSAL_SECONDS

    def _targets(self) -> list[Widget]:
        """What the player may choose next."""
        scene, default = self.scene, self.view.default
        if default and not scene.beat and (scene.advised or not scene.legal):
            return [self.actions.button(default)]
        return [self.spots[move] for move in scene.legal if move in self.spots]

    def _take_up_keys(self) -> None:
        self.group.by_keyboard = True
        self.group.focus(self._targets()[0])

    def _lead_focus(self) -> None:
        """Whenever the choices change, a player who uses the keys is taken to the next."""
        scene, group = self.scene, self.group
        choices = (scene.legal, scene.staged, scene.advised)
        if choices != self._choices:
            self._choices, targets = choices, self._targets()
            if group.by_keyboard and targets and not (self.typing or group.focused in targets):
                group.focus(targets[0])

    def _open_menu(self) -> None:
        self.shell.open_menu(msg("Menu"), in_group(self.view.actions, "menu"))

    def _write_note(self, scene: Scene) -> None:
        """Over the log, so that the player's tribe and the cards stay in sight."""
        view, room, self._lesson_subject = self.view, self.places.note, None
        if self.news.visible:
            room = room.clip(room.move_to(top=self.news.rect.bottom))
        if view.hint and view.default and not scene.beat:
            buttons = [self._close, self.actions.button(view.default)]
            self.note.show(room, msg("Hint."), view.hint.lines, buttons)
        elif (lesson := view.lesson) and not scene.beat:
            area = self.places.area(lesson.target, scene)
            # A row's ring would cut its events' tags, and its open cards glow anyway.
            self._lesson_subject = None if lesson.target in ("upper", "lower") else area
            self.note.show(room, lesson.title, [lesson.text], self.actions.of(lesson.actions))
        else:
            self.note.hide()
