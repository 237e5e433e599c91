"""`mesos results`: a period's results, standings and records, from a server's database."""

import re
from calendar import monthrange
from datetime import date
from pathlib import Path
from sqlite3 import Connection

import click
import orjson
from attrs import asdict, fields_dict

from mesos.cli.listings import print_csv, print_table
from mesos.cli.output import writing_output
from mesos.protocol.records import encode_record
from mesos.protocol.values import PlayerStanding
from mesos.server.stored import StoreError
from mesos.storage import default_database, files, finished, reports

_DATE = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?")
_ALL_ROWS = -1


def _day(_: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    """A month stands for its first day in --since, and for its last in --until."""
    if typed is None:
        return None
    try:
        if not (found := _DATE.fullmatch(typed.strip())):
            raise ValueError
        year, month = int(found[1]), int(found[2])
        usual = 1 if option.name == "since" else monthrange(year, month)[1]
        return date(year, month, int(found[3] or usual)).isoformat()
    except ValueError:
        raise click.BadParameter(
            f"{typed!r} is not a day such as 2027-01-31, or a month such as 2027-01."
        ) from None


@click.command()
@click.option("--database", type=click.Path(path_type=Path), help="If the server was given one.")
@click.option("--since", metavar="DATE", callback=_day, help="The first day or month, in UTC.")
@click.option("--until", metavar="DATE", callback=_day, help="The last day or month.")
@click.option("--no-practice", is_flag=True, help="Leave out matches with bots or hints.")
@click.option("--standings", is_flag=True, help="One row for each player, by their wins.")
@click.option(
    "--records",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="FOLDER",
    help="Also save each match there, for `mesos replay`.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, not a table.")
def command(
    database: Path | None,
    since: str | None,
    until: str | None,
    no_practice: bool,
    standings: bool,
    records: Path | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Print a row for each player of each match.

    It reads the database of this machine's server, running or not.
    """
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    if since and until and until < since:
        raise click.UsageError(f"--until {until} is before --since {since}.")
    columns = list(fields_dict(PlayerStanding) if standings else reports.RESULT_COLUMNS)
    try:
        with files.open_to_read(database.expanduser() if database else default_database()) as db:
            results = reports.results(db, since, until, practice=not (no_practice or standings))
            rows = list(results) if records or not standings else []
            if records:
                _save_records(db, {row["match"] for row in rows}, records.expanduser())
            if standings:
                table = reports.standings(db, since, until, 0, _ALL_ROWS)
                rows = [asdict(row) for row in table.results]
    except StoreError as error:
        raise click.ClickException(str(error)) from None

    with writing_output():
        if as_json:
            click.echo(orjson.dumps({"results": rows}))
        elif as_csv:
            print_csv(columns, rows)
        elif rows:
            print_table(columns, rows)
        else:
            click.echo("No results in that period." if since or until else "No results yet.")


def _save_records(db: Connection, numbers: set[int], folder: Path) -> None:
    saved = 0
    with files.explained(f"Cannot save the matches in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        for number in sorted(numbers):
            record = finished.record_of(db, number)
            if record is None:
                click.echo(f"The record of match {number} is damaged, and was left out.", err=True)
                continue
            file, content = folder / f"match-{number}.json", encode_record(record)
            if not file.exists():
                file.write_bytes(content)
            elif file.read_bytes() != content:
                click.echo(f"{file} holds something else, and was left as it is.", err=True)
                continue
            saved += 1
    click.echo(f"Matches saved in {folder}: {saved:,}.", err=True)
