"""Which class shows each of the shell's screens."""

from mesos.client.gui.app import App, Home, Page
from mesos.client.gui.screen import Screen
from mesos.rules import Record


class Catalogue:
    def home(self, app: App, home: Home) -> Screen:
        if home == "match":
            from mesos.client.gui.board import MatchScreen

            return MatchScreen(app)
        return Screen(app)

    def page(self, app: App, page: Page) -> Screen:
        return Screen(app)

    def replay(self, app: App, record: Record) -> Screen:
        from mesos.client.gui.board import ReplayScreen

        return ReplayScreen(app, record)
