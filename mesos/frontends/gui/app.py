"""The shell: picks the screen from the model, and holds what all screens share."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, Protocol

import pygame
from attrs import asdict, evolve
from pygame import Event, Surface
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from zope.interface import implementer

from mesos.client.client import Client
from mesos.client.interfaces import Alert, IClientView, Topic
from mesos.client.state.match_state import MatchState
from mesos.frontends.gui.kit import Button, Content, Dialog, Kit, TextField, Widget
from mesos.frontends.gui.kit.theme import Size
from mesos.frontends.gui.kit.widgets.controls import ButtonKind
from mesos.frontends.gui.kit.widgets.notices import BannerKind
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.overlays import Overlays
from mesos.frontends.gui.records import load_record, save_record
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.settings import read_settings
from mesos.presentation.words.events import Entry
from mesos.presentation.words.tables import link_text
from mesos.protocol.errors import Refusal
from mesos.rules import Event as GameEvent
from mesos.rules import Position, Record

Action = Coroutine[Any, Any, object]
Home = Literal["title", "tables", "lobby", "match"]
Page = Literal["guide", "settings", "rankings", "online", "connect", "replays"]

FAULT = "Something went wrong, through a fault in this program."

_log = Logger()


class Screens(Protocol):
    """Makes the screens, so that the shell need import none."""

    def make(self, app: "App", name: Home | Page) -> Screen: ...

    def ranking(self, app: "App", players: int, practice: bool, position: int) -> Screen: ...

    def replay(self, app: "App", record: Record) -> Screen: ...


@implementer(IClientView)
class App:
    """A stack of screens. The lowest follows the player's place; those above it were opened."""

    def __init__(self, clock: IReactorTime, client: Client, screens: Screens, size: Size) -> None:
        self.clock = clock
        self.client = client
        self.kit = Kit(size)
        self.settings = read_settings(client.preferences.current.gui)
        self.overlays = Overlays(self.kit, client.retry_now, self.to_title)
        self.dialog: Dialog | None = None
        self.solo = False
        """Whether the server is a private one, for a game against bots."""
        self.finished: Deferred[None] = Deferred()
        self.on_attention: Callable[[], object] = lambda: None
        self._screens = screens
        self._stack: list[Screen] = []
        self._home: Home | None = None
        self._match: MatchState | None = None
        self._holds = 0
        self._dirty = True
        self._tune()
        client.model.attach(self)
        self._follow()

    # For screens

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    @property
    def busy(self) -> bool:
        """Whether an action given to `hold` is under way."""
        return self._holds > 0

    def redraw(self) -> None:
        self._dirty = True

    def attempt(self, action: Action) -> Deferred[bool]:
        """Run one of the client's actions. A refusal becomes a toast."""
        return self.client.attempt(action).addCallback(self._attempted)

    def hold(self, action: Action) -> Deferred[bool]:
        """As `attempt`, staying on this screen while the action passes through other places."""

        def release(went_through: bool) -> bool:
            self._holds -= 1
            self._follow()
            return went_through

        self._holds += 1
        return self.attempt(action).addCallback(release)

    def play_solo(self, start: Action) -> None:
        self.solo = True
        self.hold(start)

    def toast(self, text: str, kind: BannerKind = "info") -> None:
        self.overlays.toast(text, kind, self.clock.seconds())
        self.redraw()

    def change_settings(self, **changes: Any) -> None:
        self.settings = evolve(self.settings, **changes)
        self.client.preferences.change(gui=asdict(self.settings))
        self._tune()
        self.redraw()

    def ask(
        self,
        title: str,
        message: Content,
        answers: Mapping[str, Callable[[], object]],
        *,
        kind: ButtonKind = "primary",
        cancel: str = "Cancel",
        fields: Sequence[Widget] = (),
        width: float = 460,
        focus: str | None = None,
    ) -> None:
        """Open a dialog, which any answer closes. The last answer is drawn as `kind`."""

        def button(label: str, answer: Callable[[], object]) -> Button:
            def choose() -> None:
                self.close_dialog()
                answer()

            return Button(self.kit, label, choose)

        buttons = [button(*answer) for answer in {cancel: self.redraw, **answers}.items()]
        buttons[-1].kind = kind
        self.dialog = Dialog(
            self.kit, title, message, buttons, self.close_dialog, fields=fields, width=width
        )
        if focus:
            self.dialog.focus(next(button for button in buttons if button.label == focus))
        self.screen.handle(Event(pygame.WINDOWLEAVE))

    def close_dialog(self) -> None:
        self.dialog = None
        self.redraw()

    def push(self, screen: Screen) -> None:
        """Cover the present screen until `back`."""
        if self._stack:
            self.screen.handle(Event(pygame.WINDOWLEAVE))
            screen.group.by_keyboard = self.screen.group.by_keyboard
        self._stack.append(screen)
        screen.layout()
        self.redraw()

    def back(self) -> None:
        if len(self._stack) > 1:
            self._stack.pop().close()
            self.screen.layout()
            self.redraw()

    def open(self, page: Page) -> None:
        screen = self._screens.make(self, page)
        if type(screen) is type(self.screen):
            self.back()
        self.push(screen)

    def open_replay(self, record: Record) -> None:
        self.push(self._screens.replay(self, record))

    def open_file(self, path: Path) -> None:
        try:
            self.open_replay(load_record(path))
        except Refusal as refusal:
            self.toast(refusal.message, "error")

    def open_rankings(self, players: int, practice: bool, position: int | None = None) -> None:
        self.push(self._screens.ranking(self, players, practice, position or 1))

    def save_replay(self, match: int) -> None:
        async def save() -> None:
            self.toast(f"Saved as {await save_record(self.client, match)}", "good")

        self.attempt(save())

    def show_results(self) -> None:
        self._go("match", self.client.model.match)

    def leave_results(self) -> None:
        """A finished match stays on show until this is called."""
        self._match = None
        self._follow()

    def to_title(self) -> None:
        """Leave the server. A seat is kept. A host is asked first, since the server stops."""

        def leave() -> None:
            self._match = None
            self.hold(self.client.disconnect())

        self._unless_hosting(leave)

    def quit(self) -> None:
        self._unless_hosting(self._finish)

    # For the window

    @property
    def typing_in(self) -> TextField | None:
        focused = (self.dialog or self.screen.group).focused
        return focused if isinstance(focused, TextField) else None

    def resize(self, size: Size) -> None:
        self.kit.resize(size)
        self.screen.layout()
        self.redraw()

    def handle(self, event: Event) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif self.dialog:
            self.dialog.handle(event)
        elif event.type == pygame.DROPFILE:
            self.open_file(Path(event.file))
        elif self.overlays.handle(event) or self.screen.handle(event):
            self.redraw()
        else:
            self._shortcut(pressed_key(event))

    def tick(self) -> bool:
        """Let time pass, and return whether to draw."""
        now, link = self.clock.seconds(), self.client.model.link
        banner = link_text(link, now) if link.status == "rejoining" else ""
        moving = self._guarded(partial(self.screen.tick, now))
        changes = (moving, self.overlays.update(banner, now), self._dirty)
        return any(changes) or (self.dialog or self.screen.group).dirty

    def draw(self, surface: Surface) -> None:
        self._dirty = False
        self._guarded(partial(self.screen.draw, surface))
        if self.dialog:
            self.dialog.draw(surface)
        self.overlays.draw(surface)

    def report_fault(self) -> None:
        """Call this while handling an exception. One that recurs is not told at every frame."""
        if all(toast.text != FAULT for toast in self.overlays.toasts):
            _log.failure("The graphical client failed")
            self.toast(FAULT, "error")

    def close(self) -> None:
        self.client.model.detach(self)
        self._clear()

    # From the model

    def changed(self, topic: Topic) -> None:
        self._guarded(self._follow)
        self._tell(lambda screen: screen.changed(topic))
        link = self.client.model.link
        if topic == "link" and link.status == "ended":
            again = {"Reconnect": lambda: self.hold(self.client.reconnect())}
            self.ask("Disconnected", link.reason, again, cancel="OK")

    def logged(self, entry: Entry) -> None:
        link = self.client.model.link
        # What befell the link itself is told by the banner, or by a dialog.
        about_link = link.status in ("rejoining", "ended") and entry.text.startswith(link.reason)
        if entry.kind == "error" and not about_link:
            self.toast(entry.text, "error")
        self._tell(lambda screen: screen.logged(entry))

    def moved(self, before: Position, after: Position, events: list[GameEvent]) -> None:
        self._tell(lambda screen: screen.moved(before, after, events))

    def alerted(self, alert: Alert) -> None:
        if alert != "over":
            self.on_attention()
            if self.client.preferences.current.bell:
                self.kit.sounds.play("turn")
            if len(self._stack) > 1:
                self.toast("It is your turn. Escape goes back to the board.")
        self._tell(lambda screen: screen.alerted(alert))

    def _tell(self, news: Callable[[Screen], object]) -> None:
        for screen in list(self._stack):
            self._guarded(partial(news, screen))
        self.redraw()

    def _guarded(self, work: Callable[[], object]) -> bool:
        """A screen's fault must reach neither the connection nor the toast that tells of it."""
        try:
            return bool(work())
        except Exception:
            self.report_fault()
            return False

    def _follow(self) -> None:
        model = self.client.model
        if self._holds:
            return
        if model.place in ("playing", "watching"):
            self._go("match", model.match)
        elif model.place == "lobby":
            self._go("lobby")
        elif model.place == "outside":
            self.solo = False
            self._go("title")
        elif self._match and self._match.result and self._match is model.match:
            self._go("match", self._match)
        elif self.solo:
            self.to_title()
        else:
            self._go("tables")

    def _go(self, home: Home, match: MatchState | None = None) -> None:
        if home != self._home or match is not self._match:
            self._home, self._match = home, match
            screen = self._screens.make(self, home)
            if self._stack:
                screen.group.by_keyboard = self.screen.group.by_keyboard
            self._clear()
            self.push(screen)

    def _clear(self) -> None:
        self.dialog = None
        while self._stack:
            self._stack.pop().close()

    def _shortcut(self, key: int | None) -> None:
        match key:
            case pygame.K_ESCAPE:
                self.back()
            case pygame.K_F1:
                self.open("guide")
            case pygame.K_F2:
                self.open("settings")
            case pygame.K_F5:
                self.client.retry_now()
            case pygame.K_F11:
                self.change_settings(fullscreen=not self.settings.fullscreen)

    def _attempted(self, went_through: bool) -> bool:
        self.redraw()
        return went_through

    def _unless_hosting(self, leave: Callable[[], object]) -> None:
        if self.client.invitation:
            warning = "Your friends will be disconnected. Matches are kept until you host again."
            self.ask("Stop hosting?", warning, {"Stop hosting": leave}, kind="danger")
        else:
            leave()

    def _finish(self) -> None:
        if not self.finished.called:
            self.finished.callback(None)

    def _tune(self) -> None:
        self.kit.sounds.volume = self.settings.volume / 100
        self.kit.sounds.muted = self.settings.muted
