import pytest

from tests.frontends.gui.driver import Driver


@pytest.fixture
def gui(world):
    driver = Driver(world)
    yield driver
    driver.close()
