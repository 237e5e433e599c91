"""How long a round's end keeps a player waiting, at normal speed and with nothing skipped.

    python -m tests.benchmarks.gui_round_end [PLAYERS [LEVEL]]

The real window plays a practice match against real bots. Each wait is timed on the wall clock, from
the click that confirms the player's picks until the board is at rest on their turn of the next
round. So it includes the bots' moves in between, and the time that they take to think.
"""

import statistics
import sys
from random import Random
from time import monotonic

from twisted.internet.task import deferLater

from mesos.cli.wiring import make_desktop
from mesos.frontends.gui.window import Window
from tests.benchmarks.gui_frame import run_in_scratch_home
from tests.frontends.gui.board.hands import click_next
from tests.frontends.gui.driver import Gestures

GOAL_SECONDS = 5


async def measure(reactor, players="5", level="normal"):
    desktop = make_desktop(reactor)
    window, waits, thinking = Window(reactor, desktop, (1280, 720)), [], []
    try:
        desktop.presenter.change_display(prompts=False)
        await desktop.deal("Ada", int(players), level)
        board, hands, random = window.app.screen, Gestures(window), Random(0)
        match, clicked_at, clicked_in = board.match, 0, 1
        while clicked_in < 10:
            await deferLater(reactor, 0.02)
            new_round = match.position.round > clicked_in
            if match.my_turn and new_round and len(thinking) == len(waits):
                thinking.append(monotonic() - clicked_at)
            if match.my_turn and not (match.sending or board.playback.beat):
                if new_round:
                    waits.append(monotonic() - clicked_at)
                clicked_at, clicked_in = monotonic(), match.position.round
                hands.settle()
                click_next(hands, random)
    finally:
        window.close()
        await desktop.close()
    print(f"{players} players, {level} bots:", *(f"{wait:.1f}" for wait in waits), "s")
    print("  of which until the bots had moved:", *(f"{wait:.1f}" for wait in thinking), "s")
    for name, wait in ("median", statistics.median(waits)), ("longest", max(waits)):
        print(f"  {name:>7}  {wait:4.1f} s  {wait / GOAL_SECONDS:4.2f}× the {GOAL_SECONDS} s goal")


if __name__ == "__main__":
    run_in_scratch_home(lambda reactor: measure(reactor, *sys.argv[1:]))
