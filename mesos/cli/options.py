"""The options that every client command takes."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from mesos.cli.usage import Mistake
from mesos.presentation.catalogues import languages
from mesos.protocol.errors import Refusal
from mesos.protocol.text import clean_nickname

_F = TypeVar("_F", bound=Callable[..., Any])


def _check_nickname(
    context: click.Context, option: click.Parameter, typed: str | None
) -> str | None:
    try:
        return None if typed is None else clean_nickname(typed)
    except Refusal as refusal:
        from mesos.presentation.words.refusals import explain  # Slow to import.

        raise Mistake(explain(refusal)) from None


address_argument = click.argument("address", metavar="[HOST[:PORT]]", required=False)
transport_option = click.option(
    "--transport",
    type=click.Choice(["tcp", "pb"], case_sensitive=False),
    help="JSON lines (tcp) or Perspective Broker (pb).",
)
nickname_option = click.option(
    "--nickname", metavar="NAME", callback=_check_nickname, help="The name that others see."
)
plaintext_option = click.option(
    "--plaintext",
    is_flag=True,
    help="Use no TLS with a remote host. Your token then crosses the network in clear.",
)
plain_option = click.option(
    "--plain", is_flag=True, help="Plain lines in place of the full screen, as for a screen reader."
)
language_option = click.option(
    "--language",
    type=click.Choice(languages(), case_sensitive=False),
    help="The language to play in.  [default: your setting, or else the system's]",
)


def client_options(command: _F) -> _F:
    """Adds `address`, `transport` and `nickname`, each None if not given, and `plaintext`."""
    return address_argument(transport_option(nickname_option(plaintext_option(command))))
