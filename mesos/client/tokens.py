"""The tokens that prove who a player is."""

from hashlib import sha256
from pathlib import Path

import orjson
from attrs import field, frozen

from mesos.client.files import data_folder, write_privately
from mesos.protocol.converter import LENIENT, MISTAKES, STRICT
from mesos.protocol.text import nickname_key


@frozen(kw_only=True)
class Identity:
    host: str
    server: str
    nickname: str
    token: str = field(repr=False)


class Tokens:
    """One private file for each identity, so that clients which share a machine need no lock."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "tokens"

    def find(self, host: str, server: str, nickname: str) -> str | None:
        identity = _read(self._path(host, server, nickname))
        return identity.token if identity else None

    def keep(self, identity: Identity) -> None:
        """Raises `OSError`."""
        path = self._path(identity.host, identity.server, identity.nickname)
        if _read(path) != identity:
            write_privately(path, orjson.dumps(STRICT.unstructure(identity)))

    def identities(self) -> list[Identity]:
        found = filter(None, map(_read, self.folder.glob("*.json")))
        return sorted(found, key=lambda identity: (identity.host, identity.nickname))

    def _path(self, host: str, server: str, nickname: str) -> Path:
        key = orjson.dumps([host.lower(), server, nickname_key(nickname)])
        return self.folder / f"{sha256(key).hexdigest()[:32]}.json"


def _read(path: Path) -> Identity | None:
    try:
        return LENIENT.structure(orjson.loads(path.read_bytes()), Identity)
    except (OSError, *MISTAKES):
        return None
