"""`mesos identity`: carrying a nickname to another machine."""

from shlex import quote

import click

from mesos.cli.options import address_argument, nickname_option
from mesos.desktop.tokens import Identity, Tokens, host_key
from mesos.protocol.link_faults import DialError
from mesos.protocol.text import nickname_key
from mesos.transports.dialing.address import parse_address


@click.command()
@address_argument
@nickname_option
@click.option("--import", "code", metavar="CODE", help="Keep an identity that was shown elsewhere.")
def command(address: str | None, nickname: str | None, code: str | None) -> None:
    """Show your sign-in tokens, or import one from another machine.

    Whoever has a token can play under its nickname, so keep it to yourself.
    """
    try:
        host = None if address is None else parse_address(address).host
    except DialError as error:
        raise click.BadParameter(str(error), param_hint="HOST") from None
    if code is None:
        _show(host, nickname)
    elif host and nickname:
        _import(host, nickname, code)
    else:
        raise click.UsageError("--import needs the server's HOST and a --nickname.")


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
    server, _, token = "".join(code.split()).partition(":")
    if not (server and token and code.isascii()):
        problem = "It has two parts with a colon between, as `mesos identity` shows it."
        raise click.BadParameter(problem, param_hint="--import")
    tokens = Tokens()
    replaced = tokens.find(host, server, nickname)
    try:
        tokens.keep(Identity(host=host, server=server, nickname=nickname, token=token))
    except OSError as error:
        raise click.ClickException(f"Cannot write to {tokens.folder}: {error.strerror}.") from None
    click.echo(f"You can now sign in as {nickname} on {host}.")
    if replaced not in (None, token):
        click.echo(f"It replaces another, which you can import again as {server}:{replaced}")
