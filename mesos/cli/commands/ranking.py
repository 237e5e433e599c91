"""`mesos ranking`: scores and ratings, from a server or from its database."""

import io
import secrets
import sys
from pathlib import Path
from typing import Any, cast

import click
import orjson
from attrs import asdict, evolve, fields_dict

from mesos.cli.listings import print_csv
from mesos.cli.options import address_argument, language_option, plaintext_option, transport_option
from mesos.cli.output import writing_output
from mesos.cli.usage import Mistake, PlayerCommand, translate
from mesos.presentation.message import msg
from mesos.protocol.commands import MAX_PAGE, Authenticate, GetRanking, GetRatings
from mesos.protocol.errors import Refusal
from mesos.protocol.reasons import Reason
from mesos.protocol.text import printable
from mesos.protocol.updates import AuthenticationResult, Ranking, Ratings
from mesos.protocol.values import RankedRating, RankedScore
from mesos.rules.cards import MAX_PLAYERS, MIN_PLAYERS

Query = GetRanking | GetRatings
Page = Ranking | Ratings

MAX_ROWS = 10_000
"""Of each ranking, which keeps all four within the requests that a server allows at once."""


@click.command(cls=PlayerCommand)
@address_argument
@transport_option
@plaintext_option
@click.option("--database", type=click.Path(path_type=Path), help="Read this file, not a server.")
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    metavar="N",
    help="Only the ranking for this number of players.",
)
@click.option("--practice", is_flag=True, help="Scores of matches with bots or hints.")
@click.option("--ratings", is_flag=True, help="Skill ratings, not scores.")
@click.option(
    "--offset", type=click.IntRange(0, 10**8), default=0, metavar="N", help="Rows to skip."
)
@click.option(
    "--limit",
    type=click.IntRange(1, MAX_ROWS),
    default=20,
    metavar="N",
    help="Rows to show of each ranking.  [default: 20]",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, not a table.")
@language_option
def command(
    address: str | None,
    transport: str | None,
    plaintext: bool,
    database: Path | None,
    players: int | None,
    practice: bool,
    ratings: bool,
    offset: int,
    limit: int,
    as_json: bool,
    as_csv: bool,
    language: str | None,
) -> None:
    """Print rankings from a server or a database.

    With neither, it reads the database of this machine's server, running or not.
    """
    remote = address is not None or transport is not None or plaintext
    if remote and database:
        raise Mistake(msg("Ask a server or read --database, not both."))
    if ratings and (players or practice):
        raise Mistake(msg("There is one list of ratings: leave out --players and --practice."))
    if as_json and as_csv:
        raise Mistake(msg("Choose --json or --csv, not both."))

    sizes = [players] if players else range(MIN_PLAYERS, MAX_PLAYERS + 1)
    queries: list[Query] = [GetRatings(offset=offset)]
    if not ratings:
        queries = [GetRanking(players=n, practice=practice, offset=offset) for n in sizes]
    if remote:
        pages = _ask_server(address or "", transport or "tcp", plaintext, queries, limit)
    else:
        pages = _read_database(database, queries, limit)

    with writing_output():
        if as_json:
            total = sum(page.total for page in pages)
            click.echo(orjson.dumps({"results": _rows(pages), "offset": offset, "total": total}))
        elif as_csv:
            _print_csv(pages)
        else:
            _print_tables(pages, language)


def _read_database(path: Path | None, queries: list[Query], limit: int) -> list[Page]:
    from mesos.server.stored import StoreError
    from mesos.storage import default_database, files, rankings, ratings

    if path is None and not default_database().exists():
        advice = msg(
            "There is no database at {path}. To ask a server, name it: mesos ranking HOST",
            path=str(default_database()),
        )
        raise click.ClickException(translate(advice))
    try:
        with files.open_to_read(path.expanduser() if path else default_database()) as db:
            return [
                rankings.page(db, query.players, query.practice, query.offset, limit)
                if isinstance(query, GetRanking)
                else ratings.page(db, query.offset, limit)
                for query in queries
            ]
    except StoreError as error:
        raise click.ClickException(str(error)) from None


def _ask_server(
    address: str, transport: str, plaintext: bool, queries: list[Query], limit: int
) -> list[Page]:
    from mesos.cli.running import run
    from mesos.client.faults import ClientError
    from mesos.client.link.connection import Connection
    from mesos.presentation.words.refusals import explain
    from mesos.protocol.link_faults import DialError
    from mesos.transports.dialing.dialer import make_dialer

    pages: list[Page] = []

    async def fetch(connection: Connection, query: Query) -> Page:
        kind: Any = Ranking if isinstance(query, GetRanking) else Ratings
        rows: list[Any] = []
        while True:
            size = min(MAX_PAGE, limit - len(rows))
            part = evolve(query, offset=query.offset + len(rows), limit=size)
            page = await connection.ask(part, kind)
            rows += page.results
            if len(page.results) < size or len(rows) >= limit:
                whole: Page = evolve(page, results=tuple(rows), offset=query.offset)
                return whole

    async def main(reactor: Any) -> None:
        connection = Connection(reactor)
        try:
            await connection.open(make_dialer(reactor, address, transport, plaintext=plaintext))
            # The server frees this nickname when the connection ends.
            guest = Authenticate(nickname=f"guest-{secrets.token_hex(4)}", bot=True)
            await connection.ask(guest, AuthenticationResult)
            pages.extend([await fetch(connection, query) for query in queries])
        except DialError as error:
            raise Mistake(explain(ClientError.of(error))) from None
        except Refusal as refusal:
            if refusal.reason != Reason.INVITATION_NEEDED.name.lower():
                raise
            advice = msg("This server takes no guests. Its members see the rankings in any client.")
            raise click.ClickException(translate(advice)) from None
        finally:
            await connection.close()

    run(main)
    return pages


def _rows(pages: list[Page]) -> list[dict[str, Any]]:
    return [
        ({"players": page.players} if isinstance(page, Ranking) else {})
        | asdict(row, value_serializer=_plain)
        for page in pages
        for row in page.results
    ]


def _plain(row: object, field: object, value: object) -> object:
    """As it is from a file or a server alike: ratings are whole, and text has no controls."""
    if isinstance(value, float):
        return round(value)
    return printable(value) if isinstance(value, str) else value


def _print_csv(pages: list[Page]) -> None:
    if isinstance(pages[0], Ranking):
        columns = ["players", *fields_dict(RankedScore)]
    else:
        columns = list(fields_dict(RankedRating))
    print_csv(columns, _rows(pages))


def _print_tables(pages: list[Page], language: str | None) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from mesos.desktop.language import user_translator
    from mesos.presentation.words.rankings import page_listing, span_text

    # Not every terminal's encoding has the letters of every nickname.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    console = Console(markup=False, emoji=False, highlight=False)
    text = user_translator(language).text
    shown = [page for page in pages if page.results]
    if not shown:
        most = max(page.total for page in pages)
        too_far = msg("There is nothing past row {last}.", last=most)
        console.print(text(too_far if most else msg("No results yet.")))
    for number, page in enumerate(shown):
        listing, of_words = page_listing(page, day=str), (msg("Player"), msg("Date"))
        columns = (
            Column(text(heading), justify="left" if heading in of_words else "right")
            for heading in listing.headings
        )
        table = Table(*columns, box=None, pad_edge=False)
        for row in listing.rows:
            table.add_row(*(printable(text(cell)) for cell in row))
        if number > 0:
            console.print()
        console.print(
            text(msg("{title}: {rows}", title=listing.title, rows=span_text(page) or "")),
            style="bold",
        )
        console.print(table)
        if (end := page.offset + len(page.results)) < page.total:
            console.print(text(msg("For more, add --offset {row}", row=str(end))), style="dim")
