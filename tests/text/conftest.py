import pytest

from tests.client.conftest import make_world, rig, world  # noqa: F401
from tests.text.script import Script


@pytest.fixture
def script(rig):  # noqa: F811
    return lambda client: Script(rig.clock, client, rig.settle)
