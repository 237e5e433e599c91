import pytest

from tests.frontends.web.chromium import chromium
from tests.frontends.web.rig import Web


@pytest.fixture
def make_web(make_world):
    webs = []

    def make(world=None, **options):
        webs.append(Web(world or make_world(), **options))
        return webs[-1]

    yield make
    for web in webs:
        web.stop()


@pytest.fixture
def web(make_web):
    return make_web()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
