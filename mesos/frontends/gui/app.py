"""Keeps a screen for the presenter's home and one for its open page, and hands them input."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Surface
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from zope.interface import implementer

from mesos.desktop.desktop import Desktop
from mesos.frontends.gui.board.match import MatchScreen
from mesos.frontends.gui.board.replay import ReplayScreen
from mesos.frontends.gui.board.results import ResultsScreen
from mesos.frontends.gui.keys import FUNCTION_KEYS, action_for
from mesos.frontends.gui.kit import Kit, TextField
from mesos.frontends.gui.kit.theme import Size
from mesos.frontends.gui.kit.widgets.widget import pressed_key
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.screens.guide import GuideScreen
from mesos.frontends.gui.screens.layouts import page_rows, spare_height
from mesos.frontends.gui.screens.lobby import LobbyScreen
from mesos.frontends.gui.screens.rankings import RankingsScreen
from mesos.frontends.gui.screens.report import ReportScreen
from mesos.frontends.gui.screens.settings import SettingsScreen
from mesos.frontends.gui.screens.tables import TablesScreen
from mesos.frontends.gui.screens.title import TitleScreen
from mesos.frontends.gui.shell.banner import BannerStrip
from mesos.frontends.gui.shell.shell import Shell
from mesos.presentation.interfaces import Alert, IView, Topic
from mesos.presentation.message import msg
from mesos.presentation.state import ScreenName
from mesos.presentation.words.game.log import Entry
from mesos.rules import Event as GameEvent
from mesos.rules import Position

FAULT = msg("Something went wrong, through a fault in this program.")

_SCREENS: dict[ScreenName, Callable[[Shell], Screen]] = {
    "title": TitleScreen,
    "tables": TablesScreen,
    "lobby": LobbyScreen,
    "match": MatchScreen,
    "result": ResultsScreen,
    "rankings": RankingsScreen,
    "replay": ReplayScreen,
    "report": ReportScreen,
    "settings": SettingsScreen,
    "guide": GuideScreen,
}

_log = Logger()


@implementer(IView)
class App:
    def __init__(self, desktop: Desktop, size: Size) -> None:
        self.desktop = desktop
        self.presenter = presenter = desktop.presenter
        self.kit = Kit(size)
        self.shell = Shell(self.kit, presenter, self.quit)
        self.banner = BannerStrip(self.shell)
        self.finished: Deferred[None] = Deferred()
        self.on_attention: Callable[[], object] = lambda: None
        self._fit_pages()
        self._home = self._top = Screen(self.shell)
        self._home_of: tuple[str, object] = ("", None)
        self._page: Screen | None = None
        self._page_of: object = None
        self._apply_settings()
        presenter.attach(self)
        self._follow()
        for entry in presenter.log:
            if entry.kind == "error":
                self.logged(entry)

    # For the window

    @property
    def screen(self) -> Screen:
        """The one on top."""
        self._follow()
        return self._top

    @property
    def caption(self) -> str:
        """The window's title, which a taskbar shows and a screen reader says."""
        dialog = self.shell.dialog
        return f"{self.kit.plain(dialog.title if dialog else self.screen.caption)} · Mesos"

    @property
    def typing_in(self) -> TextField | None:
        focused = (self.shell.dialog or self.screen.group).focused
        return focused if isinstance(focused, TextField) else None

    def resize(self, size: Size, density: float) -> None:
        self.kit.resize(size, density)
        self._fit_pages()
        self.screen.layout()
        self.shell.redraw()

    def handle(self, event: Event) -> None:
        shell, screen = self.shell, self.screen
        if event.type == pygame.QUIT:
            self.quit()
        elif self.banner.handle(event) or (shell.dialog and shell.dialog.handle(event)):
            pass
        elif event.type == pygame.DROPFILE:
            shell.perform("load", event.file)
        elif screen.handle(event):
            shell.redraw()
        elif (key := pressed_key(event)) == pygame.K_F11:
            fullscreen = self.presenter.preferences.current.display.fullscreen
            self.presenter.change_display(fullscreen=not fullscreen)
        elif key in FUNCTION_KEYS and (action := action_for(key, self.presenter.offered())):
            shell.choose(action)
        if shell.dialog:
            screen.group.handle(Event(pygame.WINDOWLEAVE))

    def tick(self) -> bool:
        """Let time pass, and return whether to draw."""
        shell, now = self.shell, self.presenter.now
        moving = self._guarded(partial(self.screen.tick, now))
        changes = (moving, self.banner.update(self.screen.banner_place), shell.toasts.expire(now))
        return any(changes) or shell.dirty or (shell.dialog or self.screen.group).dirty

    def draw(self, surface: Surface) -> None:
        shell, screen = self.shell, self.screen
        shell.dirty = False
        self._guarded(partial(screen.draw, surface))
        if shell.dialog:
            shell.dialog.draw(surface)
            self._guarded(partial(screen.draw_over_dialog, surface))
        self.banner.draw(surface)
        shell.toasts.draw(surface, screen.toast_room)

    def report_fault(self) -> None:
        """Call this while handling an exception. One that recurs is not told at every frame."""
        if all(toast.text != FAULT for toast in self.shell.toasts.shown):
            _log.failure("The graphical client failed")
            self.shell.toast(FAULT, "error")

    def quit(self) -> None:
        """It asks whatever leaving the server would, as of a host or at a live table."""
        if question := self.presenter.find("disconnect").question:
            self.shell.ask(msg("Quit"), question, {msg("Quit"): self._finish}, danger=True)
        else:
            self._finish()

    def close(self) -> None:
        self.presenter.detach(self)

    # From the presenter

    def changed(self, topic: Topic) -> None:
        if topic == "settings":
            self._apply_settings()
        self._guarded(self._follow)
        self._tell(lambda screen: screen.changed(topic))

    def logged(self, entry: Entry) -> None:
        # While the link is down, the banner tells of it.
        link_down = self.presenter.model.link.status in ("rejoining", "ended")
        if entry.kind == "error":
            self.shell.toast(entry.text, "error")
        elif entry.kind == "notice" and not link_down:
            self._guarded(lambda: self.screen.notice(entry.text))
        self.shell.redraw()

    def moved(self, before: Position, after: Position, events: list[GameEvent]) -> None:
        self._tell(lambda screen: screen.moved(before, after, events))

    def alerted(self, alert: Alert) -> None:
        if alert != "over":
            self.on_attention()
            if self.presenter.preferences.current.bell:
                self.kit.sounds.play("turn")
        self._tell(lambda screen: screen.alerted(alert))

    def _tell(self, news: Callable[[Screen], object]) -> None:
        for screen in filter(None, (self._home, self._page)):
            self._guarded(partial(news, screen))
        self.shell.redraw()

    def _guarded(self, work: Callable[[], object]) -> bool:
        """A screen's fault must reach neither the connection nor the toast that tells of it."""
        try:
            return bool(work())
        except Exception:
            self.report_fault()
            return False

    def _follow(self) -> None:
        presenter, (name, match) = self.presenter, self._home_of
        home = presenter.home_name
        same = home == name and (home not in ("match", "result") or match is presenter.model.match)
        finishing = home == "result" and self._home is self._top and self._home.lingering
        if not (same or finishing):
            self._home_of = home, presenter.model.match
            self._home = _SCREENS[home](self.shell)
            self.shell.close_dialog()
            if home == "match":
                self.shell.toasts.drop("info")
        if presenter.page is not self._page_of:
            page = self._page_of = presenter.page
            self._page = _SCREENS[page.name](self.shell) if page else None
        if (top := self._page or self._home) is not self._top:
            self._bring_to_top(top)

    def _bring_to_top(self, screen: Screen) -> None:
        old, self._top, field = self._top.group, screen, self.shell.chat_field
        typing = old.focused is field
        if typing:
            old.focus(None)
        old.handle(Event(pygame.WINDOWLEAVE))
        screen.group.by_keyboard = old.by_keyboard
        screen.layout()
        if typing and field in screen.group.widgets:
            screen.group.focus(field)
        self.shell.redraw()

    def _fit_pages(self) -> None:
        self.presenter.page_size = page_rows(spare_height(self.kit.window.size, self.kit.scale))

    def _finish(self) -> None:
        if not self.finished.called:
            self.finished.callback(None)

    def _apply_settings(self) -> None:
        kit, display = self.kit, self.presenter.preferences.current.display
        kit.sounds.volume, kit.sounds.muted = display.volume / 100, display.muted
        if kit.text.translator.language != self.presenter.translator.language:
            kit.use_language(self.presenter.translator)
            self._top.layout()
