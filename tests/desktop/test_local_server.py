"""Practice on a real private server."""

from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from mesos.cli.wiring import make_desktop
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
        history = await desktop.client.ask(commands.GetMatches(), updates.Matches)
    finally:
        await desktop.close()
    assert history.total == 1
