"""The tokens that prove who a player is."""

from hashlib import sha256
from pathlib import Path

import orjson
from zope.interface import implementer

from mesos.client.faults import ClientError, Fault
from mesos.client.tokens import Identity, ITokenStore
from mesos.desktop.files import data_folder, read_json, write_json
from mesos.protocol.text import nickname_key
from mesos.transports.hosts import is_loopback


def host_key(host: str) -> str:
    """This machine is one host, by whichever of its loopback names."""
    return "localhost" if is_loopback(host) else host


@implementer(ITokenStore)
class Tokens:
    """One private file for each identity, so that clients which share a machine need no lock."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "tokens"

    def find(self, host: str, server: str, nickname: str) -> str | None:
        identity = read_json(self._path(host, server, nickname), Identity)
        return identity.token if identity else None

    def keep(self, identity: Identity) -> None:
        path = self._path(identity.host, identity.server, identity.nickname)
        try:
            if read_json(path, Identity) != identity:
                write_json(path, identity)
        except OSError as error:
            cause = error.strerror or ""
            raise ClientError(Fault.TOKEN_NOT_KEPT, path=str(self.folder), cause=cause) from None

    def identities(self) -> list[Identity]:
        found = filter(None, (read_json(path, Identity) for path in self.folder.glob("*.json")))
        return sorted(found, key=lambda identity: (identity.host, identity.nickname))

    def _path(self, host: str, server: str, nickname: str) -> Path:
        key = orjson.dumps([host_key(host), server, nickname_key(nickname)])
        return self.folder / f"{sha256(key).hexdigest()[:32]}.json"
