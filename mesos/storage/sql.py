"""Whole lists in and out of SQLite in one step.

The driver lets go of the GIL for every row, and must then win it back from a busy reactor. So
lists cross as one JSON value.
"""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

import orjson


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def select(db: Connection, columns: str, source: str, values: Mapping[str, object]) -> list[Any]:
    """The rows of `SELECT columns FROM source`, sorted by their columns."""
    query = f"SELECT json_group_array(json_array({columns})) FROM {source}"
    return sorted(orjson.loads(db.execute(query, values).fetchone()[0]))
