"""Where the window opens, given what the command line asked for. None means not given."""

from mesos.frontends.gui.app import App
from mesos.frontends.gui.kit import Button
from mesos.presentation.message import Player, msg
from mesos.presentation.preferences import Rivals, Transport
from mesos.protocol.values import Level


def open_at_server(
    app: App, address: str | None, transport: Transport | None, nickname: str | None
) -> None:
    _override(app, server=address, transport=transport, nickname=nickname)
    if address:
        form = app.shell.open_form(app.presenter.find("connect"))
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
    rivals = level if isinstance(level, str) else None
    _override(app, practice_players=players, practice_level=rivals)
    _override(app, nickname=nickname, transport=transport)

    def new_game(name: str | None = nickname) -> None:
        attempt(desktop.deal(name, players, level, transport, deal))

    def go_on() -> None:
        attempt(desktop.resume(transport))

    match desktop.opening(resume, chosen=bool(players or level or deal), welcome=True):
        case "welcome":
            form = app.shell.open_form(app.presenter.find("guided"))

            def skip_the_lessons() -> None:
                app.shell.close_dialog()
                new_game(form.values["nickname"])

            form.buttons.insert(-1, Button(app.kit, msg("I know the rules"), skip_the_lessons))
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


def _override(app: App, **choices: object) -> None:
    app.presenter.preferences.override(**{name: value for name, value in choices.items() if value})
    app.presenter.changed("settings")
