"""Where the window opens, given what the command line asked for. None means not given."""

from mesos.desktop.preferences import Transport
from mesos.frontends.gui.app import App
from mesos.frontends.gui.screens.forms import ConnectScreen
from mesos.frontends.gui.screens.title import TitleScreen
from mesos.protocol.values import Level


def open_at_server(
    app: App, address: str | None, transport: Transport | None, nickname: str | None
) -> None:
    _title(app, server=address, transport=transport, nickname=nickname)
    if address:
        screen = ConnectScreen(app)
        app.push(screen)
        screen.group.focus(screen.nickname)
        if nickname:
            screen.connect()


def open_at_practice(
    app: App,
    nickname: str | None,
    players: int | None,
    level: Level | None,
    transport: Transport,
    resume: bool | None,
) -> None:
    title = _title(
        app, nickname=nickname, practice_players=players, practice_level=level, transport=transport
    )
    if resume:
        title.resume()
    elif resume is None and app.client.practice.unfinished():
        title.offer_resume()
    else:
        title.deal()


def _title(app: App, **choices: object) -> TitleScreen:
    app.client.preferences.override(**{name: value for name, value in choices.items() if value})
    assert isinstance(app.screen, TitleScreen)
    app.screen.recall()
    return app.screen
