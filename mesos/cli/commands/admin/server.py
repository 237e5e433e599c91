"""The subcommands for the server as a whole."""

import json
from datetime import timedelta
from pathlib import Path

import click

from mesos.cli.commands.admin.shared import (
    ask_server,
    carry_out,
    confirm,
    database,
    database_option,
    errors_as_one_line,
    json_option,
    print_link,
    url_option,
    words_argument,
    yes_option,
)
from mesos.hosting import admin_client
from mesos.hosting.admin_client import NoServer
from mesos.storage import files, reports
from mesos.transports.dialing.address import invitation_url


@click.command()
@database_option
@json_option
def status(as_json: bool) -> None:
    """Show how busy the server is."""
    facts = ask_server("status")
    if as_json:
        click.echo(json.dumps(facts))
        return
    rows = {
        "Server": f"Mesos {facts['version']}, up {timedelta(seconds=facts['uptime_seconds'])}",
        "Database": facts["database"],
        "Warning": facts["database_failing"] and "Nothing can be stored. The log says why.",
        "Ports": ", ".join(f"{name} {port}" for name, port in facts["ports"].items()),
        "Web address": facts["url"] or facts["local_url"],
        "Tunnel": facts["tunnel"] != "off" and facts["tunnel"],
        "New players": "by invitation" if facts["invite_only"] else "anyone",
        "Address to share": " or ".join(facts["share"]),
        "Fingerprint": facts["fingerprint"],
        "Connections": "{connections} of {connection_limit}".format_map(facts),
        "Players": "{players} signed in, and {bots} of the server's bots".format_map(facts),
        "Lobbies": str(facts["lobbies"]),
        "Matches": "{matches} with someone at the table, {paused_matches} paused".format_map(facts),
        "Moves a second": "{moves_per_second} ({moves} since the start)".format_map(facts),
        "Hard bots": "{hard_shortfall} of {hard_moves} moves lacked time".format_map(facts),
        "Commit latency": "p50 {commit_ms_p50} ms, p99 {commit_ms_p99} ms".format_map(facts),
    }
    for title, value in rows.items():
        if value:
            click.echo(f"{title:<18}{value}")


@click.command()
@database_option
@words_argument("text", "TEXT")
def announce(text: str) -> None:
    """Show a line to everyone who is online."""
    match ask_server("announce", text):
        case 0:
            click.echo("Nobody is online, so nobody saw it.")
        case 1:
            click.echo("Shown to the one player who is online.")
        case count:
            click.echo(f"Shown to the {count:,} players who are online.")


@click.command()
@database_option
@click.option("--revoke", is_flag=True, help="End the earlier invitations. Members stay.")
@url_option
@yes_option
def invite(revoke: bool, url: str | None, yes: bool) -> None:
    """Print the invitation that lets new players in."""
    if revoke:
        confirm("This ends every earlier invitation. Those who have joined stay.", yes)
    key = carry_out("invite", revoke)
    print_link(url, lambda base: invitation_url(base, key=key))


@click.command()
@database_option
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def backup(file: Path) -> None:
    """Copy the database to a new FILE, while play goes on."""
    target = file.expanduser().absolute()
    with errors_as_one_line():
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
    with errors_as_one_line():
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
