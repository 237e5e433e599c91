"""Writing a row by its columns' names, and the values that a column holds as JSON."""

from sqlite3 import Connection
from typing import Any, TypeVar

import orjson

from mesos.protocol.converter import LENIENT, MISTAKES, STRICT
from mesos.rules import BadRecord

_T = TypeVar("_T")

UNREADABLE = (*MISTAKES, BadRecord)
"""What reading a damaged value raises."""


def insert(db: Connection, table: str, /, **columns: object) -> int:
    """Gives the new row's id, if the table has ids."""
    names, places = ", ".join(columns), ", ".join("?" * len(columns))
    cursor = db.execute(f"INSERT INTO {table} ({names}) VALUES ({places})", [*columns.values()])
    return cursor.lastrowid or 0


def encode(value: Any) -> str:
    return orjson.dumps(STRICT.unstructure(value), default=sorted).decode()


def decode(data: bytes, kind: type[_T]) -> _T:
    """Select it as a BLOB, so that text which is not UTF-8 fails here, not in the driver."""
    return LENIENT.structure(orjson.loads(data), kind)
