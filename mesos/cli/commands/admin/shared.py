"""What the subcommands of `mesos admin` share: options, the way to the server, and output."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from mesos.cli.listings import Row, print_table
from mesos.cli.output import show_qr_code, writing_output
from mesos.hosting import admin_client
from mesos.hosting.admin_client import AdminError, NoServer
from mesos.protocol.text import printable
from mesos.storage import default_database

_F = TypeVar("_F", bound=Callable[..., Any])
_DATABASE = "mesos.admin.database"


def _remember_database(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path is not None:
        context.meta[_DATABASE] = path.expanduser()


# It may stand before the subcommand or after it.
database_option = click.option(
    "--database",
    type=click.Path(path_type=Path, readable=False),
    callback=_remember_database,
    expose_value=False,
    help="The server's database, if it was started with --database.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
url_option = click.option(
    "--url", metavar="URL", help="Where players reach the web port, if the server is stopped."
)


def words_argument(name: str, metavar: str) -> Callable[[_F], _F]:
    """Text that needs no quotes around its spaces."""
    return click.argument(
        name,
        metavar=metavar,
        nargs=-1,
        required=True,
        callback=lambda _context, _parameter, words: printable(" ".join(words)),
    )


def database() -> Path:
    return click.get_current_context().meta.get(_DATABASE) or default_database()


@contextmanager
def errors_as_one_line(*kinds: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        raise click.ClickException(str(error)) from None


def ask_server(request: str, *arguments: str | int) -> Any:
    """Have the running server do something."""
    with errors_as_one_line(AdminError):
        return admin_client.ask(database(), request, *arguments)


def carry_out(request: str, *arguments: str | int) -> Any:
    """Have the server do something, or do it in its database if it is stopped."""
    with errors_as_one_line(AdminError):
        try:
            return admin_client.ask(database(), request, *arguments)
        except NoServer:
            from mesos.hosting.admin_actions import carry_out_offline

            return carry_out_offline(database(), request, list(arguments))


def confirm(plan: str, yes: bool) -> None:
    """A script is told the plan, but is not asked."""
    click.echo(printable(plan), err=True)
    if not yes and _can_ask():
        click.confirm("Go ahead?", abort=True, err=True)


def _can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def print_rows(rows: Sequence[Row], as_json: bool, when_empty: str) -> None:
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
        facts = admin_client.ask(database(), "status")
    except AdminError:
        return None
    if facts["url"] is None and facts["local_url"]:
        click.echo("Only this machine can reach the server. See `mesos serve --help`.", err=True)
    address: str | None = facts["url"] or facts["local_url"]
    return address


def print_link(url: str | None, make_link: Callable[[str], str]) -> None:
    """`make_link` is given the server's web address: `url`, or else the running server's own."""
    if base := _web_address(url):
        show_qr_code(make_link(base))
    else:
        click.echo("Put the server's address before this, or give it with --url:", err=True)
    click.echo(make_link(base or ""))
