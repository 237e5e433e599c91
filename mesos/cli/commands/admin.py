"""`mesos admin`: look after a server, as its own user on its own machine."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import click

from mesos.cli.listings import Row, print_table
from mesos.cli.output import show_qr_code, writing_output
from mesos.hosting import admin_client
from mesos.hosting.admin_client import AdminError, NoServer
from mesos.protocol.errors import Refusal
from mesos.protocol.text import check_new_nickname, clean_nickname, nickname_key, printable
from mesos.server.stored import StoreError
from mesos.storage import default_database, files, reports
from mesos.transports.dialing.address import invitation_url, link_url

_F = TypeVar("_F", bound=Callable[..., Any])
_T = TypeVar("_T")
_DATABASE = "mesos.admin.database"


def _remember_database(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path is not None:
        context.meta[_DATABASE] = path.expanduser()


# It may stand before the subcommand or after it.
_database_option = click.option(
    "--database",
    type=click.Path(path_type=Path, readable=False),
    callback=_remember_database,
    expose_value=False,
    help="The server's database, if it was started with --database.",
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
_url_option = click.option(
    "--url", metavar="URL", help="Where players reach the web port, if the server is stopped."
)
_match_argument = click.argument("match", metavar="NUMBER", type=click.IntRange(0, 2**53 - 1))


def _words_argument(name: str, metavar: str) -> Callable[[_F], _F]:
    """Text that needs no quotes around its spaces."""
    return click.argument(
        name,
        metavar=metavar,
        nargs=-1,
        required=True,
        callback=lambda _context, _parameter, words: printable(" ".join(words)),
    )


def _database() -> Path:
    return click.get_current_context().meta.get(_DATABASE) or default_database()


@contextmanager
def _errors_as_one_line() -> Iterator[None]:
    try:
        yield
    except (AdminError, Refusal, StoreError) as error:
        raise click.ClickException(str(error)) from None


def _ask(request: str, *arguments: str | int) -> Any:
    """Have the running server do something."""
    with _errors_as_one_line():
        return admin_client.ask(_database(), request, *arguments)


def _do(request: str, *arguments: str | int) -> Any:
    """Have the server do something, or do it in its database if it is stopped."""
    with _errors_as_one_line():
        try:
            return admin_client.ask(_database(), request, *arguments)
        except NoServer:
            from mesos.hosting.admin_actions import carry_out_offline

            return carry_out_offline(_database(), request, list(arguments))


def _read(report: Callable[..., _T], *arguments: Any, **options: Any) -> _T:
    """From the file, so that the server spends no time on it."""
    with _errors_as_one_line(), files.open_to_read(_database()) as db:
        return report(db, *arguments, **options)


def _confirm(plan: str, yes: bool) -> None:
    """A script is told the plan, but is not asked."""
    click.echo(printable(plan), err=True)
    if not yes and _can_ask():
        click.confirm("Go ahead?", abort=True, err=True)


def _can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _player(nickname: str) -> Row:
    if found := _read(reports.players, nickname_key(nickname)):
        return found[0]
    raise click.ClickException(
        f"Nobody holds the nickname {nickname!r}. `mesos admin players` lists them."
    )


def _similar(nickname: str) -> str | None:
    """A held nickname that this one is a part of, or a slip for."""
    held = {nickname_key(row["nickname"]): row["nickname"] for row in _read(reports.players)}
    key = nickname_key(nickname)
    close = [other for other in held if key in other] or get_close_matches(key, held, cutoff=0.8)
    return str(held[close[0]]) if close else None


def _holdings(player: Row) -> str:
    return "{nickname} (results: {results:,}, seats: {seats})".format_map(player)


def _print_rows(rows: Sequence[Row], as_json: bool, when_empty: str) -> None:
    with writing_output():
        if as_json:
            click.echo(json.dumps({"results": rows}))
        elif rows:
            print_table(list(rows[0]), rows)
        else:
            click.echo(when_empty)


def _web_address(given: str | None) -> str | None:
    if given:
        return given if "://" in given else f"https://{given}"
    try:
        facts = admin_client.ask(_database(), "status")
    except AdminError:
        return None
    if facts["url"] is None and facts["local_url"]:
        click.echo("Only this machine can reach the server. See `mesos serve --help`.", err=True)
    address: str | None = facts["url"] or facts["local_url"]
    return address


def _print_link(url: str) -> None:
    show_qr_code(url)
    click.echo(url)


@click.group()
@_database_option
def command() -> None:
    """Look after the server on this machine. Run it as the user who runs the server.

    All but status and announce work on a stopped server too.
    """


@command.command()
@_database_option
@_json_option
def status(as_json: bool) -> None:
    """Show how busy the server is."""
    facts = _ask("status")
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


@command.command()
@_database_option
@click.option("--finished", is_flag=True, help="Those that have ended, not those that go on.")
@click.option("--limit", type=click.IntRange(1, 10**9), default=50, show_default=True, metavar="N")
@_json_option
def matches(finished: bool, limit: int, as_json: bool) -> None:
    """List the unfinished matches, newest first."""
    rows = _read(reports.matches, finished, limit + 1)
    _print_rows(rows[:limit], as_json, f"No {'finished' if finished else 'unfinished'} matches.")
    if len(rows) > limit:
        click.echo(f"These are the newest {limit}. For more, raise --limit.", err=True)


@command.command()
@_database_option
@_json_option
def players(as_json: bool) -> None:
    """List every nickname, with who is online."""
    rows = _read(reports.players)
    try:
        online = set(admin_client.ask(_database(), "online"))
    except AdminError:
        online = set()
    rows = [row | {"online": row["nickname"] in online} for row in rows]
    _print_rows(rows, as_json, "No players yet.")


@command.command()
@_database_option
@_words_argument("text", "TEXT")
def announce(text: str) -> None:
    """Show a line to everyone who is online."""
    click.echo(f"Players told: {_ask('announce', text)}.")


@command.command()
@_database_option
@click.option("--revoke", is_flag=True, help="End the earlier invitations. Members stay.")
@_url_option
@_yes_option
def invite(revoke: bool, url: str | None, yes: bool) -> None:
    """Print the invitation that lets new players in."""
    if revoke:
        _confirm("This ends every earlier invitation. Those who have joined stay.", yes)
    key = _do("invite", revoke)
    if base := _web_address(url):
        _print_link(invitation_url(base, key=key))
    else:
        click.echo("Put the server's web address before this, or give it with --url:", err=True)
        click.echo(invitation_url("", key=key))


@command.command("free-nickname")
@_database_option
@_words_argument("nickname", "NAME")
@_url_option
@_yes_option
def free_nickname(nickname: str, url: str | None, yes: bool) -> None:
    """Give a new link to a player who is locked out."""
    player = _player(nickname)
    _confirm(f"This signs out every device of {_holdings(player)}, and makes a new link.", yes)
    freed = _do("free-nickname", nickname)
    click.echo("Send this to that player alone. It works once, within a week.", err=True)
    if base := _web_address(url):
        _print_link(link_url(base, freed["code"], freed["nickname"]))
    click.echo(f"Code: {freed['code']}")


@command.command()
@_database_option
@_words_argument("nickname", "NAME")
@_yes_option
def ban(nickname: str, yes: bool) -> None:
    """Keep a nickname from signing in. Its results stay."""
    if found := _read(reports.players, nickname_key(nickname)):
        _confirm(f"This signs out {_holdings(found[0])}, and keeps them out until `unban`.", yes)
    elif not yes and (meant := _similar(nickname)):
        raise click.ClickException(
            f"Nobody holds the nickname {nickname}. Did you mean {meant}? "
            "To ban it as typed, add --yes."
        )
    else:
        _confirm(f"Nobody holds the nickname {nickname}. This keeps anyone from taking it.", yes)
    _do("ban", nickname)
    click.echo(f"Banned {nickname}.")


@command.command()
@_database_option
@_words_argument("nickname", "NAME")
def unban(nickname: str) -> None:
    """Let a banned nickname sign in again."""
    if not _player(nickname)["banned"]:
        raise click.ClickException(f"{nickname} is not banned.")
    _do("unban", nickname)
    click.echo(f"{nickname} may sign in again.")


@command.command()
@_database_option
@click.argument("nickname", metavar="NAME")
@_words_argument("new", "NEW")
@_yes_option
def rename(nickname: str, new: str, yes: bool) -> None:
    """Replace a nickname everywhere. Put NAME in quotes if it has spaces."""
    player = _player(printable(nickname))
    with _errors_as_one_line():
        check_new_nickname(clean_nickname(new))
    if nickname_key(new) != nickname_key(nickname) and _read(reports.players, nickname_key(new)):
        raise click.ClickException(f"The nickname {new!r} is taken.")
    _confirm(
        f"This renames {_holdings(player)} to {new} in every match, ranking and chat. "
        "Their devices stay signed in.",
        yes,
    )
    _do("rename", player["nickname"], new)
    click.echo(f"Renamed to {new}.")
    _mention_copies()


@command.command("delete-player")
@_database_option
@_words_argument("nickname", "NAME")
@_yes_option
def delete_player(nickname: str, yes: bool) -> None:
    """Erase a player. Other players' results stand."""
    if found := _read(reports.players, nickname_key(nickname)):
        plan = (
            f"This erases {_holdings(found[0])} for good. They leave the rankings, and their "
            "unfinished matches end with no result. Other players' results and ratings stand."
        )
    else:
        plan = f"Nobody holds the nickname {nickname}. This erases it from chat and old matches."
    _confirm(plan, yes)
    _do("delete-player", nickname)
    click.echo(f"Deleted {nickname}.")
    _mention_copies()


def _mention_copies() -> None:
    click.echo("Backups, exports and the server's log still hold the old name.", err=True)


@command.command("close-match")
@_database_option
@_match_argument
@_yes_option
def close_match(match: int, yes: bool) -> None:
    """End an unfinished match with no result."""
    found = _read(reports.matches, finished=False, limit=1, number=match)
    if not found:
        raise click.ClickException(
            f"There is no unfinished match {match}. `mesos admin matches` lists them."
        )
    _confirm(f"This ends match {match} ({', '.join(found[0]['players'])}) with no result.", yes)
    _do("close-match", match)
    click.echo(f"Closed match {match}, with no result.")


@command.command("void-match")
@_database_option
@_match_argument
@_yes_option
def void_match(match: int, yes: bool) -> None:
    """Take a finished match out of the results and ratings."""
    found = _read(reports.matches, finished=True, limit=1, number=match)
    if not found or found[0]["state"] in ("abandoned", "voided"):
        raise click.ClickException(
            f"There is no match {match} with a result. `mesos admin matches --finished` lists them."
        )
    _confirm(
        f"This voids match {match} of {found[0]['date']} ({', '.join(found[0]['players'])}) for "
        "good. Its results leave the rankings, and ratings are worked out again without it.",
        yes,
    )
    _do("void-match", match)
    click.echo(f"Voided match {match}.")


@command.command()
@_database_option
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def backup(file: Path) -> None:
    """Copy the database to a new FILE, while play goes on."""
    target = file.expanduser().absolute()
    with _errors_as_one_line():
        try:
            admin_client.ask(_database(), "backup", str(target))
        except NoServer:
            with files.open_to_read(_database()):  # Not through the store, which would upgrade it.
                files.copy_database(_database(), target)
    click.echo(f"Backed up to {target}.")


@command.command()
@_database_option
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_yes_option
def restore(file: Path, yes: bool) -> None:
    """Put a backup in the place of a stopped server's database."""
    backup, database = file.expanduser(), _database()
    with _errors_as_one_line():
        with files.open_to_read(backup) as db:
            held = "players: {accounts:,}, results: {results:,}".format_map(reports.totals(db))
        _confirm(
            f"This replaces {database} with {backup} ({held}). All that happened since the backup "
            "is undone, bans and deletions too. Any present database is kept beside it.",
            yes,
        )
        earlier = files.restore(database, backup)
    click.echo(f"Restored {backup}." + (f" The earlier database is {earlier}." if earlier else ""))
