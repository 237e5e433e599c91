"""`mesos play --web`: a game against bots, served to this machine's browser."""

import sys
import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Any

import click
from attrs import evolve
from twisted.internet.defer import Deferred

from mesos.cli.running import run
from mesos.cli.wiring import make_desktop
from mesos.desktop.desktop import Desktop
from mesos.desktop.language import user_translator
from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.wanted_game import WantedGame
from mesos.presentation.message import msg
from mesos.presentation.translator import Translator
from mesos.presentation.words.answers import ASK_GUIDED, ASK_NAME, WELCOME, agrees
from mesos.presentation.words.refusals import explain
from mesos.protocol import commands, updates
from mesos.protocol.errors import Refusal
from mesos.protocol.text import clean_nickname
from mesos.tap import make_server
from mesos.transports.dialing.address import link_url


def run_in_browser(game: WantedGame, language: str | None) -> None:
    translator, guided = user_translator(language), False
    if game.needs_welcome(PreferenceFile().current) and sys.stdin and sys.stdin.isatty():
        game = evolve(game, nickname=game.nickname or _ask_nickname(translator))
        guided = _offer_guided_game(translator)

    async def main(reactor: Any) -> None:
        desktop = make_desktop(reactor, language=language, make_web_server=make_server)
        try:
            if guided and game.nickname:
                await desktop.presenter.perform("guided", values={"nickname": game.nickname})
            elif desktop.opening(game, can_ask=False) == "resume":
                await desktop.resume(game.transport)
            else:
                await desktop.deal_wanted(game)
            url = await _link(desktop, language)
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
            await _take_the_seat_back(desktop)
            await desktop.close()

    run(main)


def _ask_nickname(translator: Translator) -> str:
    while True:
        try:
            return clean_nickname(click.prompt(translator.text(ASK_NAME), prompt_suffix=" "))
        except Refusal as refusal:
            click.echo(translator.text(explain(refusal)))


def _offer_guided_game(translator: Translator) -> bool:
    click.echo(translator.text(WELCOME))
    question, yes = translator.text(ASK_GUIDED), translator.text(msg("yes"))
    while (agreed := agrees(translator, click.prompt(question, yes))) is None:
        click.echo(translator.text(msg("Answer yes or no.")))
    return agreed


async def _link(desktop: Desktop, language: str | None) -> str:
    """Good once, so that no lasting secret shows in the list of processes."""
    assert desktop.practice_site is not None
    code = (await desktop.client.ask(commands.LinkDevice(), updates.LinkCode)).code
    url = link_url(desktop.practice_site, code, desktop.client.model.nickname)
    return url.replace("#", f"&language={language}#", 1) if language else url


async def _take_the_seat_back(desktop: Desktop) -> None:
    """To learn whether the browser left a game unfinished, which the next run would offer."""
    with suppress(Refusal):
        await desktop.client.reconnect()
        await desktop.client.request(commands.ListSeats())
