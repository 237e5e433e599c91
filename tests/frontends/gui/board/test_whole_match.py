"""The real window, client, sockets and server, with nothing but the mouse."""

import pytest
from pytest_twisted import ensureDeferred

from mesos.cli.wiring import make_desktop
from mesos.frontends.gui.board.results import ResultsScreen
from mesos.frontends.gui.window import Window
from mesos.rules import replay
from tests.frontends.gui.board.hands import play_by_mouse
from tests.frontends.gui.driver import Gestures


@pytest.mark.parametrize("transport", ["tcp", "pb"])
@ensureDeferred
async def test_a_whole_match_is_played_by_mouse(transport):
    from twisted.internet import reactor

    desktop = make_desktop(reactor)
    window = Window(reactor, desktop, (1280, 720))
    try:
        await desktop.deal("Ada", 2, "easy", transport)
        board = window.app.screen
        await play_by_mouse(reactor, window, until=lambda match: match.result)
        hands, match = Gestures(window), board.match
        if board.playback.beat:
            hands.click("Skip (Space)")
        assert isinstance(hands.screen, ResultsScreen)
        assert [entry.text for entry in desktop.presenter.log if entry.kind == "error"] == []
        assert (match.result.ending, match.position.round) == ("played", 10)
        assert (
            replay(await desktop.client.record(match.id))[-1].position
            == board.playback.latest.position
        )
        assert board.scene.tribe(match.seat).characters >= 5
    finally:
        window.close()
        await desktop.close()
