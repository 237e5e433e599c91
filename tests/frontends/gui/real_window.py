"""The real `mesos gui` process on an X display of its own, and a link that answers late."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from twisted.internet.task import deferLater
from twisted.protocols import portforward

from tests.support.server_process import MESOS

SIZE = (1280, 720)
_PATIENCE = 60

needs_x = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="Xvfb or xdotool is missing"
)


@contextmanager
def x_display():
    """Its name, such as ":1". The window fills it."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "{}x{}x24".format(*SIZE),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def late_relay(reactor, address, delay):
    """A port on loopback that passes everything on, and holds each reply for `delay` seconds."""

    class LateClient(portforward.ProxyClient):
        def __init__(self):
            self.held = []

        def dataReceived(self, data):
            self.held.append(reactor.callLater(delay, self.peer.transport.write, data))

        def connectionLost(self, reason):
            for call in self.held:
                if call.active():
                    call.cancel()
            super().connectionLost(reason)

    class LateClientFactory(portforward.ProxyClientFactory):
        protocol = LateClient

    class LateServer(portforward.ProxyServer):
        clientProtocolFactory = LateClientFactory

    host, _, port = address.rpartition(":")
    factory = portforward.ProxyFactory(host, int(port))
    factory.protocol = LateServer
    return reactor.listenTCP(0, factory, interface="127.0.0.1")


class RealWindow:
    """Worked by xdotool. Its title says which screen it shows."""

    def __init__(self, reactor, display, output, *arguments):
        self._reactor = reactor
        self._environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self._environment.pop("WAYLAND_DISPLAY", None)
        self._output = output
        with output.open("w") as file:
            self.process = subprocess.Popen(
                [*MESOS, *arguments], env=self._environment, stdout=file, stderr=file
            )

    @property
    def output(self):
        return self._output.read_text()

    @property
    def title(self):
        under_pointer = self._xdotool("getmouselocation").rpartition("window:")[2]
        return self._xdotool("getwindowname", under_pointer)

    async def shows(self, *words):
        """Wait until the title has one of these in it, and return the title."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            title = self.title
            if any(word in title for word in words):
                return title
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, f"{title!r} has none of {words}. {self.output}"
            await self.pause()

    async def pause(self):
        """Long enough for a frame, as a rule."""
        await deferLater(self._reactor, 0.04)

    async def ended(self):
        deadline = time.monotonic() + _PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "it did not end"
            await self.pause()
        return self.process.returncode

    def click(self, point):
        self._xdotool("mousemove", *map(str, point), "click", "1")

    def press(self, *keys):
        self._xdotool("key", "--delay", "40", *keys)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _xdotool(self, *words):
        done = subprocess.run(
            ["xdotool", *words], env=self._environment, capture_output=True, text=True, timeout=30
        )
        return done.stdout.strip()
