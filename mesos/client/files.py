"""Where a client keeps its files, and how it writes them."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_config_path, user_data_path


def data_folder() -> Path:
    return user_data_path("mesos", appauthor=False)


def config_folder() -> Path:
    return user_config_path("mesos", appauthor=False)


def write_privately(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that no reader sees half of it. Only its owner can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, suffix=".tmp", delete=False) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
