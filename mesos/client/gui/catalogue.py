"""Which class shows each of the shell's screens."""

from collections.abc import Callable
from functools import partial

from mesos.client.gui.app import App, Home, Page
from mesos.client.gui.board import KEYS, MatchScreen, ReplayScreen
from mesos.client.gui.screen import Screen
from mesos.client.gui.screens.forms import ConnectScreen, SettingsScreen
from mesos.client.gui.screens.guide import GuideScreen
from mesos.client.gui.screens.lobby import LobbyScreen
from mesos.client.gui.screens.rankings import RankingsScreen
from mesos.client.gui.screens.replays import ReplaysScreen
from mesos.client.gui.screens.tables import TablesScreen
from mesos.client.gui.screens.title import TitleScreen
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


class Catalogue:
    def make(self, app: App, name: Home | Page) -> Screen:
        return _MAKERS[name](app)

    def ranking(self, app: App, players: int, practice: bool, position: int) -> Screen:
        return RankingsScreen(app, "scores", players, practice, position)

    def replay(self, app: App, record: Record) -> Screen:
        return ReplayScreen(app, record)
