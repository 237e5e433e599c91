"""Standard output: when it cannot be written, and what only a terminal gets."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from mesos.cli.usage import translate
from mesos.presentation.message import msg


def cannot_write(error: OSError) -> click.ClickException:
    problem = msg("Cannot write the output: {cause}.", cause=str(error.strerror))
    return click.ClickException(translate(problem))


@contextmanager
def writing_output() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # Click ends quietly.
    except OSError as error:
        raise cannot_write(error) from None


def show_qr_code(url: str) -> None:
    """Only on a terminal, where someone can point a phone at it."""
    if sys.stdout.isatty():
        import segno

        segno.make_qr(url).terminal(compact=True, border=2)
