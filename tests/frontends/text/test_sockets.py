"""The text client with the real wiring, over real sockets."""

import subprocess
import sys

import pytest
import pytest_twisted

from mesos.cli.wiring import make_client
from mesos.frontends.text.main_loop import begin_practice
from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostSettings
from mesos.protocol.errors import Refusal
from tests.frontends.text.script import Script
from tests.support.games import NICKNAMES


@pytest.fixture
def reactor():
    from twisted.internet import reactor

    return reactor


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest_twisted.ensureDeferred
async def test_a_whole_match_over_both_transports_at_once(reactor, tmp_path, players):
    service = MesosService(reactor, HostSettings(database=tmp_path / "db", tcp="0", pb="0"))
    service.startService()
    clients = [make_client(reactor) for _ in range(players)]
    try:
        for seat, client in enumerate(clients):
            transport = ("tcp", "pb")[seat % 2]
            await client.connect(service.local_address(transport), transport, NICKNAMES[seat])
        host, *guests = scripts = [Script(reactor, client) for client in clients]
        await host.shell.execute(f"create {players} private")
        host.type("wait full", "start")
        for guest in guests:
            guest.type(f"join {host.client.model.lobby.lobby.lower()}")
        for script in scripts:
            script.type("any all", "ratings", None)
        for script in scripts:
            await script.ended
    finally:
        for client in clients:
            await client.close()
        await service.stopService()
    for script in scripts:
        assert script.client.model.match.log == host.client.model.match.log
        assert "Final scoring" in script.printed
        assert f"{players}-player ranking" in script.printed
        assert f"1st of {players}, rating" in script.printed
        assert f"Skill ratings: 1 to {players} of {players}" in script.printed


@pytest_twisted.ensureDeferred
async def test_two_practice_games_run_at_once_and_each_can_be_resumed(reactor):
    one, two, later = clients = [make_client(reactor) for _ in range(3)]
    try:
        await one.practice.start("Ada", 2, "easy")
        assert two.practice.unfinished() is None
        await two.practice.start("Bo", 3, "easy", "pb")
        await one.close()
        assert later.practice.unfinished() == "Ada"
        await later.practice.resume()
        assert later.model.match.position.nicknames == one.model.match.position.nicknames
        await later.resign()
        await later.close()
        with pytest.raises(Refusal, match="no unfinished game"):
            await later.practice.resume()
        await two.close()
        await later.practice.start("Bo", 4, "easy")
        assert len(later.model.match.position.seats) == 4
    finally:
        for client in clients:
            await client.close()


@pytest_twisted.ensureDeferred
async def test_a_script_drops_no_unfinished_game_unless_told_to(reactor):
    earlier, later = clients = [make_client(reactor) for _ in range(2)]
    script = Script(reactor, later)
    options = {"nickname": "ada", "level": None, "transport": "tcp", "resume": None}
    try:
        await earlier.practice.start("Ada", 2, "easy")
        await earlier.close()
        with pytest.raises(Refusal, match="--new"):
            await begin_practice(script.shell, players=4, **options)
        await begin_practice(script.shell, players=None, **options)
        assert later.model.match.id == 1
    finally:
        script.type(None)
        await script.ended
        for client in clients:
            await client.close()


def test_one_piped_command_plays_a_whole_game_and_loses_no_reply():
    commands = "\ufeffscore\r\nANY\r\nany all\r\nmatches"
    options = ["--text", "--players", "2", "--level", "easy", "--nickname", "Ada"]
    played = subprocess.run(
        [sys.executable, "-m", "mesos", "play", *options],
        input=commands.encode(),
        capture_output=True,
        timeout=60,
        check=True,
    )
    printed = played.stdout.decode()
    assert "Score if it ended now" in printed
    assert "Your matches: 1 to 1 of 1" in printed
    assert "\x1b" not in printed
    assert "Error" not in printed
    assert played.stderr == b""
