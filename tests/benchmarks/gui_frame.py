"""What the board costs to animate and to leave alone, beside the goals for each.

    python -m tests.benchmarks.gui_frame [WIDTH HEIGHT]

A real five-player practice match is played to round 10, whose animations are then timed as they
run, in CPU time. The server is in the same process, as it is for `mesos play`. With no
SDL_VIDEODRIVER set it draws to memory, which leaves out what the desktop takes to show each frame.
"""

import os
import statistics
import sys
from random import Random
from tempfile import TemporaryDirectory
from time import process_time, thread_time

from twisted.internet.task import deferLater

from mesos.cli.running import run
from mesos.cli.wiring import make_desktop
from mesos.frontends.gui.window import Window
from tests.frontends.gui.board.hands import click_next, play_by_mouse
from tests.frontends.gui.driver import Gestures

FRAME_GOAL_MS, IDLE_GOAL = 1000 / 60 / 2, 0.03
IDLE_SECONDS = 10


class TimedWindow(Window):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.animated_ms = []

    def step(self):
        playback = getattr(self.app.screen, "playback", None)
        began = thread_time()
        super().step()
        if playback and playback.beat:
            self.animated_ms.append((thread_time() - began) * 1000)


async def measure(reactor):
    size = tuple(map(int, sys.argv[1:])) or (1920, 1080)
    desktop = make_desktop(reactor)
    window = TimedWindow(reactor, desktop, size)
    try:
        desktop.presenter.change_display(animation="off", prompts=False)
        await desktop.deal("Ada", 5, "easy")
        board, hands, random = window.app.screen, Gestures(window), Random(0)
        await play_by_mouse(reactor, window, lambda m: m.position.round == 10 and m.my_turn)

        await deferLater(reactor, 2)
        began = process_time()
        await deferLater(reactor, IDLE_SECONDS)
        idle = (process_time() - began) / IDLE_SECONDS

        desktop.presenter.change_display(animation="normal")
        while window.app.screen is board:
            if board.match.my_turn and not (board.match.sending or board.playback.beat):
                hands.settle()
                click_next(hands, random)
            await deferLater(reactor, 0.1)
    finally:
        window.close()
        await desktop.close()

    frames = window.animated_ms
    percentiles = statistics.quantiles(frames, n=100)
    print(f"{size[0]}×{size[1]}, five players, round 10: {len(frames)} animated frames")
    for name, ms in (
        ("median", percentiles[49]),
        ("95%", percentiles[94]),
        ("99%", percentiles[98]),
    ):
        print(
            f"  {name:>6}  {ms:5.1f} ms  {ms / FRAME_GOAL_MS:4.2f}× the {FRAME_GOAL_MS:.1f} ms goal"
        )
    print(f"  {sum(ms < FRAME_GOAL_MS for ms in frames) / len(frames):.1%} of frames meet the goal")
    print(f"idle: {idle:.1%} of a core, {idle / IDLE_GOAL:.2f}× the {IDLE_GOAL:.0%} goal")


def run_in_scratch_home(main):
    with TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, SDL_AUDIODRIVER="dummy")
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        run(main)


if __name__ == "__main__":
    run_in_scratch_home(measure)
