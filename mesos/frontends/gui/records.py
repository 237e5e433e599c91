"""Where replays are saved, and reading one back."""

from pathlib import Path

from mesos.client.client import Client
from mesos.client.link.connection import ClientErrorCode
from mesos.desktop.files import data_folder
from mesos.protocol.errors import Refusal
from mesos.protocol.records import read_record
from mesos.rules import BadRecord, Record, replay


def replay_folder() -> Path:
    return data_folder() / "replays"


def load_record(path: Path) -> Record:
    """One that can be replayed. Raises `Refusal`."""
    try:
        record = read_record(path)
        replay(record)
    except OSError as error:
        raise Refusal(ClientErrorCode.FILE, f"Cannot read {path.name}: {error.strerror}.") from None
    except BadRecord as fault:
        raise Refusal(ClientErrorCode.FILE, f"Cannot replay {path.name}: {fault}") from None
    return record


async def save_record(client: Client, match: int) -> Path:
    folder = replay_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(ClientErrorCode.FILE, f"Cannot make {folder}: {error.strerror}.") from None
    return await client.save_record(match, folder)
