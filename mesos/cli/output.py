"""Standard output that cannot be written."""

from collections.abc import Iterator
from contextlib import contextmanager

import click


@contextmanager
def writing_output() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # Click ends quietly.
    except OSError as error:
        raise click.ClickException(f"Cannot write the output: {error.strerror}.") from None
