"""The subcommands for matches."""

import re

import click

from mesos.cli.commands.admin.reading import read
from mesos.cli.commands.admin.shared import (
    carry_out,
    confirm,
    database_option,
    json_option,
    print_rows,
    yes_option,
)
from mesos.cli.listings import Row
from mesos.protocol.text import printable
from mesos.storage import reports

_MOST_WITH_ONE_CODE = 10

_match_argument = click.argument("typed", metavar="MATCH")


@click.command()
@database_option
@click.option("--finished", is_flag=True, help="Those that have ended, not those that go on.")
@click.option("--limit", type=click.IntRange(1, 10**9), default=50, show_default=True, metavar="N")
@json_option
def matches(finished: bool, limit: int, as_json: bool) -> None:
    """List the unfinished matches, newest first."""
    rows = read(reports.matches, finished, limit + 1)
    print_rows(rows[:limit], as_json, f"No {'finished' if finished else 'unfinished'} matches.")
    if len(rows) > limit:
        click.echo(f"These are the newest {limit}. For more, raise --limit.", err=True)


@click.command("close-match")
@database_option
@_match_argument
@yes_option
def close_match(typed: str, yes: bool) -> None:
    """End an unfinished match with no result.

    MATCH is its number or its table's code.
    """
    match = _find(typed, finished=False)
    number = match["match"]
    confirm(f"This ends match {number} ({', '.join(match['players'])}) with no result.", yes)
    carry_out("close-match", number)
    click.echo(f"Closed match {number}, with no result.")


@click.command("void-match")
@database_option
@_match_argument
@yes_option
def void_match(typed: str, yes: bool) -> None:
    """Take a finished match out of the results and ratings.

    MATCH is its number or its table's code.
    """
    match = _find(typed, finished=True)
    number = match["match"]
    if match["state"] in ("abandoned", "voided"):
        raise click.ClickException(f"Match {number} was {match['state']}, so it has no result.")
    confirm(
        f"This voids match {number} of {match['date']} ({', '.join(match['players'])}) for good. "
        "Its results leave the rankings, and ratings are worked out again without it.",
        yes,
    )
    carry_out("void-match", number)
    click.echo(f"Voided match {number}.")


def _find(typed: str, finished: bool) -> Row:
    name = printable(typed).strip().upper()
    which = int(name) if re.fullmatch(r"[0-9]{1,18}", name) else name
    found = read(reports.matches, finished, _MOST_WITH_ONE_CODE, which)
    if len(found) == 1:
        return found[0]
    if found:
        numbers = ", ".join(f"{match['match']} ({match['date']})" for match in found)
        problem = f"Several matches have the code {name}. Give one's number: {numbers}."
    elif read(reports.matches, not finished, 1, which):
        problem = (
            f"Match {name} has not ended. `mesos admin close-match` ends it with no result."
            if finished
            else f"Match {name} has ended. If it has a result, `mesos admin void-match` voids it."
        )
    else:
        listing = "mesos admin matches --finished" if finished else "mesos admin matches"
        problem = f"There is no match {name}. `{listing}` lists them."
    raise click.ClickException(problem)
