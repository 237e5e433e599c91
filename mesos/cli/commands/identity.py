"""`mesos identity`: carrying a nickname to another machine."""

import re
import shlex
import sys
from collections.abc import Callable

import click

from mesos.cli.options import address_argument, language_option, nickname_option
from mesos.cli.usage import Mistake, PlayerCommand
from mesos.client.faults import ClientError
from mesos.client.tokens import Identity
from mesos.desktop.language import user_translator
from mesos.desktop.tokens import Tokens, host_key
from mesos.presentation.message import Argument, msg
from mesos.presentation.words.refusals import explain
from mesos.protocol.link_faults import DialError
from mesos.protocol.text import nickname_key
from mesos.transports.dialing.address import Site, parse_invitation

# A server's id and a token, amid whatever quotes and punctuation they were pasted with.
_CODE = re.compile(r"\W*([0-9a-f]{32}):([0-9a-f]{40})\W*")


@click.command(cls=PlayerCommand)
@address_argument
@nickname_option
@click.option("--import", "code", metavar="CODE", help="Keep an identity that was shown elsewhere.")
@language_option
def command(
    address: str | None, nickname: str | None, code: str | None, language: str | None
) -> None:
    """Show your sign-in tokens, or import one from another machine.

    Whoever has a token can play under its nickname, so keep it to yourself.
    """
    try:
        host = None if address is None else _token_owner(address)
    except DialError as error:
        raise Mistake(explain(ClientError.of(error))) from None
    text = user_translator(language).text
    if code is None:
        _show(text, host, nickname)
    elif host and nickname:
        _import(text, host, nickname, code)
    else:
        raise Mistake(msg("--import needs the server's HOST and a --nickname."))


def _token_owner(address: str) -> str:
    """The name under which a dialer looks for tokens."""
    server = parse_invitation(address).server
    if isinstance(server, Site):
        return str(server) if server.tls else server.address.host
    return server.host


def quote(word: str) -> str:
    """For this system's shells. Those of Windows share only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/-]+", word) else '"' + word.replace('"', '""') + '"'


def _show(text: Callable[[Argument], str], host: str | None, nickname: str | None) -> None:
    found = [
        identity
        for identity in Tokens().identities()
        if (host is None or host_key(host) == host_key(identity.host))
        and (nickname is None or nickname_key(nickname) == nickname_key(identity.nickname))
    ]
    if not found:
        raise click.ClickException(
            text(msg("No such identity is kept here. You get one when you sign in."))
        )
    for identity in found:
        click.echo(text(msg("{player} on {host}", player=identity.nickname, host=identity.host)))
        click.echo(f"  token: {identity.token}")
        line = (
            f"mesos identity {quote(identity.host)} "
            f"--nickname {quote(identity.nickname)} "
            f"--import {quote(f'{identity.server}:{identity.token}')}"
        )
        click.echo("  " + text(msg("on another machine: {command}", command=line)))
    if any(host_key(identity.host) == "localhost" for identity in found):
        note = msg("For a server on this machine, give the address by which the other reaches it.")
        click.echo(text(note))


def _import(text: Callable[[Argument], str], host: str, nickname: str, code: str) -> None:
    parts = _CODE.fullmatch("".join(code.split()).lower())
    if parts is None:
        problem = msg(
            "--import takes 32 characters, a colon and 40 more, as `mesos identity` shows them."
        )
        raise Mistake(problem)
    server, token = parts.groups()
    tokens = Tokens()
    replaced = tokens.find(host, server, nickname)
    try:
        tokens.keep(Identity(host=host, server=server, nickname=nickname, token=token))
    except ClientError as error:
        problem = msg(
            "Cannot write to {path}: {cause}.",
            path=str(tokens.folder),
            cause=error.details["cause"],
        )
        raise click.ClickException(text(problem)) from None
    click.echo(text(msg("You can now sign in as {player} on {host}.", player=nickname, host=host)))
    if replaced not in (None, token):
        note = msg(
            "It replaces another, which you can import again as {code}", code=f"{server}:{replaced}"
        )
        click.echo(text(note))
