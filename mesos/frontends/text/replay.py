"""Showing a saved match."""

import sys
from contextlib import suppress

import click

from mesos.client.state.record_result import result_of
from mesos.frontends.text import has_full_screen
from mesos.frontends.text.render.lines import Line, text_of
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.symbols import showable
from mesos.frontends.text.render.table import table
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import plural
from mesos.presentation.translator import Translator
from mesos.presentation.words.game.log import narrate
from mesos.presentation.words.results import result_sheet_listing, standings_listing
from mesos.rules import Record, Step

PLAIN_WIDTH = 160


def show_record(
    translator: Translator,
    name: str,
    record: Record,
    steps: list[Step],
    *,
    log: bool,
    step: bool,
    move: int | None,
) -> None:
    writer = Writer(translator)
    if step or move is not None:
        _show_boards(writer, steps, move or 0, step)
    elif log:
        entries = [entry for each in steps for entry in narrate(each.events, record.players)]
        print_lines([entry_line(writer, entry) for entry in entries])
    if step or move is None:
        last = steps[-1].position
        over = result_of(record, last)
        title = plural(
            "{file}: {count} move, to round {number}",
            "{file}: {count} moves, to round {number}",
            len(steps) - 1,
            file=name,
            number=last.round,
        )
        print_lines([writer.line(title)])
        for listing in standings_listing(over), result_sheet_listing(over):
            print_lines(table(writer, listing, PLAIN_WIDTH))


def _show_boards(writer: Writer, steps: list[Step], first: int, all_later: bool) -> None:
    # Imported here, since a result alone is printed in a third of the time without them.
    from mesos.frontends.text.render.replay import file_view, spoken_replay
    from mesos.presentation.pages import ReplayCursor

    cursor = ReplayCursor(steps)
    cursor.go_to(first)
    if all_later and has_full_screen():
        from mesos.frontends.text.consoles.stepper import stepper

        with suppress(EOFError):
            stepper(writer, cursor).run()
        return
    for number in range(first, len(steps) if all_later else first + 1):
        cursor.go_to(number)
        print_lines(spoken_replay(writer, file_view(cursor)))


def print_lines(lines: list[Line]) -> None:
    encoding = sys.stdout.encoding
    text = "\n".join(showable(text_of(line), encoding).rstrip() for line in lines)
    click.echo(text.encode(encoding, errors="replace"))
