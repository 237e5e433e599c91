"""The subcommands that copy the database."""

from pathlib import Path

import click

from mesos.cli.commands.admin.shared import (
    confirm,
    database,
    database_option,
    errors_as_one_line,
    yes_option,
)
from mesos.hosting import admin_client
from mesos.hosting.admin_client import AdminError, NoServer
from mesos.server.stored import StoreError
from mesos.storage import files, reports


@click.command()
@database_option
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def backup(file: Path) -> None:
    """Copy the database to a new FILE, while play goes on."""
    target = file.expanduser().absolute()
    with errors_as_one_line(AdminError, StoreError):
        try:
            admin_client.ask(database(), "backup", str(target))
        except NoServer:
            with files.open_to_read(database()):  # Not through the store, which would upgrade it.
                files.copy_database(database(), target)
    click.echo(f"Backed up to {target}.")


@click.command()
@database_option
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@yes_option
def restore(file: Path, yes: bool) -> None:
    """Put a backup in the place of a stopped server's database."""
    source, target = file.expanduser(), database()
    with errors_as_one_line(StoreError):
        files.require_unused(target)
        with files.open_to_read(source) as db:
            held = "players: {accounts:,}, results: {results:,}".format_map(reports.totals(db))
        confirm(
            f"This replaces {target} with {source} ({held}). All that happened since the backup is "
            "undone: bans, deletions and revoked invitations too. Any present database is kept "
            "beside it.",
            yes,
        )
        earlier = files.restore(target, source)
    click.echo(f"Restored {source}." + (f" The earlier database is {earlier}." if earlier else ""))
