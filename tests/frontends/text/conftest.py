import pytest

from tests.frontends.text.script import Script


@pytest.fixture
def script(club):
    return lambda presenter: Script(club.clock, presenter, club.settle)


@pytest.fixture
def club(club):
    """Its desktops have no pictures, like the text client's."""
    make = club.desktop
    club.desktop = lambda nickname="", **options: make(nickname, pictures=False, **options)
    return club
