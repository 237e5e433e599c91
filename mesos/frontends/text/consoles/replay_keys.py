"""The keys that move through a replay."""

from collections.abc import Callable

from mesos.presentation.replay_cursor import ReplayCursor

REPLAY_KEYS: dict[str, Callable[[ReplayCursor], None]] = {
    "right": lambda cursor: cursor.step(1),
    "left": lambda cursor: cursor.step(-1),
    "down": lambda cursor: cursor.leap(1),
    "up": lambda cursor: cursor.leap(-1),
    "home": lambda cursor: cursor.go_to(0),
    "end": lambda cursor: cursor.go_to(cursor.last),
}
