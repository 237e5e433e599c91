"""Reading the server's database. It is slow to import, so it stands apart from `shared`."""

from collections.abc import Callable
from typing import Any, TypeVar

from mesos.cli.commands.admin.shared import database, errors_as_one_line
from mesos.server.stored import StoreError
from mesos.storage import files

_T = TypeVar("_T")


def read(report: Callable[..., _T], *arguments: Any, **options: Any) -> _T:
    """From the file, so that the server spends no time on it."""
    with errors_as_one_line(StoreError), files.open_to_read(database()) as db:
        return report(db, *arguments, **options)
