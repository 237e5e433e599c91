"""Printing a saved match."""

import sys

import click

from mesos.client.state.record_result import result_of
from mesos.frontends.text.render.lines import Line, text_of
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.spoken import spoken_move
from mesos.frontends.text.render.symbols import showable
from mesos.frontends.text.render.table import PLAIN_WIDTH, table
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import plural
from mesos.presentation.replay_cursor import ReplayCursor
from mesos.presentation.views.board import Board
from mesos.presentation.words.results import result_sheet_listing, standings_listing
from mesos.rules import Record


def print_log(writer: Writer, cursor: ReplayCursor) -> None:
    _print([entry_line(writer, entry) for entry in cursor.narration.entries()])


def print_position(writer: Writer, cursor: ReplayCursor, number: int) -> None:
    cursor.go_to(number)
    _print(spoken_move(writer, Board.at(cursor), number))


def print_result(writer: Writer, cursor: ReplayCursor, record: Record, name: str) -> None:
    last = cursor.steps[-1].position
    over = result_of(record, last)
    title = plural(
        "{file}: {count} move, to round {number}",
        "{file}: {count} moves, to round {number}",
        cursor.last,
        file=name,
        number=last.round,
    )
    _print([writer.line(title)])
    for listing in standings_listing(over), result_sheet_listing(over, cursor.narration.history):
        _print(table(writer, listing, PLAIN_WIDTH))


def _print(lines: list[Line]) -> None:
    encoding = sys.stdout.encoding
    text = "\n".join(showable(text_of(line), encoding).rstrip() for line in lines)
    click.echo(text.encode(encoding, errors="replace"))
