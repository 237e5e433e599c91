"""The text client with the real wiring, over real sockets."""

import subprocess
import sys
from io import StringIO

import pytest
import pytest_twisted
from twisted.internet.defer import succeed

from mesos.cli.wiring import make_desktop
from mesos.desktop.wanted_game import WantedGame
from mesos.frontends.text.consoles.plain import PlainConsole
from mesos.frontends.text.main_loop import begin_practice, make_shell
from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostSettings
from mesos.protocol.errors import Refusal
from mesos.rules.guided import GUIDED_DEAL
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
        assert f"1st of {players}, rating" in script.printed
        assert f"1 to {players} of {players}" in script.printed.partition("Skill ratings")[2]


@pytest_twisted.ensureDeferred
async def test_a_script_drops_no_unfinished_game_unless_told_to(reactor):
    earlier, later = [make_desktop(reactor, pictures=False) for _ in range(2)]
    script = Script(reactor, later.presenter)
    try:
        await earlier.deal("Ada", 2, "easy")
        await earlier.close()
        with pytest.raises(Refusal, match="--new"):
            await begin_practice(later, script.shell, WantedGame(nickname="ada", players=4))
        await begin_practice(later, script.shell, WantedGame(nickname="ada"))
        assert script.model.match.id == 1
    finally:
        script.type(None)
        await script.ended
        await later.close()


@pytest_twisted.ensureDeferred
async def test_a_new_player_is_asked_their_name_and_offered_the_guided_game(reactor):
    desktop, output = make_desktop(reactor, pictures=False), StringIO()
    answers = iter(["Flint (bot)", "Ada", "maybe", ""])
    console = PlainConsole(
        reactor, desktop.presenter, lambda: succeed(next(answers)), output, scripted=False
    )
    try:
        await begin_practice(desktop, make_shell(desktop.presenter, console), WantedGame())
        assert desktop.presenter.model.nickname == "Ada"
        assert desktop.presenter.model.match.settings.deal == GUIDED_DEAL
    finally:
        await desktop.close()
    assert output.getvalue().count("Your name [") == 2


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
