"""Fixtures that every test may use."""

import pytest

from tests.support.presenters import Club
from tests.support.world import World


@pytest.fixture
def make_world(tmp_path):
    """Makes worlds, and checks that each leaves nothing behind when its server stops."""
    worlds = []

    def make(**options):
        worlds.append(World(tmp_path / f"{len(worlds)}.db", **options))
        return worlds[-1]

    yield make
    for world in worlds:
        world.stop()
        status = world.server.status()
        assert not any(status[key] for key in ("connections", "players", "matches", "bots"))
        assert not world.clock.getDelayedCalls()


@pytest.fixture
def world(make_world, request):
    return make_world(transport=getattr(request, "param", None))


@pytest.fixture
def club(world):
    club = Club(world)
    yield club
    club.close()


def pytest_generate_tests(metafunc):
    """A module that sets TRANSPORTS_TO_TRY has each test of a `world` run over each of them."""
    if hasattr(metafunc.module, "TRANSPORTS_TO_TRY") and "world" in metafunc.fixturenames:
        metafunc.parametrize("world", metafunc.module.TRANSPORTS_TO_TRY, indirect=True)
