"""Where the window opens, given what the command line asked for. None means not given."""

from collections.abc import Callable
from functools import partial

from mesos.frontends.gui.app import App
from mesos.frontends.gui.kit import Button
from mesos.frontends.gui.shell.forms import FormDialog
from mesos.presentation.message import Player, msg
from mesos.presentation.preferences import Rivals, Transport
from mesos.protocol.values import Level


def open_at_server(
    app: App, address: str | None, transport: Transport | None, nickname: str | None
) -> None:
    _override(app, server=address, transport=transport, nickname=nickname)
    if address:
        app.shell.choose_by_id("connect")
        form = app.shell.dialog
        assert isinstance(form, FormDialog)
        form.focus(form.rows["nickname"].control)
        if nickname:
            form.submit()


def open_at_practice(
    app: App,
    nickname: str | None,
    players: int | None,
    level: Rivals | tuple[Level, ...] | None,
    transport: Transport,
    resume: bool | None,
    deal: str | None = None,
) -> None:
    desktop, attempt = app.desktop, app.presenter.attempt
    _override(
        app,
        nickname=nickname,
        practice_players=players,
        practice_level=level if isinstance(level, str) else None,
        transport=transport,
    )

    def new_game(name: str | None = nickname) -> None:
        attempt(desktop.deal(name, players, level, transport, deal))

    def go_on() -> None:
        attempt(desktop.resume(transport))

    match desktop.opening(resume, chosen=bool(players or level or deal), welcome=True):
        case "welcome":
            app.shell.choose_by_id("guided")
            assert app.shell.dialog is not None
            know_it = Button(app.kit, msg("I know the rules"), partial(_instead, app, new_game))
            app.shell.dialog.add_button(know_it)
        case "deal":
            new_game()
        case "resume":
            go_on()
        case "ask":
            player = Player(desktop.unfinished() or "")
            question = msg(
                "{player} has an unfinished game. A new game replaces it.", player=player
            )
            answers = {msg("New game"): new_game, msg("Resume"): go_on}
            if deal:
                answers = {msg("Resume"): go_on, msg("Play the deal “{name}”", name=deal): new_game}
            dialog = app.shell.ask(msg("Resume your game?"), question, answers)
            dialog.focus(dialog.buttons[-1])


def _instead(app: App, deal: Callable[[str], object]) -> None:
    """Deal an ordinary game, under the name that was typed for the guided one."""
    form = app.shell.dialog
    assert isinstance(form, FormDialog)
    app.shell.close_dialog()
    deal(form.values["nickname"])


def _override(app: App, **choices: object) -> None:
    app.presenter.preferences.override(**{name: value for name, value in choices.items() if value})
    app.presenter.changed("settings")
