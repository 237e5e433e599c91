"""What a player has chosen, and the interface of a place to keep it."""

from functools import cached_property
from typing import Any, Literal, get_args

from attrs import evolve, field, frozen, validators
from zope.interface import Attribute, Interface, implementer

from mesos.presentation.message import Message
from mesos.protocol.converter import LENIENT, MISTAKES
from mesos.protocol.values import PLAYER_COUNT, Level

Transport = Literal["tcp", "pb"]
TRANSPORTS: tuple[Transport, ...] = get_args(Transport)

Rivals = Literal[Level, "mixed"]

Animation = Literal["off", "fast", "normal", "slow"]

_PACES: dict[Animation, float] = {"off": 0, "fast": 0.5, "normal": 1, "slow": 1.6}


@frozen(kw_only=True)
class Display:
    """The settings of the clients that have pictures and sound."""

    animation: Animation = "normal"
    volume: int = field(default=70, validator=[validators.ge(0), validators.le(100)])
    muted: bool = False
    fullscreen: bool = False
    prompts: bool = True
    """Whether a first game shows its lessons."""
    prompts_seen: tuple[str, ...] = ()

    @property
    def pace(self) -> float:
        """What to multiply an animation's length by. 0 when animations are off."""
        return _PACES[self.animation]


@frozen(kw_only=True)
class Preferences:
    server: str = "localhost"
    transport: Transport = "tcp"
    nickname: str = ""
    language: str = ""
    """Empty for the system's or the browser's."""
    confirm_picks: bool = True
    bell: bool = True
    practice_players: int = field(default=3, validator=PLAYER_COUNT)
    practice_level: Rivals = "normal"
    welcomed: bool = False
    """Whether the player has declined the guided game, or been dealt any game against bots."""
    seated_at: Literal["", "server", "hosted"] = ""
    """Where the player last left a seat: at `server`, or at the one that they host for friends."""
    gui: dict[str, Any] = field(factory=dict)
    """The fields of `Display`, as JSON values."""

    @property
    def is_new(self) -> bool:
        """Whether the player has, for all we know, never played."""
        return not (self.welcomed or self.seated_at or self.display.prompts_seen)

    @cached_property
    def display(self) -> Display:
        """A stored value that makes no sense costs only its own setting."""
        display = Display()
        for name, value in self.gui.items():
            try:
                checked = getattr(LENIENT.structure({name: value}, Display), name)
            except (AttributeError, *MISTAKES):
                continue
            display = evolve(display, **{name: checked})
        return display


class IPreferences(Interface):
    current: Preferences = Attribute("The settings in force.")
    problem: Message | None = Attribute("What is wrong with the stored settings, if anything.")

    def change(**changes: Any) -> None:
        """Set some fields, and keep them for later runs."""

    def override(**changes: Any) -> None:
        """Set some fields for this run only."""


@implementer(IPreferences)
class MemoryPreferences:
    """Settings that last as long as this object."""

    problem: Message | None = None

    def __init__(self, current: Preferences | None = None) -> None:
        self.current = current or Preferences()

    def change(self, **changes: Any) -> None:
        self.current = evolve(self.current, **changes)

    def override(self, **changes: Any) -> None:
        self.change(**changes)
