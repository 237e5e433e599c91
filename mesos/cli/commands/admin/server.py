"""The subcommands for the server as a whole."""

import json
from datetime import timedelta

import click

from mesos.cli.commands.admin.shared import (
    ask_server,
    carry_out,
    confirm,
    database_option,
    json_option,
    print_link,
    url_option,
    words_argument,
    yes_option,
)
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
