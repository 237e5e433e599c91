"""Match records as files on the player's machine."""

from itertools import count
from pathlib import Path

from mesos.client.faults import ClientErrorCode
from mesos.desktop.files import data_folder
from mesos.presentation.message import msg
from mesos.presentation.problem import Problem
from mesos.presentation.words.records import fault_text
from mesos.protocol.records import encode_record, read_record
from mesos.protocol.text import printable
from mesos.rules import BadRecord, Record, replay


def replay_folder() -> Path:
    return data_folder() / "replays"


def load_record(path: Path) -> Record:
    """One that can be replayed. Raises `Problem`."""
    name = printable(path.name)
    try:
        record = read_record(path)
        replay(record)
    except OSError as error:
        text = msg("Cannot read {path}: {cause}.", path=name, cause=fault_text(error))
        raise Problem(text, ClientErrorCode.FILE) from None
    except BadRecord as fault:
        text = msg("Cannot replay {path}: {cause}", path=name, cause=fault_text(fault))
        raise Problem(text, ClientErrorCode.FILE) from None
    return record


def save_record(record: Record, match: int, path: Path | None = None) -> Path:
    """To a new file, or under a free name in a folder: by default that of the replays."""
    try:
        if path is None:
            path = replay_folder()
            path.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            names = (f"mesos-{match}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
            path = next(path / name for name in names if not (path / name).exists())
        with path.open("xb") as file:
            file.write(encode_record(record))
    except OSError as error:
        where, cause = printable(str(path)), fault_text(error)
        text = msg("Cannot save {path}: {cause}.", path=where, cause=cause)
        raise Problem(text, ClientErrorCode.FILE) from None
    return path.resolve()
