import pytest

from tests.frontends.text.script import Script


@pytest.fixture
def script(rig):
    return lambda client: Script(rig.clock, client, rig.settle)
