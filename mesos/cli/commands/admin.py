"""`mesos admin`: look after a running server, as its own user on its own machine."""

import json
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeVar

import click

from mesos.hosting import admin_client
from mesos.storage import default_database

_F = TypeVar("_F", bound=Callable[..., Any])
_DATABASE = "mesos.admin.database"


def _remember_database(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path is not None:
        context.meta[_DATABASE] = path.expanduser()


def _database_option(function: _F) -> _F:
    """It may stand before the subcommand or after it."""
    return click.option(
        "--database",
        type=click.Path(path_type=Path, readable=False),
        callback=_remember_database,
        expose_value=False,
        help="The server's database, if it was started with --database.",
    )(function)


def _ask(request: str, argument: str | int | None = None) -> Any:
    database = click.get_current_context().meta.get(_DATABASE) or default_database()
    try:
        return admin_client.ask(database, request, argument)
    except admin_client.AdminError as error:
        raise click.ClickException(str(error)) from None


@click.group()
@_database_option
def command() -> None:
    """Look after the server on this machine. Run it as the user who runs the server."""


@command.command()
@_database_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(as_json: bool) -> None:
    """Show how busy the server is."""
    facts = _ask("status")
    if as_json:
        click.echo(json.dumps(facts))
        return
    rows = {
        "Server": f"Mesos {facts['version']}, up {timedelta(seconds=facts['uptime_seconds'])}",
        "Database": facts["database"],
        "Ports": ", ".join(f"{name} {port}" for name, port in facts["ports"].items()),
        "Address to share": " or ".join(facts["share"]),
        "Fingerprint": facts["fingerprint"],
        "Connections": "{connections} of {connection_limit}".format_map(facts),
        "Players": "{players} signed in, and {bots} of the server's bots".format_map(facts),
        "Lobbies": str(facts["lobbies"]),
        "Matches in play": str(facts["matches"]),
        "Moves a second": "{moves_per_second} ({moves} since the start)".format_map(facts),
        "Hard bots": "{hard_shortfall} of {hard_moves} moves lacked time".format_map(facts),
        "Commit latency": "p50 {commit_ms_p50} ms, p99 {commit_ms_p99} ms".format_map(facts),
    }
    for title, value in rows.items():
        if value:
            click.echo(f"{title:<18}{value}")


@command.command()
@_database_option
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def backup(file: Path) -> None:
    """Copy the database to a new FILE, while play goes on."""
    target = file.expanduser().absolute()
    _ask("backup", str(target))
    click.echo(f"Backed up to {target}.")


@command.command("free-nickname")
@_database_option
@click.argument("nickname", nargs=-1, required=True)
def free_nickname(nickname: tuple[str, ...]) -> None:
    """Free a nickname whose token was lost.

    Whoever signs in with it next gets a new token, with its seat and its results.
    """
    name = " ".join(nickname)
    _ask("free-nickname", name)
    click.echo(f"Freed {name}. Whoever signs in with that nickname next gets it.")


@command.command("close-match")
@_database_option
@click.argument("match", type=click.IntRange(0, 2**53 - 1))
def close_match(match: int) -> None:
    """End an unfinished match with no result. The server's log gives its number."""
    _ask("close-match", match)
    click.echo(f"Closed match {match}, with no result.")
