"""What a player has chosen, kept between runs."""

from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

import orjson
from attrs import evolve, field, frozen

from mesos.client.files import config_folder, write_privately
from mesos.protocol.converter import LENIENT, MISTAKES, STRICT
from mesos.protocol.values import PLAYER_COUNT, Level

Transport = Literal["tcp", "pb"]
TRANSPORTS: tuple[Transport, ...] = get_args(Transport)


@frozen(kw_only=True)
class Preferences:
    server: str = "localhost"
    transport: Transport = "tcp"
    nickname: str = ""
    confirm_picks: bool = True
    bell: bool = True
    practice_players: int = field(default=3, validator=PLAYER_COUNT)
    practice_level: Level = "normal"
    gui: dict[str, Any] = field(factory=dict)
    """The graphical client's own, as JSON values."""


class PreferenceFile:
    """A missing, damaged or unwritable file never stops a game."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or config_folder() / "preferences.json"
        self.current = self._read()

    def change(self, **changes: Any) -> None:
        """Save some fields, and leave the others as any other client has saved them."""
        self.override(**changes)
        saved = STRICT.unstructure(evolve(self._read(), **changes))
        with suppress(OSError):
            write_privately(self._path, orjson.dumps(saved, option=orjson.OPT_INDENT_2))

    def override(self, **changes: Any) -> None:
        """For this run only."""
        self.current = evolve(self.current, **changes)

    def _read(self) -> Preferences:
        try:
            saved = orjson.loads(self._path.read_bytes().removeprefix(BOM_UTF8))
            return LENIENT.structure(saved, Preferences)
        except (OSError, *MISTAKES):
            return Preferences()
