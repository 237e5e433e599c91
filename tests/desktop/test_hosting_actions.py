"""What a player who hosts for friends is shown, and may do."""

import pytest
from attrs import evolve
from twisted.internet.defer import succeed

from mesos.desktop.interfaces import LocalServer
from mesos.hosting.reach import Reach
from tests.support.clients import NoHosting
from tests.support.presenters import drawn, refused, text, texts
from tests.support.world import MemoryDialer


class FriendsHosting(NoHosting):
    def __init__(self, world):
        self._world = world

    def host(self, transport):
        self.reach = Reach(url="http://192.168.1.5:7470")
        return succeed(LocalServer(MemoryDialer(self._world)))

    def open_tunnel(self):
        self.report(tunnel="starting")

    def report(self, **changes):
        self.reach = evolve(self.reach, **changes)
        self.on_reach(self.reach)

    def new_link(self, nickname):
        return succeed("http://192.168.1.5:7470/link?name=Bo#code" if nickname == "Bo" else None)


@pytest.fixture
def hosting(world):
    return FriendsHosting(world)


@pytest.fixture
def host(club, hosting):
    presenter = club.desktop("Ada", hosting=hosting).presenter
    club.do(presenter, "host")
    return presenter


def test_the_invitation_follows_the_tunnel(club, hosting, host):
    club.do(host, "create")
    code = host.home.code
    assert host.home.invitation.url == f"http://192.168.1.5:7470/t/{code}"
    club.do(host, drawn(host.home)["tunnel"].id)
    assert drawn(host.home)["tunnel"].closed
    hosting.report(tunnel="missing")
    assert any("install cloudflared" in line for line in texts(host.home.invitation.lines))
    hosting.report(tunnel="open", url="https://example.org")
    club.settle()
    assert host.home.invitation.url == f"https://example.org/t/{code}"
    assert "tunnel" not in drawn(host.home)


def test_the_host_makes_a_new_link_for_a_friend_but_not_for_themselves(club, host):
    with refused("That is you"):
        club.do(host, "new-link", "ada")
    with refused("Nobody here is called Cy"):
        club.do(host, "new-link", "Cy")
    club.do(host, "new-link", "Bo")
    assert host.screen.invitation.url.endswith("#code")
    assert "Bo alone" in text(host.screen.lines[0])


def test_notifications_are_offered_only_by_a_server_that_sends_them(club):
    ada = club.sign_in("Ada")
    club.do(ada, "settings")
    assert "notify" not in drawn(ada.screen)
    with refused("sends no notifications"):
        club.do(ada, "notify", "https://ntfy.example/ada")
