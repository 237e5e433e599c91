"""`mesos text`: join a server with the text client."""

from functools import partial
from typing import Literal

import click

from mesos.cli.options import client_options, language_option, plain_option
from mesos.cli.usage import PlayerCommand
from mesos.presentation.message import msg


@click.command(cls=PlayerCommand)
@client_options
@plain_option
@language_option
def command(
    address: str | None,
    transport: Literal["tcp", "pb"] | None,
    nickname: str | None,
    plaintext: bool,
    plain: bool,
    language: str | None,
) -> None:
    """Join a server with the text client. It asks for whatever is not given.

    An invitation's link does in place of a host.

    With piped input or output it reads commands and prints plain lines.
    """
    from mesos.cli.consoles import run_text
    from mesos.frontends.text.main_loop import join_server

    opening = partial(join_server, address=address, transport=transport, nickname=nickname)
    farewell = msg("Your seat is kept. Sign in with the same nickname to go on.")
    run_text(opening, farewell, plain=plain, language=language, plaintext=plaintext)
