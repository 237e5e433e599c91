"""Rows for the organiser, as a table in the terminal or as CSV for a spreadsheet."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

import click

from mesos.protocol.text import printable

Row = Mapping[str, Any]

# Where a spreadsheet would see a formula or a number. Some split cells at semicolons.
_NOT_TEXT = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])|^(?=\.?\d[\d\s.,:/%eE+-]*$)")


def print_csv(columns: Sequence[str], rows: Iterable[Row]) -> None:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows([_cell(name, row[name]) for name in columns] for row in rows)
    text = file.getvalue()
    # Excel takes a file with no byte-order mark for the system's own code page.
    click.echo(text.encode("ascii" if text.isascii() else "utf-8-sig"), nl=False)


@lru_cache(maxsize=4096, typed=True)  # A long export has the same few nicknames and dates all over.
def _cell(name: str, value: object) -> object:
    if not isinstance(value, str) or (name == "date" and re.fullmatch(r"\d[\d-]*", value)):
        return value
    return _NOT_TEXT.sub("'", printable(value))


def print_table(columns: Sequence[str], rows: Sequence[Row]) -> None:
    """Numbers stand to the right. Unlike rich's tables, it is quick with any number of rows."""
    # Not every terminal's encoding has the letters of every nickname.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    padded = [_padded_column(name, [row[name] for row in rows]) for name in columns]
    click.echo("\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True)))


def _padded_column(name: str, values: list[object]) -> list[str]:
    from rich.cells import cell_len

    cells = [name.replace("_", " ").capitalize(), *map(_shown, values)]
    width = max(map(cell_len, cells))
    if any(type(value) in (int, float) for value in values):
        return [cell.rjust(width) for cell in cells]
    return [cell + " " * (width - cell_len(cell)) for cell in cells]


def _shown(value: object) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case float():
            return f"{value:.2f}"
        case tuple():
            return ", ".join(map(_shown, value))
    return printable(str(value))
