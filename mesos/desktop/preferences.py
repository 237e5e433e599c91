"""The player's settings, kept in one JSON file."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
from attrs import evolve, fields_dict
from zope.interface import implementer

from mesos.desktop.files import config_folder, write_json
from mesos.presentation.message import Listed, Message, msg
from mesos.presentation.preferences import IPreferences, Preferences
from mesos.protocol.converter import LENIENT, MISTAKES


@implementer(IPreferences)
class PreferenceFile:
    """A missing, damaged or unwritable file never stops a game.

    A bad value costs only its own setting. A file that cannot be read at all is never written
    over, so that whoever mistyped in it can still mend it.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or config_folder() / "preferences.json"
        self.problem: Message | None = None
        self.current = Preferences()
        bad = []
        for name, value in (self._read() or {}).items():
            if name in fields_dict(Preferences):
                try:
                    checked = getattr(LENIENT.structure({name: value}, Preferences), name)
                except MISTAKES:
                    bad.append(name)
                else:
                    self.override(**{name: checked})
        if bad:
            self.problem = msg(
                "In {path}, the default is used for what makes no sense: {names}.",
                path=str(self._path),
                names=Listed(bad),
            )

    def change(self, **changes: Any) -> None:
        """Save some fields, and leave the others as any other client has saved them."""
        self.override(**changes)
        stored = self._read()
        if stored is not None and stored | changes != stored:
            with suppress(OSError):
                write_json(self._path, stored | changes)

    def override(self, **changes: Any) -> None:
        """For this run only."""
        self.current = evolve(self.current, **changes)

    def _read(self) -> dict[str, Any] | None:
        """None if there is a file that cannot be understood."""
        try:
            text = self._path.read_text(encoding="utf-8-sig")
            stored = orjson.loads(text) if text.strip() else {}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            cause: Message | str = error.strerror or ""
        except UnicodeError:
            cause = msg("it is not saved as UTF-8")
        except orjson.JSONDecodeError as error:
            cause = msg("there is a mistake near line {line}", line=error.lineno)
        else:
            if isinstance(stored, dict):
                return stored
            cause = msg("there is a mistake near line {line}", line=1)
        self.problem = msg(
            "Cannot read your settings in {path}: {cause}. "
            "The file is left as it is, and no setting is kept until you mend or delete it.",
            path=str(self._path),
            cause=cause,
        )
        return None
