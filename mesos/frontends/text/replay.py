"""Showing a saved match."""

import sys
from contextlib import suppress

import click

from mesos.client.state.record_result import result_of
from mesos.frontends.text import has_full_screen
from mesos.frontends.text.render.lines import Line, text_of
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.replay import spoken_replay
from mesos.frontends.text.render.symbols import showable
from mesos.frontends.text.render.table import table
from mesos.frontends.text.render.writer import Writer
from mesos.presentation.message import plural
from mesos.presentation.pages import ReplayCursor, ReplayPage
from mesos.presentation.translator import Translator
from mesos.presentation.views.pages import replay_view
from mesos.presentation.views.screen import Offers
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
    writer, cursor, first = Writer(translator), ReplayCursor(steps), move or 0
    cursor.go_to(first)
    if step and has_full_screen():
        from mesos.frontends.text.consoles.stepper import stepper  # Slow to import.

        with suppress(EOFError):
            stepper(writer, cursor).run()
    elif step or move is not None:
        for number in range(first, len(steps) if step else first + 1):
            cursor.go_to(number)
            print_lines(spoken_replay(writer, replay_view(ReplayPage(cursor), Offers(()))))
    elif log:
        print_lines([entry_line(writer, entry) for entry in cursor.narration.entries()])
    if step or move is None:
        last = steps[-1].position
        over = result_of(record, last)
        title = plural(
            "{file}: {count} move, to round {number}",
            "{file}: {count} moves, to round {number}",
            cursor.last,
            file=name,
            number=last.round,
        )
        print_lines([writer.line(title)])
        for listing in standings_listing(over), result_sheet_listing(over):
            print_lines(table(writer, listing, PLAIN_WIDTH))


def print_lines(lines: list[Line]) -> None:
    encoding = sys.stdout.encoding
    text = "\n".join(showable(text_of(line), encoding).rstrip() for line in lines)
    click.echo(text.encode(encoding, errors="replace"))
