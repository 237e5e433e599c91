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
from mesos.cli.options import client_options, language_option
from mesos.cli.running import run
from mesos.client.client import Client
from mesos.client.faults import ClientError
from mesos.desktop.language import user_translator
from mesos.desktop.tokens import Tokens
from mesos.frontends.bot import BotClient, BuiltIn, MoveSource
from mesos.protocol.link_faults import DialError
from mesos.transports.dialing.address import parse_invitation
from mesos.transports.dialing.dialer import make_dialer


@click.command()
@client_options
@click.option(
    "--lobby",
    metavar="CODE",
    help="Play one match at this table.  [default: any open live table, one after another]",
)
@click.option("--level", type=BOT_SPEC, default="normal", show_default=True, help=f"{FORMS}.")
@click.option("--games", metavar="N", type=click.IntRange(1), help="Leave after so many matches.")
@timeout_option
@language_option
def command(
    address: str | None,
    transport: str | None,
    nickname: str | None,
    plaintext: bool,
    lobby: str | None,
    level: BotSpec,
    games: int | None,
    timeout: float,
    language: str | None,
) -> None:
    """Seat a computer player on a server. It rejoins by itself if the link drops.

    An invitation may stand for HOST and --lobby.

    \b
      mesos bot localhost --nickname Flint --level hard
      mesos bot example.org --nickname Mine --level "exec:python3 my_bot.py"
    """
    if lobby and games:
        raise click.UsageError("--lobby plays one match, so it does not go with --games.")
    if address is None or nickname is None:
        address = address or _ask("Server", "localhost")
        if "://" not in address:  # A link says how it is reached.
            transport = transport or _ask("Transport, tcp or pb", "tcp")
        nickname = nickname or _ask("Nickname", f"{level.kind.title()} bot")
    source: MoveSource = (
        Program(level.command, timeout) if level.command else BuiltIn(level, Random())
    )

    translator = user_translator(language)

    async def visit(reactor: Any) -> None:
        try:
            link = parse_invitation(address)
            dialer = make_dialer(reactor, link.address, transport or "tcp", plaintext=plaintext)
        except DialError as error:
            raise ClientError.of(error) from None
        client, thread = Client(reactor, bot=True), ThreadPool(0, 1)
        bot = BotClient(
            client,
            source,
            think=partial(deferToThreadPool, reactor, thread),
            report=lambda message: click.echo(translator.text(message)),
            games=games or inf,
        )
        with ExitStack() as cleanup:
            thread.start()
            cleanup.callback(thread.stop)
            cleanup.callback(source.stop, gently=True)
            try:
                await client.sign_in(
                    dialer, nickname, Tokens(), invitation=link.key, link_code=link.link_code
                )
                bot.begin(lobby.strip() if lobby else link.table)
                await bot.done
            finally:
                bot.stop()
                await client.disconnect()

    run(visit)


def _ask(question: str, default: str) -> str:
    try:
        return str(click.prompt(question, default=default))
    except click.Abort:
        raise click.UsageError("Give HOST and --nickname, or answer the questions.") from None
