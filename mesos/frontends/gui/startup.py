"""Where the window opens, given what the command line asked for. None means not given."""

from attrs import evolve

from mesos.desktop.wanted_game import WantedGame
from mesos.frontends.gui.app import App
from mesos.presentation.message import Player, msg
from mesos.presentation.preferences import Transport
from mesos.presentation.views.welcome import WelcomeView


def open_at_server(
    app: App, address: str | None, transport: Transport | None, nickname: str | None
) -> None:
    _override(app, server=address, transport=transport, nickname=nickname)
    if address:
        form = app.shell.open_form(app.presenter.find("connect"))
        form.focus(form.rows["nickname"].control)
        if nickname:
            form.submit()


def open_at_practice(app: App, game: WantedGame) -> None:
    desktop, attempt, deal = app.desktop, app.presenter.attempt, game.deal
    rivals = game.level if isinstance(game.level, str) else None
    _override(app, practice_players=game.players, practice_level=rivals)
    _override(app, nickname=game.nickname, transport=game.transport)

    def new_game() -> None:
        attempt(desktop.deal_wanted(game))

    def go_on() -> None:
        attempt(desktop.resume(game.transport))

    if welcome := desktop.welcome(game):
        _show_welcome(app, welcome)
        return
    match desktop.opening(game):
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


def _show_welcome(app: App, welcome: WelcomeView) -> None:
    app.shell.open_form(evolve(welcome.accept, question=welcome.text), otherwise=welcome.decline)


def _override(app: App, **choices: object) -> None:
    app.presenter.preferences.override(**{name: value for name, value in choices.items() if value})
    app.presenter.changed("settings")
