"""Showing a saved match."""

import sys
from contextlib import suppress

import click

from mesos.client.state.match_state import MatchState
from mesos.client.state.record_result import result_of
from mesos.frontends.text import has_full_screen
from mesos.frontends.text.render.lines import Line, styled, text_of
from mesos.frontends.text.render.log import entry_line
from mesos.frontends.text.render.scenes import result_lines, spoken_board
from mesos.presentation.words.events import narrate
from mesos.rules import Record, Step

PLAIN_WIDTH = 160


def show_record(
    name: str, record: Record, steps: list[Step], *, log: bool, step: bool, move: int | None
) -> None:
    last = steps[-1].position
    if step and has_full_screen():
        from mesos.frontends.text.consoles.stepper import Stepper  # Slow to import.

        with suppress(EOFError):
            Stepper(steps, move or 0).application().run()
    elif step or move is not None:
        for number in range(move or 0, len(steps) if step else (move or 0) + 1):
            board = spoken_board(MatchState.replayed(steps[: number + 1]))
            _print([styled(f"Move {number}:"), *_told(steps[number]), *board])
    elif log:
        _print([line for each in steps for line in _told(each)])
    if step or move is None:
        _print([styled(f"{name}: {len(steps) - 1} moves, to round {last.round}")])
        _print(result_lines(result_of(record, last), PLAIN_WIDTH))


def _told(step: Step) -> list[Line]:
    return [entry_line(entry) for entry in narrate(step.events, step.position.nicknames)]


def _print(lines: list[Line]) -> None:
    text = "\n".join(map(text_of, lines))
    click.echo(text.encode(sys.stdout.encoding, errors="replace"))
