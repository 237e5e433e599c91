import pygame
import pytest

from mesos.frontends.gui.kit import Kit


@pytest.fixture(scope="package")
def kit():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        pygame.display.init()
        yield Kit()


@pytest.fixture
def screen():
    return pygame.Surface((1280, 720), depth=32)
