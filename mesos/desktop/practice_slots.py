"""The databases of practice games. Each `mesos play` that runs at the same time takes another."""

from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import chain, count
from pathlib import Path

from attrs import frozen

from mesos.desktop.files import read_json, write_json
from mesos.files import Locked, locked


@frozen
class Unfinished:
    nickname: str
    match: int


@frozen
class Slot:
    """One database, and a note of the game that was left unfinished in it."""

    database: Path

    def unfinished(self) -> Unfinished | None:
        return read_json(self._note, Unfinished)

    def mark(self, game: Unfinished | None) -> None:
        with suppress(OSError):  # The game itself is in the database, and loses nothing.
            if game:
                write_json(self._note, game)
                if self.player() != game.nickname:  # It was first given in a browser.
                    self.set_player(game.nickname)
            else:
                self._note.unlink()

    def player(self) -> str | None:
        """The nickname under which this database was last played."""
        return read_json(self.database.with_suffix(".player"), str)

    def set_player(self, nickname: str) -> None:
        with suppress(OSError):
            write_json(self.database.with_suffix(".player"), nickname)

    def lock(self) -> AbstractContextManager[None]:
        return locked(self.database.with_suffix(".taken"))

    @property
    def _note(self) -> Path:
        return self.database.with_suffix(".unfinished")


class PracticeSlots:
    """Holds at most one slot, which is `current`, against other processes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.current: Slot | None = None
        self._lock = ExitStack()

    def take(self) -> Slot:
        """One with an unfinished game if there is one. Raises `OSError`."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        numbered = (Slot(self.folder / f"{number}.db") for number in count(1))
        slots = chain(self.resumable(), numbered)
        while self.current is None:
            slot = next(slots)
            with suppress(Locked):
                self._lock.enter_context(slot.lock())
                self.current = slot
        return self.current

    def release(self) -> None:
        self.current = None
        self._lock.close()

    def resumable(self) -> list[Slot]:
        """Those with an unfinished game that no other process is playing."""
        slots = (Slot(note.with_suffix(".db")) for note in sorted(self.folder.glob("*.unfinished")))
        return [slot for slot in slots if slot == self.current or _is_free(slot)]


def _is_free(slot: Slot) -> bool:
    try:
        with slot.lock():
            return True
    except (Locked, OSError):
        return False
