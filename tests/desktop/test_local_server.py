"""The real servers that a client runs: for practice, and for friends."""

from shutil import rmtree

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from mesos.cli.wiring import make_desktop
from mesos.desktop.local_server import Hosting
from mesos.desktop.tokens import Tokens
from mesos.presentation.problem import Problem
from mesos.presentation.words.refusals import explain
from mesos.protocol import commands, updates
from tests.transports.peers import until


@ensureDeferred
async def test_solo_history_follows_a_change_of_nickname():
    desktop = make_desktop(reactor)
    try:
        await desktop.play("Ada", ["easy"])
        await desktop.client.request(commands.Resign())
        await until(lambda: desktop.client.model.place != "playing")
        await desktop.play("Bo", ["easy"])
        await desktop.disconnect()
        await desktop.resume()
        history = await desktop.client.ask(commands.GetMatches(), updates.Matches)
    finally:
        await desktop.close()
    assert history.total == 1


@ensureDeferred
async def test_a_host_lets_back_in_a_friend_who_lost_their_token(monkeypatch):
    options = ["--tcp=0", "--pb=0", "--web=0"]
    monkeypatch.setattr("mesos.desktop.local_server.HOSTING_OPTIONS", options)
    hosting, friend = Hosting(reactor), make_desktop(reactor)
    try:
        server = await hosting.host("tcp")
        await friend.connect(str(server.dialer.address), "tcp", "Bo")
        await friend.client.ask(commands.CreateLobby(players=2, patience=60), updates.Lobby)
        await friend.disconnect()
        rmtree(Tokens().folder)
        assert await hosting.new_link("Nobody") is None
        link = await hosting.new_link("bo")
        await friend.connect(link, "tcp", "Another name")
        assert friend.client.model.nickname == "Bo"
        with pytest.raises(Problem) as spent:
            await friend.connect(link, "tcp", "Bo")
        assert "has been used" in explain(spent.value).id
    finally:
        await friend.close()
        await hosting.stop()
