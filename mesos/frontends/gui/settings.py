"""The graphical client's own settings, kept with the player's other preferences."""

from typing import Any, Literal

from attrs import field, frozen, validators

from mesos.protocol.converter import LENIENT, MISTAKES

Animation = Literal["off", "fast", "normal", "slow"]

_PACES: dict[Animation, float] = {"off": 0, "fast": 0.5, "normal": 1, "slow": 1.6}


@frozen(kw_only=True)
class Settings:
    animation: Animation = "normal"
    volume: int = field(default=70, validator=[validators.ge(0), validators.le(100)])
    muted: bool = False
    fullscreen: bool = False
    prompts: bool = True
    """Whether a first game teaches itself."""
    prompts_seen: tuple[str, ...] = ()

    @property
    def pace(self) -> float:
        """What to multiply an animation's length by. 0 when animations are off."""
        return _PACES[self.animation]


def read_settings(saved: dict[str, Any]) -> Settings:
    try:
        return LENIENT.structure(saved, Settings)
    except MISTAKES:
        return Settings()
