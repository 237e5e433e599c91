import pytest

from tests.gui.driver import Driver
from tests.server.conftest import make_world, world  # noqa: F401


@pytest.fixture
def gui(world):  # noqa: F811
    driver = Driver(world)
    yield driver
    driver.close()
