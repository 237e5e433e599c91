"""Every client offers the actions that the presentation layer does, even ones it has never met."""

from random import Random

import pytest

from mesos.presentation import presenter as presenter_module
from mesos.presentation.actions.model import Action, ActionType
from mesos.presentation.actions.registry import STANDARD
from mesos.presentation.message import msg
from tests.frontends.gui.driver import Driver, english
from tests.frontends.text.script import Script
from tests.frontends.web.rig import Web
from tests.support.clients import finish
from tests.support.presenters import Club

SCREENS = ("tables", "lobby", "match", "result", "rankings", "replay", "settings")
ROUTE = [
    ("settings", {}),
    ("back", {}),
    ("create", {"players": "2"}),
    ("fill", {}),
    ("start", {}),
    ("play it out", {}),
    ("replay", {}),
    ("back", {}),
    ("ranking", {}),
    ("back", {}),
    ("tables", {}),
]


class Window:
    def __init__(self, world):
        self.gui = gui = Driver(world)
        gui.display(animation="off", prompts=False)
        gui.sign_in()
        self.presenter, self.settle, self.close = gui.presenter, gui.settle, gui.close

    def missing(self, actions):
        """Buttons, switches and text boxes are known by their words."""
        gui = self.gui
        gui.advance(0)
        seen = self._words()
        for menu in {"Menu", "More"}.intersection(gui.labels):
            gui.click(menu)
            seen += self._words()
            gui.shell.close_dialog()

        def is_drawn(action):
            names = [action.label, *(field.label for field in action.fields)]
            return any(words.startswith(english(name)) for name in names for words in seen)

        return [action.id for action in actions if not is_drawn(action)]

    def _words(self):
        names = "label", "tip", "content", "placeholder"
        found = [getattr(widget, name, "") for widget in self.gui.widgets for name in names]
        found += [label for w in self.gui.widgets for label in getattr(w, "options", {}).values()]
        return [english(words) for words in found if words]


class Browser:
    def __init__(self, world, monkeypatch):
        made = []
        build = presenter_module.Presenter.__init__

        def note(presenter, *arguments, **options):
            build(presenter, *arguments, **options)
            made.append(presenter)

        monkeypatch.setattr(presenter_module.Presenter, "__init__", note)
        web = Web(world)
        self.tab = web.browser().enter("Ada")
        self.presenter, self.settle, self.close = made[-1], web.settle, web.stop

    def missing(self, actions):
        page, seen = self.presenter.page, set()
        for sheet in "", "menu", "talk":
            self.tab.open(f"/?page={page.name if page else ''}&sheet={sheet}")
            seen |= {each["data-action"] for each in self.tab.page.all(data_action=True)}
        return [action.id for action in actions if action.id not in seen]


class Terminal:
    def __init__(self, world):
        club = Club(world)
        self.presenter = club.sign_in("Ada", pictures=False)
        self.script = Script(club.clock, self.presenter, club.settle)
        self.settle, self.close = club.settle, club.close

    def missing(self, actions):
        """Each has a command, and the help names it."""
        named = {word.strip(":,") for word in self.script.type("help all").split()}
        return [a.id for a in actions if self.script.shell.command(a.id).name not in named]


@pytest.mark.parametrize("client", ["text", "gui", "web"])
def test_each_screens_actions_can_be_reached(client, world, monkeypatch):
    def unheard_of(id, label, group):
        action = Action(id, label, group=group)
        return ActionType(id, label, "other", SCREENS, lambda *_: [action], lambda *_: None)

    new = unheard_of("wave", msg("Wave"), "main"), unheard_of("bow", msg("Bow"), "menu")
    monkeypatch.setattr(presenter_module, "STANDARD", (*STANDARD, *new))
    front = (
        Browser(world, monkeypatch)
        if client == "web"
        else {"text": Terminal, "gui": Window}[client](world)
    )
    presenter, random, missing = front.presenter, Random(0), {}
    for id, values in ROUTE:
        if id == "play it out":
            while (match := presenter.model.match).legal:
                presenter.client.turn.stage(random.choice(match.legal))
                finish(
                    presenter.client.turn.confirm(),
                    world.settle if client == "gui" else front.settle,
                )
        else:
            finish(presenter.perform(id, values=values), front.settle)
        view = presenter.screen
        assert {"wave", "bow"} <= {action.id for action in view.actions}
        missing.setdefault(view.name, set()).update(front.missing(view.actions))
    front.close()
    assert missing == {name: set() for name in SCREENS}
