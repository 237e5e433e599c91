"""`mesos text`: join a server with the text client."""

from functools import partial
from typing import Literal

import click

from mesos.cli.options import client_options, plain_option


@click.command()
@client_options
@plain_option
def command(
    address: str | None,
    transport: Literal["tcp", "pb"] | None,
    nickname: str | None,
    plaintext: bool,
    plain: bool,
) -> None:
    """Join a server with the text client. It asks for whatever is not given.

    With piped input or output it reads commands and prints plain lines.
    """
    from mesos.cli.consoles import run_text
    from mesos.frontends.text.main_loop import join_server

    opening = partial(join_server, address=address, transport=transport, nickname=nickname)
    farewell = "Your seat is kept. Sign in with the same nickname to go on."
    run_text(opening, farewell, plain=plain, plaintext=plaintext)
