"""`mesos bot`: a computer player as a client of any server."""

from contextlib import ExitStack
from functools import partial
from math import inf
from random import Random
from typing import Any

import click
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

from mesos.bots.arena.program import Program
from mesos.bots.arena.spec import FORMS, BotSpec
from mesos.cli.bot_options import BOT_SPEC, timeout_option
from mesos.cli.options import client_options
from mesos.cli.running import run
from mesos.client.link.connection import ClientErrorCode
from mesos.client.link.session import ConnectionState, Session
from mesos.desktop.tokens import Tokens
from mesos.frontends.bot import BotClient, BuiltIn, MoveSource
from mesos.protocol.errors import Refusal
from mesos.protocol.link_faults import DialError
from mesos.transports.dialing.dialer import make_dialer


@click.command()
@client_options
@click.option(
    "--lobby",
    metavar="CODE",
    help="Play one match at this table.  [default: any open table, one after another]",
)
@click.option("--level", type=BOT_SPEC, default="normal", show_default=True, help=f"{FORMS}.")
@click.option("--games", metavar="N", type=click.IntRange(1), help="Leave after so many matches.")
@timeout_option
def command(
    address: str | None,
    transport: str | None,
    nickname: str | None,
    plaintext: bool,
    lobby: str | None,
    level: BotSpec,
    games: int | None,
    timeout: float,
) -> None:
    """Seat a computer player on a server. It rejoins by itself if the link drops.

    \b
      mesos bot localhost --nickname Flint --level hard
      mesos bot example.org --nickname Mine --level "exec:python3 my_bot.py"
    """
    if lobby and games:
        raise click.UsageError("--lobby plays one match, so it does not go with --games.")
    if address is None or nickname is None:
        address = address or _ask("Server", "localhost")
        transport = transport or _ask("Transport, tcp or pb", "tcp")
        nickname = nickname or _ask("Nickname", f"{level.kind.title()} bot")
    source: MoveSource = (
        Program(level.command, timeout) if level.command else BuiltIn(level, Random())
    )

    async def visit(reactor: Any) -> None:
        try:
            dialer = make_dialer(reactor, address, transport or "tcp", plaintext=plaintext)
        except DialError as error:
            raise Refusal(ClientErrorCode.UNREACHABLE, str(error)) from None
        thread = ThreadPool(0, 1)
        guest = BotClient(
            reactor,
            source,
            request=lambda request: session.connection.request(request),
            think=partial(deferToThreadPool, reactor, thread),
            report=click.echo,
            lobby=lobby and lobby.strip(),
            games=games or inf,
        )
        session: Session = Session(
            reactor,
            dialer,
            Tokens(),
            nickname,
            on_update=guest.receive,
            on_link=partial(_link_changed, guest),
            bot=True,
        )
        with ExitStack() as cleanup:
            thread.start()
            cleanup.callback(thread.stop)
            cleanup.callback(source.stop, gently=True)
            try:
                await session.start()
                await guest.done
            finally:
                guest.stop()
                await session.stop()

    run(visit)


def _ask(question: str, default: str) -> str:
    try:
        return str(click.prompt(question, default=default))
    except click.Abort:
        raise click.UsageError("Give HOST and --nickname, or answer the questions.") from None


def _link_changed(guest: BotClient, link: ConnectionState) -> None:
    if link.status == "ended":
        guest.end(Refusal(ClientErrorCode.DISCONNECTED, link.reason))
    elif link.status == "rejoining" and link.attempt == 1 and link.retry_at is not None:
        click.echo(f"{link.reason} Reconnecting.")
