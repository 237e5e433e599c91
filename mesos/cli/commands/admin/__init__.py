"""`mesos admin`: look after a server, as its own user on its own machine."""

import click

from mesos.cli.commands.admin import matches, players, server
from mesos.cli.commands.admin.shared import database_option


@click.group(
    commands=[
        *(server.status, server.announce, server.invite, server.backup, server.restore),
        *(players.players, players.free_nickname, players.ban, players.unban),
        *(players.rename, players.delete_player),
        *(matches.matches, matches.close_match, matches.void_match),
    ]
)
@database_option
def command() -> None:
    """Look after the server on this machine. Run it as the user who runs the server.

    All but status and announce work on a stopped server too.
    """
