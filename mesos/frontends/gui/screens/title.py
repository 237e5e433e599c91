"""The first screen."""

from functools import partial

from pygame import Surface

from mesos import __version__
from mesos.desktop.preferences import Transport
from mesos.frontends.gui.app import App
from mesos.frontends.gui.kit import Button, Choice, Icon, Label, Picture, TextField, Widget, theme
from mesos.frontends.gui.kit.widgets.static import StaticWidget
from mesos.frontends.gui.screens import layouts
from mesos.frontends.gui.screens.menu import LEVEL_NAMES, PLAYER_COUNTS, Menu, ignore
from mesos.protocol.errors import Refusal
from mesos.protocol.text import MAX_NICKNAME, clean_nickname

SMALL_PRINT = (
    f"Version {__version__}. An unofficial implementation of Cranio Creations' game, "
    "with none of its art or text."
)


class Mural(StaticWidget):
    def draw(self, surface: Surface) -> None:
        surface.blit(self.kit.materials.mural(self.rect.size), self.rect)


class TitleScreen(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        kit, chosen = self.kit, self.client.preferences.current
        self.players = Choice(kit, PLAYER_COUNTS, chosen.practice_players, ignore)
        self.level = Choice(kit, LEVEL_NAMES, chosen.practice_level, ignore)
        self.nickname = TextField(kit, limit=MAX_NICKNAME)
        self._play = Button(kit, "Play", self.play, icon="play")
        self._resume = Button(kit, "Resume", self.resume, kind="primary", icon="play")
        self._bots_heading = self.section("")
        self._unfinished = self.client.practice.unfinished()
        self.parts |= {
            "wordmark": Picture(kit, "wordmark"),
            "mural": Mural(kit),
            "bots_heading": self._bots_heading,
            "players_label": Label(kit, "Players"),
            "players": self.players,
            "level_label": Label(kit, "Level"),
            "level": self.level,
            "resume": self._resume,
            "play": self._play,
            "friends_heading": self.section((Icon("people"), " With friends")),
            "nickname_label": Label(kit, "Nickname"),
            "nickname": self.nickname,
            "join": Button(kit, "Join a server", self._join, icon="link"),
            "host": Button(kit, "Host for friends", self._host, icon="crown"),
            "guide": Button(kit, "How to play", partial(app.open, "guide"), icon="help"),
            "replays": Button(kit, "Replays", partial(app.open, "replays"), icon="again"),
            "settings": Button(kit, "Settings", partial(app.open, "settings"), icon="settings"),
            "quit": Button(kit, "Quit", app.quit, icon="leave"),
            "small_print": Label(kit, SMALL_PRINT, 12, theme.DUST, align="centre"),
        }
        self.recall()

    def recall(self) -> None:
        """Show the player's preferences."""
        chosen = self.client.preferences.current
        self.players.value, self.level.value = chosen.practice_players, chosen.practice_level
        self.nickname.value = self.client.practice.default_nickname()

    def arrange(self) -> layouts.Layout:
        return layouts.title(resumable=bool(self._unfinished))

    def first_focus(self) -> Widget:
        return self._resume if self._unfinished else self._play

    def refresh(self) -> None:
        if not self.app.busy:
            self._unfinished = self.client.practice.unfinished()
        dealing = self.app.busy and self.app.solo
        self._bots_heading.content = (Icon("bot"), " Dealing…" if dealing else " Against bots")
        self._play.label = "New game" if self._unfinished else "Play"
        self._play.kind = "normal" if self._unfinished else "primary"
        self._play.icon = "plus" if self._unfinished else "play"
        for name in ("play", "resume", "join", "host"):
            self.parts[name].enabled = not self.app.busy

    def leave(self) -> None:
        self.group.by_keyboard = True
        self.group.focus(self.parts["quit"])

    def play(self) -> None:
        if self._unfinished:
            warning = "Your unfinished game will be given up."
            self.app.ask("Start a new game?", warning, {"New game": self.deal})
        else:
            self.deal()

    def offer_resume(self) -> None:
        self.app.ask(
            "Resume your game?",
            f"{self._unfinished} has an unfinished game. A new game replaces it.",
            {"New game": self.deal, "Resume": self.resume},
            focus="Resume",
        )

    def deal(self) -> None:
        if nickname := self._checked_nickname():
            players, level = self.players.value, self.level.value
            self.app.play_solo(
                self.client.practice.start(nickname, players, level, self._transport)
            )

    def resume(self) -> None:
        self.app.play_solo(self.client.practice.resume(self._transport))

    @property
    def _transport(self) -> Transport:
        return self.client.preferences.current.transport

    def _join(self) -> None:
        if self._checked_nickname():
            self.app.open("connect")

    def _host(self) -> None:
        if nickname := self._checked_nickname():
            self.app.hold(self.client.host(self._transport, nickname))

    def _checked_nickname(self) -> str | None:
        try:
            nickname = clean_nickname(self.nickname.value)
        except Refusal as refusal:
            self.nickname.invalid = True
            self.group.focus(self.nickname)
            self.app.toast(refusal.message, "error")
            return None
        if nickname != self.client.practice.default_nickname():
            self.client.preferences.change(nickname=nickname)
        return nickname
