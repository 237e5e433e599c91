"""`mesos identity`: carrying a nickname to another machine."""

import re
import shlex
import sys

import click

from mesos.cli.options import address_argument, nickname_option
from mesos.client.faults import ClientError
from mesos.client.tokens import Identity
from mesos.desktop.tokens import Tokens, host_key
from mesos.protocol.link_faults import DialError
from mesos.protocol.text import nickname_key
from mesos.transports.dialing.address import Site, parse_invitation

# A server's id and a token, amid whatever quotes and punctuation they were pasted with.
_CODE = re.compile(r"\W*([0-9a-f]{32}):([0-9a-f]{40})\W*")


@click.command()
@address_argument
@nickname_option
@click.option("--import", "code", metavar="CODE", help="Keep an identity that was shown elsewhere.")
def command(address: str | None, nickname: str | None, code: str | None) -> None:
    """Show your sign-in tokens, or import one from another machine.

    Whoever has a token can play under its nickname, so keep it to yourself.
    """
    try:
        host = None if address is None else _token_owner(address)
    except DialError as error:
        raise click.BadParameter(str(error), param_hint="HOST") from None
    if code is None:
        _show(host, nickname)
    elif host and nickname:
        _import(host, nickname, code)
    else:
        raise click.UsageError("--import needs the server's HOST and a --nickname.")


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


def _show(host: str | None, nickname: str | None) -> None:
    found = [
        identity
        for identity in Tokens().identities()
        if (host is None or host_key(host) == host_key(identity.host))
        and (nickname is None or nickname_key(nickname) == nickname_key(identity.nickname))
    ]
    if not found:
        raise click.ClickException("No such identity is kept here. You get one when you sign in.")
    for identity in found:
        click.echo(f"{identity.nickname} on {identity.host}")
        click.echo(f"  token: {identity.token}")
        click.echo(
            f"  on another machine: mesos identity {quote(identity.host)} "
            f"--nickname {quote(identity.nickname)} "
            f"--import {quote(f'{identity.server}:{identity.token}')}"
        )
    if any(host_key(identity.host) == "localhost" for identity in found):
        click.echo("For a server on this machine, give the address by which the other reaches it.")


def _import(host: str, nickname: str, code: str) -> None:
    parts = _CODE.fullmatch("".join(code.split()).lower())
    if parts is None:
        problem = "It is 32 characters, a colon and 40 more, as `mesos identity` shows it."
        raise click.BadParameter(problem, param_hint="--import")
    server, token = parts.groups()
    tokens = Tokens()
    replaced = tokens.find(host, server, nickname)
    try:
        tokens.keep(Identity(host=host, server=server, nickname=nickname, token=token))
    except ClientError as error:
        cause = error.details["cause"]
        raise click.ClickException(f"Cannot write to {tokens.folder}: {cause}.") from None
    click.echo(f"You can now sign in as {nickname} on {host}.")
    if replaced not in (None, token):
        click.echo(f"It replaces another, which you can import again as {server}:{replaced}")
