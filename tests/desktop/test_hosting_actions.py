"""What a player who hosts for friends is shown, and may do."""

import os
import shlex
import socket
import sys
from pathlib import Path

import pytest
from attrs import evolve
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import succeed

from mesos.cli.wiring import make_desktop
from mesos.desktop.interfaces import LocalServer
from mesos.hosting.reach import Reach
from tests.hosting.test_admin_actions import admin
from tests.server.sessions.test_accounts import Notifier
from tests.support import cloudflared
from tests.support.clients import NoHosting
from tests.support.presenters import Club, drawn, refused, text, texts
from tests.support.systems import WINDOWS
from tests.support.world import MemoryDialer
from tests.transports.peers import until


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


@pytest.mark.parametrize(
    ("states", "told"),
    [
        (["missing"], ["install cloudflared"]),
        (["failed", "failed"], ["could be opened"]),
        (["open", "open", "failed"], ["join from anywhere", "has closed"]),
    ],
)
def test_the_host_is_told_once_of_each_turn_that_the_tunnel_takes(
    club, hosting, host, states, told
):
    club.do(host, "tunnel")
    host.log.clear()
    for state in states:
        hosting.report(tunnel=state)
    assert all(words in text(entry.text) for words, entry in zip(told, host.log, strict=True))


def test_the_host_makes_a_new_link_for_a_friend_but_not_for_themselves(club, host):
    with refused("That is you"):
        club.do(host, "new-link", "ada")
    with refused("Nobody here is called Cy"):
        club.do(host, "new-link", "Cy")
    club.do(host, "new-link", "Bo")
    assert host.screen.invitation.url.endswith("#code")
    assert "Bo alone" in text(host.screen.lines[0])


def test_the_host_is_told_of_a_server_that_is_gone_for_good(club, hosting, host):
    club.do(host, "create")
    hosting.on_lost(Path("server.db.log"))
    club.settle()
    assert host.model.link.status == "offline"
    assert "Your server has stopped" in text(host.log[-1].text)


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (["rename", "Ada", "Eve"], "The host has changed a nickname."),
        (["free-nickname", "Ada"], "The host has signed Ada out everywhere."),
        (["delete-player", "Ada"], "The host has erased Ada"),
    ],
)
def test_a_player_is_told_what_the_host_did_to_their_nickname(club, command, told):
    ada = club.sign_in("Ada")
    admin(club.world, *command)
    club.settle()
    assert told in text(ada.log[-1].text)


def test_the_standings_of_last_month_leave_out_this_one(club):
    ada, _ = players = club.match()
    club.play(players)
    club.do(ada, "standings")
    club.do(ada, "period", period="month")
    assert ada.page.fetched.total == 2
    club.do(ada, "period", period="last-month")
    page = ada.page.fetched
    assert (page.since[8:], page.until[:7], page.total) == ("01", page.since[:7], 0)


def test_notifications_are_offered_only_by_a_server_that_sends_them(club):
    ada = club.sign_in("Ada")
    club.do(ada, "settings")
    assert "notify" not in drawn(ada.screen)
    with refused("sends no notifications"):
        club.do(ada, "notify", "https://ntfy.example/ada")


def test_a_player_is_notified_at_the_address_that_they_gave_until_they_stop_it(make_world):
    club = Club(make_world(notifier=Notifier()))
    sent = club.world.notifier.sent
    first, second = club.match()
    club.do(second, "language", "it")
    club.do(second, "settings")
    assert "ntfy.example" in text(drawn(second.screen)["notify"].fields[0].note)
    with refused("Give a web address at ntfy.example"):
        club.do(second, "notify", "https://elsewhere.example/x")
    for url in " https://ntfy.example/x ", "off":
        club.do(second, "notify", url)
        club.do(second, "leave")
        club.play([first])
        club.advance(90, step=5)
        assert [(to, notice["language"]) for to, notice in sent] == [
            ("https://ntfy.example/x", "it")
        ]
        club.do(second, "open")
        club.play([second])
    club.close()


@pytest.mark.skipif(
    WINDOWS, reason="The stand-in for cloudflared is put on PATH as a shell script."
)
@ensureDeferred
async def test_a_real_host_lets_a_friend_back_in_and_opens_a_tunnel(monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = tmp_path / "cloudflared"
    stand_in = shlex.join([sys.executable, "-I", cloudflared.__file__, "opens", cloudflared.URL])
    program.write_text(f'#!/bin/sh\nexec {stand_in} "$@"\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(
        "mesos.desktop.local_server.HOSTING_OPTIONS", [f"--tcp={port}", "--pb=0", "--web=0"]
    )
    hosts, lost, new = desktops = [make_desktop(reactor) for _ in range(3)]
    ada = hosts.presenter
    try:
        await ada.perform("host", "Ada")
        await ada.perform("create")
        code = ada.home.code
        await lost.connect(f"127.0.0.1:{port}", "tcp", "Bo")
        await lost.presenter.perform("join", code)

        await ada.perform("new-link", "bo")
        await until(lambda: lost.client.model.place == "outside")
        await new.connect(ada.screen.invitation.url, "tcp", "Someone")
        assert (new.client.model.nickname, new.presenter.home.code) == ("Bo", code)

        await ada.perform("back")
        await ada.perform("tunnel")
        await until(lambda: "?key=" in (ada.home.invitation.url or ""))
        assert ada.home.invitation.url.startswith(f"{cloudflared.URL}/t/{code}?key=")
        assert "Anyone who has the link" in text(ada.home.invitation.lines[1])
    finally:
        for desktop in reversed(desktops):
            await desktop.close()
