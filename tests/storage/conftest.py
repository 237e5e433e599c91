import pytest
from twisted.internet.task import Clock

from tests.storage.tables import NEW_YEAR, Keeper


@pytest.fixture
def clock():
    clock = Clock()
    clock.advance(NEW_YEAR)
    return clock


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "server.db"


@pytest.fixture
def keeper(path, clock):
    keeper = Keeper(path, clock)
    yield keeper
    keeper.store.crash()
