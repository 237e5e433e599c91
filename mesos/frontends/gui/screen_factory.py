"""Which class shows each of the shell's screens."""

from collections.abc import Callable
from functools import partial

from mesos.frontends.gui.app import App, Home, Page
from mesos.frontends.gui.board import KEYS, MatchScreen, ReplayScreen
from mesos.frontends.gui.screen import Screen
from mesos.frontends.gui.screens.forms import ConnectScreen, SettingsScreen
from mesos.frontends.gui.screens.guide import GuideScreen
from mesos.frontends.gui.screens.lobby import LobbyScreen
from mesos.frontends.gui.screens.rankings import RankingsScreen
from mesos.frontends.gui.screens.replays import ReplaysScreen
from mesos.frontends.gui.screens.tables import TablesScreen
from mesos.frontends.gui.screens.title import TitleScreen
from mesos.rules import Record

_MAKERS: dict[Home | Page, Callable[[App], Screen]] = {
    "title": TitleScreen,
    "tables": TablesScreen,
    "lobby": LobbyScreen,
    "match": MatchScreen,
    "connect": ConnectScreen,
    "replays": ReplaysScreen,
    "guide": partial(GuideScreen, board_keys=KEYS),
    "settings": SettingsScreen,
    "rankings": RankingsScreen,
    "online": partial(RankingsScreen, tab="online"),
}


class ScreenFactory:
    def make(self, app: App, name: Home | Page) -> Screen:
        return _MAKERS[name](app)

    def ranking(self, app: App, players: int, practice: bool, position: int) -> Screen:
        return RankingsScreen(app, "scores", players, practice, position)

    def replay(self, app: App, record: Record) -> Screen:
        return ReplayScreen(app, record)
