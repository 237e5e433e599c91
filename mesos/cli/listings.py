"""Rows for the organiser, as a table in the terminal or as CSV for a spreadsheet."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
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


def _cell(name: str, value: object) -> object:
    if not isinstance(value, str) or (name == "date" and re.fullmatch(r"\d[\d-]*", value)):
        return value
    return _NOT_TEXT.sub("'", printable(value))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Numbers stand to the right. Unlike rich's tables, it is quick with any number of rows."""
    from rich.cells import cell_len

    # Not every terminal's encoding has the letters of every nickname.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    lines = [headings, *(["" if v is None else printable(str(v)) for v in row] for row in rows)]
    columns = range(len(headings))
    widths = [max(cell_len(line[column]) for line in lines) for column in columns]
    numeric = [any(isinstance(row[column], int) for row in rows) for column in columns]

    def padded(text: str, column: int) -> str:
        gap = " " * (widths[column] - cell_len(text))
        return gap + text if numeric[column] else text + gap

    click.echo("\n".join("  ".join(map(padded, line, columns)).rstrip() for line in lines))
