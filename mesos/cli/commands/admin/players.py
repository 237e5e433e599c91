"""The subcommands for players."""

from difflib import get_close_matches

import click

from mesos.cli.commands.admin.reading import read
from mesos.cli.commands.admin.shared import (
    carry_out,
    confirm,
    database,
    database_option,
    errors_as_one_line,
    json_option,
    print_link,
    print_rows,
    url_option,
    words_argument,
    yes_option,
)
from mesos.cli.listings import Row
from mesos.hosting import admin_client
from mesos.hosting.admin_client import AdminError
from mesos.protocol.errors import Refusal
from mesos.protocol.text import check_new_nickname, clean_nickname, nickname_key, printable
from mesos.storage import reports
from mesos.transports.dialing.address import link_url


@click.command()
@database_option
@json_option
def players(as_json: bool) -> None:
    """List every nickname, with who is online."""
    rows = read(reports.players)
    try:
        online = set(admin_client.ask(database(), "online"))
    except AdminError:
        online = set()
    rows = [row | {"online": row["nickname"] in online} for row in rows]
    print_rows(rows, as_json, "No players yet.")


@click.command("free-nickname")
@database_option
@words_argument("nickname", "NAME")
@url_option
@yes_option
def free_nickname(nickname: str, url: str | None, yes: bool) -> None:
    """Give a new link to a player who is locked out."""
    player = _player(nickname)
    confirm(f"This signs out every device of {_holdings(player)}, and makes a new link.", yes)
    freed = carry_out("free-nickname", nickname)
    click.echo("Send this to that player alone. It works once, within a week.", err=True)
    print_link(url, lambda base: link_url(base, freed["code"], freed["nickname"]))
    click.echo(f"Code: {freed['code']}")
    if player["banned"]:
        click.echo(f"{player['nickname']} is banned, and stays out until `unban`.", err=True)


@click.command()
@database_option
@words_argument("nickname", "NAME")
@yes_option
def ban(nickname: str, yes: bool) -> None:
    """Keep a nickname from signing in. Its results stay."""
    if found := read(reports.players, nickname_key(nickname)):
        nickname = found[0]["nickname"]
        confirm(f"This signs out {_holdings(found[0])}, and keeps them out until `unban`.", yes)
    elif not yes and (meant := _similar(nickname)):
        raise click.ClickException(
            f"Nobody holds the nickname {nickname}. Did you mean {meant}? "
            "To ban it as typed, add --yes."
        )
    else:
        confirm(f"Nobody holds the nickname {nickname}. This keeps anyone from taking it.", yes)
    carry_out("ban", nickname)
    click.echo(f"Banned {nickname}.")


@click.command()
@database_option
@words_argument("nickname", "NAME")
def unban(nickname: str) -> None:
    """Let a banned nickname sign in again."""
    player = _player(nickname)
    nickname = player["nickname"]
    if not player["banned"]:
        raise click.ClickException(f"{nickname} is not banned.")
    carry_out("unban", nickname)
    click.echo(f"{nickname} may sign in again.")


@click.command()
@database_option
@click.argument("nickname", metavar="NAME")
@words_argument("new", "NEW")
@yes_option
def rename(nickname: str, new: str, yes: bool) -> None:
    """Replace a nickname everywhere. Put NAME in quotes if it has spaces."""
    player = _player(printable(nickname))
    with errors_as_one_line(Refusal):
        check_new_nickname(clean_nickname(new))
    if nickname_key(new) != nickname_key(nickname) and read(reports.players, nickname_key(new)):
        raise click.ClickException(f"The nickname {new!r} is taken.")
    confirm(
        f"This renames {_holdings(player)} to {new} in every match, ranking and chat. "
        "Their devices stay signed in.",
        yes,
    )
    carry_out("rename", player["nickname"], new)
    click.echo(f"Renamed to {new}. To keep anyone from taking the old name, `ban` it.")
    _mention_copies()


@click.command("delete-player")
@database_option
@words_argument("nickname", "NAME")
@yes_option
def delete_player(nickname: str, yes: bool) -> None:
    """Erase a player. Other players' results stand."""
    if found := read(reports.players, nickname_key(nickname)):
        nickname = found[0]["nickname"]
        plan = (
            f"This erases {_holdings(found[0])} for good. They leave the rankings, and their "
            "unfinished matches end with no result. Other players' results and ratings stand."
        )
    else:
        plan = f"Nobody holds the nickname {nickname}. This erases it from chat and old matches."
    confirm(plan, yes)
    carry_out("delete-player", nickname)
    click.echo(f"Deleted {nickname}.")
    _mention_copies()


def _mention_copies() -> None:
    click.echo("Backups, exports and the server's log still hold the old name.", err=True)


def _player(nickname: str) -> Row:
    if found := read(reports.players, nickname_key(nickname)):
        return found[0]
    meant = _similar(nickname)
    advice = f"Did you mean {meant}?" if meant else "`mesos admin players` lists them."
    raise click.ClickException(f"Nobody holds the nickname {nickname!r}. {advice}")


def _similar(nickname: str) -> str | None:
    """A held nickname that this one is a part of, or a slip for."""
    held = {nickname_key(row["nickname"]): row["nickname"] for row in read(reports.players)}
    key = nickname_key(nickname)
    close = [other for other in held if key in other] or get_close_matches(key, held, cutoff=0.8)
    return str(held[close[0]]) if close else None


def _holdings(player: Row) -> str:
    return "{nickname} (results: {results:,}, seats: {seats})".format_map(player)
