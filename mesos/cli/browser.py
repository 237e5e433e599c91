"""`mesos play --web`: a game against bots, served to this machine's browser."""

import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Any

import click
from twisted.internet.defer import Deferred

from mesos.cli.running import run
from mesos.cli.wiring import make_desktop
from mesos.desktop.desktop import Desktop
from mesos.desktop.language import user_translator
from mesos.presentation.message import msg
from mesos.presentation.preferences import Rivals, Transport
from mesos.protocol import commands, updates
from mesos.protocol.errors import Refusal
from mesos.protocol.values import Level
from mesos.tap import make_server
from mesos.transports.dialing.address import link_url


def run_in_browser(
    *,
    language: str | None,
    nickname: str | None,
    players: int | None,
    level: Rivals | tuple[Level, ...] | None,
    transport: Transport,
    resume: bool | None,
    deal: str | None,
) -> None:
    translator = user_translator(language)

    async def main(reactor: Any) -> None:
        desktop = make_desktop(reactor, language=language, make_web_server=make_server)
        try:
            chosen = bool(players or level or deal)
            if desktop.opening(resume, nickname=nickname, chosen=chosen, can_ask=False) == "resume":
                await desktop.resume(transport)
            else:
                await desktop.deal(nickname, players, level, transport, deal)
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
