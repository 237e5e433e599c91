"""Durable matches, identities and rankings, in SQLite. `mesos.storage.store` is the way in."""

from pathlib import Path

from platformdirs import user_data_path


def default_database() -> Path:
    """Where a server keeps its database unless it is told otherwise."""
    return user_data_path("mesos", appauthor=False) / "server.db"
