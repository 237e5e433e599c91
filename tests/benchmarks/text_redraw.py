"""What a whole redraw of the text client costs, by the window's size and the length of the log.

    python -m tests.benchmarks.text_redraw

A real five-player practice match is played, with the log filled by chat before round 10. Each
redraw lays out the screen and has prompt_toolkit write all of it, as after a resize, to memory.
Times are the process's own, so other work on the machine does not count.
"""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time

from prompt_toolkit.application import create_app_session, get_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output
from twisted.internet.task import deferLater

from mesos.cli.running import run
from mesos.cli.wiring import make_desktop
from mesos.frontends.text.consoles.terminal import Terminal
from mesos.presentation.message import verbatim
from mesos.presentation.state import LOG_LENGTH

SIZES = (Size(rows=24, columns=80), Size(rows=70, columns=250))
REDRAWS = 100
FRAME_MS = 1000 / 60


async def redraw_ms(presenter, size):
    output = Vt100_Output(StringIO(), lambda: size, term="xterm-256color")
    with create_pipe_input() as keys, create_app_session(keys, output):
        terminal = Terminal(presenter, keys, output)
        given_back = terminal.run().asFuture(asyncio.get_running_loop())
        await asyncio.sleep(0.1)
        app, times = get_app(), []
        for _ in range(REDRAWS):
            began = thread_time()
            presenter.changed("match")  # So that no view is kept from the last redraw.
            app.render_counter += 1
            app.renderer.clear()
            app.renderer.render(app, app.layout)
            times.append((thread_time() - began) * 1000)
        terminal.close()
        await given_back
    return median(times)


async def play_until(reactor, client, round):
    match = client.model.match
    while not (match.legal and match.position.round == round):
        if match.legal:
            while match.legal:
                client.turn.stage(match.legal[-1])
            await client.turn.confirm()
        await deferLater(reactor, 0.01)


async def measure(reactor):
    desktop, first = make_desktop(reactor, pictures=False), None
    client, presenter = desktop.client, desktop.presenter
    try:
        await desktop.deal("Ada", 5, "easy")
        for round in (1, 10):
            await play_until(reactor, client, round)
            for size in SIZES:
                # In a thread, where asyncio leaves alone the signals that the reactor needs.
                with ThreadPoolExecutor() as pool:
                    ms = pool.submit(asyncio.run, redraw_ms(presenter, size)).result()
                first = first or ms
                print(
                    f"round {round:2}, log of {len(presenter.log):4}, "
                    f"{size.columns:3}×{size.rows}: {ms:5.1f} ms  {ms / first:4.1f}× the first  "
                    f"{ms / FRAME_MS:4.2f}× a frame at 60 Hz"
                )
            for number in range(LOG_LENGTH):
                presenter.note(verbatim(f"<Bo> This is remark {number} about the weather."), "chat")
    finally:
        await desktop.close()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        run(measure)
