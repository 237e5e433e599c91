import pytest

from tests.client.rig import Rig
from tests.server.conftest import make_world, world  # noqa: F401


@pytest.fixture
def rig(world):  # noqa: F811
    rig = Rig(world)
    yield rig
    rig.close()
