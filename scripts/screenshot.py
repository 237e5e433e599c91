"""Make docs/screenshot.png again: a real five-player match, stopped in the middle of a turn.

    python scripts/screenshot.py

It needs no display, and leaves your own games and settings alone. Each run deals anew.
"""

import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import pygame
from twisted.internet.task import deferLater

from mesos.bots.levels import normal
from mesos.cli.running import run
from mesos.cli.wiring import make_desktop
from mesos.desktop.desktop import Desktop
from mesos.frontends.gui.window import Window
from mesos.rules import EVENTS, Position

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
SIZE = (1600, 900)


def worth_showing(position: Position) -> bool:
    rows = position.upper + position.lower
    choosing = position.upper_picks > 0 and len(position.track) >= 3
    varied = sum(map(bool, position.tribes[position.turn or 0].counts.values())) >= 5
    eventful = any(card in EVENTS for card in rows)
    return position.round >= 6 and choosing and varied and eventful


async def play_to_a_good_moment(reactor: Any, desktop: Desktop) -> None:
    random = Random()
    while True:
        await desktop.deal("Ada", 5, "normal")
        match = desktop.client.model.match
        while match and match.position.round <= 8:
            if not match.legal:
                await deferLater(reactor, 0.02)
            elif worth_showing(match.position):
                return
            else:
                await desktop.presenter.perform("take", normal(match.position, random))


async def photograph(reactor: Any) -> None:
    desktop = make_desktop(reactor)
    desktop.presenter.change_settings(confirm_picks=False, gui={"prompts": False})
    try:
        await play_to_a_good_moment(reactor, desktop)
        window = Window(reactor, desktop, SIZE)
        window.step()
        pygame.image.save(window.native.get_surface(), PICTURE)
        window.close()
    finally:
        await desktop.close()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        run(photograph)
        print(PICTURE)
