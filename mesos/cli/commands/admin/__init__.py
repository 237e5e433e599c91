"""`mesos admin`: look after a server, as its own user on its own machine."""

from importlib import import_module

import click

from mesos.cli.commands.admin.shared import database_option

_SUBCOMMANDS = {
    "server": ("status", "announce", "invite"),
    "players": ("players", "free-nickname", "ban", "unban", "rename", "delete-player"),
    "matches": ("matches", "close-match", "void-match"),
    "backups": ("backup", "restore"),
}
"""By the module that has them."""


class _Subcommands(click.Group):
    """Imports only the one that is run, so that a monitor's `status` is quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _SUBCOMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in _SUBCOMMANDS.items():
            if cmd_name in names:
                function = cmd_name.replace("-", "_")
                found: click.Command = getattr(import_module(f"{__name__}.{module}"), function)
                return found
        return None


@click.group(cls=_Subcommands)
@database_option
def command() -> None:
    """Look after the server on this machine. Run it as the user who runs the server.

    All but status and announce work on a stopped server too.
    """
