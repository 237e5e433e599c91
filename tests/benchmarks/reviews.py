"""How soon a review begins to show, and how soon it is whole, in the window and in the browser.

    python -m tests.benchmarks.reviews

Each is of a saved game between `normal` bots, and begins with no worker running. The window is the
real one, drawing as it goes. The browser's requests go to a real server.
"""

import re
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

from twisted.internet.task import deferLater

from mesos.bots.levels import normal
from mesos.cli.wiring import make_desktop
from mesos.frontends.gui.window import Window
from mesos.protocol.records import encode_record
from mesos.rules import Record, play, set_up, shuffle
from tests.benchmarks.gui_frame import run_in_scratch_home
from tests.support.games import NICKNAMES
from tests.support.http_browser import HttpBrowser
from tests.support.server_process import ServerProcess

GOALS = {"begins": 1, "ends": 15}
_PROGRESS = re.compile(r"going over the game: (\d+)")


def played_record(players):
    random, moves = Random(players), []
    deal = shuffle(players, random)
    position, _ = set_up(NICKNAMES[:players], deal)
    while position.turn is not None:
        moves.append(normal(position, random))
        position, _ = play(position, deal, moves[-1])
    return Record.of(position.nicknames, deal, tuple(moves))


async def in_the_window(reactor, record):
    desktop = make_desktop(reactor)
    window, presenter, begun = Window(reactor, desktop, (1280, 720)), desktop.presenter, None
    try:
        presenter.open_replay(record)
        await deferLater(reactor, 0.5)
        asked = monotonic()
        await presenter.perform("review")
        while (view := window.app.screen.view).progress:
            if begun is None and len(view.chart.series[0].values) > 1:
                begun = monotonic()
            await deferLater(reactor, 0.02)
        return begun - asked, monotonic() - asked
    finally:
        window.close()
        await desktop.close()


async def in_the_browser(reactor, record):
    with TemporaryDirectory() as folder:
        server, begun = ServerProcess(reactor, Path(folder)), None
        try:
            await server.start()
            while "web" not in server.status()["ports"]:
                await deferLater(reactor, 0.1)
            site = f"http://127.0.0.1:{server.status()['ports']['web']}"
            browser = await HttpBrowser(reactor, site).enter("Zoe")
            await browser.act("load:", "replay", record=encode_record(record).decode())
            asked = monotonic()
            await browser.act("review:", "replay")
            while progress := _PROGRESS.search(browser.html):
                if begun is None and int(progress[1]):
                    begun = monotonic()
                await browser.poll()
            return begun - asked, monotonic() - asked
        finally:
            server.kill()


async def measure(reactor):
    for players in 2, 5:
        record = played_record(players)
        for name, client in ("window", in_the_window), ("browser", in_the_browser):
            print(f"{players} players, in the {name}:")
            for what, seconds in zip(GOALS, await client(reactor, record), strict=True):
                print(f"  {what:>6} in {seconds:4.1f} s  {seconds / GOALS[what]:4.2f}× its goal")


if __name__ == "__main__":
    run_in_scratch_home(measure)
