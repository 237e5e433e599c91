"""A tour of the real `mesos gui` process, against a real server that answers late."""

import pygame
import pytest
from pytest_twisted import ensureDeferred

from tests.frontends.gui.driver import Driver
from tests.frontends.gui.real_window import SIZE, RealWindow, late_relay, needs_x, x_display
from tests.support.server_process import scratch_server

LATENESS = 0.05
"""Three frames, so that each screen is drawn before its first reply."""


@pytest.fixture
def places(world):
    """Where the buttons are. A window of the same size in this process is asked."""
    twin, found = Driver(world, SIZE), {}
    # The real window reads these settings too.
    twin.display(animation="off")
    twin.presenter.change_settings(confirm_picks=False)

    def note(*labels):
        found.update({label: twin.find(label).center for label in labels})

    def fill_in(form, choice):
        note(form)
        twin.click(form)
        note(choice)
        twin.click(choice)
        found[f"{form}, submit"] = twin.find(form).center
        twin.click(form)

    note("Quit", "Replays")
    twin.sign_in("Twin")
    note("Leave the server")
    fill_in("Create a table", "2")
    fill_in("Fill with bots", "Easy")
    note("Start")
    twin.click("Start")
    twin.play_until(lambda match: match.result)
    note("Replay", "Tables")
    twin.do("disconnect")
    twin.close()
    pygame.event.clear()
    return found


@pytest.mark.programs
@needs_x
@ensureDeferred
async def test_every_screen_a_whole_match_and_quitting_leave_nothing_on_stderr(places, tmp_path):
    from twisted.internet import reactor

    async with scratch_server(reactor, "--web=none") as server:
        relay = late_relay(reactor, server.addresses["tcp"], LATENESS)
        address = f"127.0.0.1:{relay.getHost().port}"
        with x_display() as display:
            options = "--nickname", "Ada", "--language", "en"
            window = RealWindow(reactor, display, tmp_path / "output", "gui", address, *options)
            try:
                await _pages(window)
                await _match(window, places)
                await _title(window, places)
                assert (await window.ended(), window.output) == (0, "")
            finally:
                window.kill()
                await relay.stopListening()


async def _visit(window, key, title, keys=(), back_to="Tables"):
    window.press(key)
    await window.shows(title)
    for each in keys:
        window.press(each)
        await window.pause()
    window.press("Escape")
    await window.shows(back_to)


async def _pages(window):
    await window.shows("Tables")
    await _visit(window, "F1", "How to play", ["Down"] * 12)
    await _visit(window, "F2", "Settings")
    await _visit(window, "F3", "Rankings", ["Right"] * 3)


async def _match(window, places):
    await _submit(window, places, "Create a table", ["2"])
    await window.shows("Ada's table")
    await _submit(window, places, "Fill with bots", ["Easy"])
    await window.shows("Ada's table")
    window.click(places["Start"])
    await window.shows("Your turn")
    await _visit(window, "s", "Score sheet", ["Right"] * 3, back_to="Your turn")
    await _visit(window, "m", "Menu", back_to="Your turn")
    window.press("Tab", "e")
    for _ in range(500):
        window.press(*["Return"] * 4)
        await window.pause()
        if "Round" not in window.title:
            break
    await window.shows("Results")
    # This comes first, so that the last news of the match has arrived before a button is aimed at.
    await _visit(window, "F3", "Rankings", ["Right"] * 3, back_to="Results")
    window.click(places["Replay"])
    await window.shows("Replay")
    window.press("End", "Escape")
    await window.shows("Results")
    window.click(places["Tables"])
    await window.shows("Tables")


async def _submit(window, places, form, choices):
    window.click(places[form])
    await window.shows(form)
    for label in (*choices, f"{form}, submit"):
        window.click(places[label])


async def _title(window, places):
    window.click(places["Leave the server"])
    await window.shows("Play")
    window.click(places["Replays"])
    await window.shows("Replays")
    window.press("Escape")
    await window.shows("Play")
    window.click(places["Quit"])
