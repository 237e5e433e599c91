"""`mesos play --web`: a game against bots, served to this machine's browser."""

import webbrowser
from functools import partial
from threading import Thread
from typing import Any

import click
from twisted.internet.defer import Deferred

from mesos.cli.running import run
from mesos.cli.wiring import make_desktop
from mesos.desktop.desktop import Desktop
from mesos.desktop.wanted_game import WantedGame
from mesos.presentation.message import msg
from mesos.presentation.presenter import Presenter
from mesos.protocol import commands, updates
from mesos.tap import make_server
from mesos.transports.dialing.address import link_url


def run_in_browser(game: WantedGame, language: str | None) -> None:
    async def main(reactor: Any) -> None:
        desktop = make_browser_desktop(reactor, language)
        translator = desktop.presenter.translator
        try:
            url = await open_for_browser(desktop, game, language)
            click.echo(translator.text(msg("Your game is at {url}", url=url)))
            click.echo(
                translator.text(
                    msg("Leave this running. Ctrl-C stops it, and every move is saved.")
                )
            )
            # Some browsers are waited for until they close, which must not hold up the server.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
            await Deferred()
        finally:
            await desktop.close()

    run(main)


def make_browser_desktop(reactor: Any, language: str | None = None) -> Desktop:
    """One whose server for games against bots has the pages too."""

    def follow(browser: Presenter) -> None:
        desktop.follow_browser(browser)

    make_web_server = partial(make_server, on_browser=follow)
    desktop = make_desktop(reactor, language=language, make_web_server=make_web_server)
    return desktop


async def open_for_browser(desktop: Desktop, game: WantedGame, language: str | None = None) -> str:
    """Start the server, and return the address at which the player's browser takes over."""
    if desktop.welcome(game):
        await desktop.serve_practice(game.transport)  # The page asks what there is to ask.
    elif desktop.opening(game, can_ask=False) == "resume":
        await desktop.resume(game.transport)
    else:
        await desktop.deal_wanted(game)
    site, model = desktop.practice_site, desktop.client.model
    assert site is not None
    if model.place == "outside":
        return f"{site}/?language={language}" if language else f"{site}/"
    # Good once, so that no lasting secret shows in the list of processes.
    code = (await desktop.client.ask(commands.LinkDevice(), updates.LinkCode)).code
    url = link_url(site, code, model.nickname)
    return url.replace("#", f"&language={language}#", 1) if language else url
