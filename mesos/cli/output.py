"""Standard output that cannot be written."""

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
