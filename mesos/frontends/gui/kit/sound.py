"""The game's few sounds. A machine that cannot play them is simply quiet."""

from functools import cached_property
from typing import Literal, get_args

import pygame

from mesos.resources import ASSETS

SoundName = Literal["turn", "take", "event", "victory"]


class Sounds:
    volume = 0.7
    """From 0 to 1."""
    muted = False

    def play(self, name: SoundName) -> bool:
        """Start a sound and return at once, saying whether it can be heard."""
        if self.muted or self.volume <= 0 or name not in self._loaded:
            return False
        sound = self._loaded[name]
        # Loudness is heard on a curve; squaring makes a volume slider feel even.
        sound.set_volume(min(1, self.volume) ** 2)
        sound.stop()
        sound.play()
        return True

    @cached_property
    def _loaded(self) -> dict[str, pygame.mixer.Sound]:
        try:
            pygame.mixer.init()
        except pygame.error:
            return {}
        folder = ASSETS / "sounds"
        return {name: pygame.mixer.Sound(folder / f"{name}.wav") for name in get_args(SoundName)}
