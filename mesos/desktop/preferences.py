"""What a player has chosen, kept between runs."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

from attrs import evolve, field, frozen

from mesos.desktop.files import config_folder, read_json, write_json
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
        with suppress(OSError):
            write_json(self._path, evolve(self._read(), **changes))

    def override(self, **changes: Any) -> None:
        """For this run only."""
        self.current = evolve(self.current, **changes)

    def _read(self) -> Preferences:
        return read_json(self._path, Preferences) or Preferences()
