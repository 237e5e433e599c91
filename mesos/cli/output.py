"""Standard output: when it cannot be written, and what only a terminal gets."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click


def cannot_write(error: OSError) -> click.ClickException:
    return click.ClickException(f"Cannot write the output: {error.strerror}.")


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
