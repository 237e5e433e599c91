"""Where a client keeps its files, and how it writes them."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import TypeVar

import orjson
from platformdirs import user_config_path, user_data_path

from mesos.files import write_private
from mesos.protocol.converter import LENIENT, MISTAKES, STRICT

_T = TypeVar("_T")


def data_folder() -> Path:
    return user_data_path("mesos", appauthor=False)


def config_folder() -> Path:
    return user_config_path("mesos", appauthor=False)


def read_json(path: Path, kind: type[_T]) -> _T | None:
    """None for a file that is missing or damaged."""
    try:
        return LENIENT.structure(orjson.loads(path.read_bytes().removeprefix(BOM_UTF8)), kind)
    except (OSError, *MISTAKES):
        return None


def write_json(path: Path, value: object) -> None:
    """Replace a file in one step, so that no reader sees half of it. Only its owner can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_private(path, orjson.dumps(STRICT.unstructure(value), option=orjson.OPT_INDENT_2))
