"""What a browser keeps for us: who it is, and its player's settings."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import orjson
from attrs import asdict, field, frozen

from mesos.presentation.preferences import Preferences
from mesos.protocol.converter import LENIENT, MISTAKES

_SETTINGS = "mesos-settings"


@frozen
class Credentials:
    """The token alone proves anything. The nickname only says whose it should be."""

    nickname: str
    token: str = field(repr=False)


class Cookies:
    """Reads and writes one server's cookies. One that is damaged counts as missing."""

    def __init__(self, server_id: str) -> None:
        # Browsers share cookies among all the ports of a host, so each server has its own name.
        self._identity = f"mesos-{server_id[:12]}"

    def credentials(self, cookies: Mapping[str, str]) -> Credentials | None:
        match _decode(cookies.get(self._identity, "")):
            case [str(nickname), str(token)] if token:
                return Credentials(nickname, token)
        return None

    def preferences(self, cookies: Mapping[str, str]) -> Preferences:
        return _preferences(cookies.get(_SETTINGS, ""))

    def of_credentials(self, credentials: Credentials | None) -> dict[str, str]:
        if credentials is None:
            return {self._identity: ""}
        return {self._identity: _encode([credentials.nickname, credentials.token])}

    def of_preferences(self, preferences: Preferences) -> dict[str, str]:
        usual = asdict(Preferences())
        chosen = {name: v for name, v in asdict(preferences).items() if v != usual[name]}
        return {_SETTINGS: _encode(chosen) if chosen else ""}


@lru_cache(256)
def _preferences(text: str) -> Preferences:
    try:
        return LENIENT.structure(_decode(text) or {}, Preferences)
    except (AttributeError, *MISTAKES):
        return Preferences()


def _encode(value: object) -> str:
    return urlsafe_b64encode(orjson.dumps(value)).decode().rstrip("=")


def _decode(text: str) -> Any:
    try:
        return orjson.loads(urlsafe_b64decode(text + "=="))
    except ValueError:
        return None
