"""The text client with the real wiring, over real sockets."""

import subprocess
import sys

import pytest
import pytest_twisted

from mesos.cli.wiring import make_desktop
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


@pytest.mark.parametrize("players", [2, 5])
@pytest_twisted.ensureDeferred
async def test_a_whole_match_over_both_transports_at_once(reactor, tmp_path, players):
    service = MesosService(reactor, HostSettings(database=tmp_path / "db", tcp="0", pb="0"))
    service.startService()
    desktops = [make_desktop(reactor, pictures=False) for _ in range(players)]
    try:
        for seat, desktop in enumerate(desktops):
            transport = ("tcp", "pb")[seat % 2]
            await desktop.connect(service.local_address(transport), transport, NICKNAMES[seat])
        host, *guests = scripts = [Script(reactor, desktop.presenter) for desktop in desktops]
        await host.shell.execute(f"create {players} private")
        host.type("wait full", "start")
        for guest in guests:
            guest.type(f"join {host.model.lobby.lobby.lower()}")
        for script in scripts:
            script.type("any all", "ratings", None)
        for script in scripts:
            await script.ended
    finally:
        for desktop in desktops:
            await desktop.close()
        await service.stopService()
    for script in scripts:
        assert script.model.match.history == host.model.match.history
        assert "Final scoring" in script.printed
        assert f"1st of {players} scores in {players}-player games, rating" in script.printed
        assert f"1 to {players} of {players}" in script.printed.partition("Skill ratings")[2]


@pytest_twisted.ensureDeferred
async def test_a_script_drops_no_unfinished_game_unless_told_to(reactor):
    earlier, later = [make_desktop(reactor, pictures=False) for _ in range(2)]
    script = Script(reactor, later.presenter)
    options = {"nickname": "ada", "level": None, "transport": "tcp", "resume": None}
    try:
        await earlier.deal("Ada", 2, "easy")
        await earlier.close()
        with pytest.raises(Refusal, match="--new"):
            await begin_practice(later, script.shell, players=4, **options)
        await begin_practice(later, script.shell, players=None, **options)
        assert script.model.match.id == 1
    finally:
        script.type(None)
        await script.ended
        await later.close()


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
    assert "1 to 1 of 1" in printed.partition("Your matches")[2]
    assert "\x1b" not in printed
    assert "Error" not in printed
    assert played.stderr == b""
