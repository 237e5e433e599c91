"""A quick tunnel by the host's own `cloudflared`, which gives the web port an https address."""

import os
import re
import shutil
from collections.abc import Callable
from typing import Any

from twisted.internet.defer import Deferred, succeed
from twisted.internet.protocol import ProcessProtocol
from twisted.logger import Logger
from twisted.python.failure import Failure

from mesos.hosting.reach import CLOUDFLARED_DOWNLOADS, TunnelState
from mesos.runtime import kill_child

OPENING_TIME = 60

# cloudflared draws a box around the address, well before the tunnel carries anything.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9.-]+)\s+\|")
_CONNECTED = "Registered tunnel connection"
_LONGEST_LINE = 4096

log = Logger()


def find_cloudflared() -> list[str] | None:
    program = shutil.which("cloudflared")
    return [program] if program else None


class Tunnel:
    """Runs cloudflared, and tells `changed` of each new state. The server goes on without it."""

    def __init__(self, reactor: Any, changed: Callable[[], object]) -> None:
        self.state: TunnelState = "off"
        self._reactor = reactor
        self._changed = changed
        self._process: _Cloudflared | None = None
        self._url: str | None = None

    @property
    def url(self) -> str | None:
        return self._url if self.state == "open" else None

    def open(self, port: int) -> None:
        """Lead to a port on loopback. After a failure it may be tried again."""
        if self._process is not None:
            return
        command = find_cloudflared()
        if command is None:
            log.warn(
                "There is no tunnel, since cloudflared is not installed. See {page}",
                page=CLOUDFLARED_DOWNLOADS,
            )
            self._become("missing")
            return
        # Without "auto", some versions give up on a network that blocks UDP.
        command += ["tunnel", "--no-autoupdate", "--protocol", "auto"]
        command += ["--url", f"http://127.0.0.1:{port}"]
        process = _Cloudflared(self._read)
        try:
            self._reactor.spawnProcess(process, command[0], command, dict(os.environ))
        except OSError as error:
            self._fail(f"it could not be started: {error}")
            return
        self._process, self._url = process, None
        self._deadline = self._reactor.callLater(OPENING_TIME, self._give_up)
        process.ended.addCallback(self._ended)
        log.info("Opening a tunnel with cloudflared.")
        self._become("starting")

    def close(self) -> Deferred[Any]:
        """Fires when the program is gone."""
        self.state = "off"
        return self._process.kill() if self._process else succeed(None)

    def _read(self, line: str) -> None:
        if self.state != "starting":
            return
        if found := _ADDRESS.search(line):
            self._url = found[1]
        elif _CONNECTED in line and self._url:
            self._deadline.cancel()
            log.info("The tunnel is open, at {url}", url=self._url)
            self._become("open")

    def _give_up(self) -> None:
        assert self._process is not None
        self._fail(f"it gave no address in {OPENING_TIME} s, and said {self._process.last_line!r}")
        self._process.kill()

    def _ended(self, last_line: str) -> None:
        self._process = None
        if self._deadline.active():
            self._deadline.cancel()
        if self.state in ("starting", "open"):
            self._fail(f"it stopped, and said {last_line!r}")

    def _fail(self, why: str) -> None:
        log.warn("cloudflared gives no tunnel: {why}. Local play goes on.", why=why)
        self._become("failed")

    def _become(self, state: TunnelState) -> None:
        self.state = state
        self._changed()


class _Cloudflared(ProcessProtocol):
    transport: Any

    def __init__(self, read: Callable[[str], None]) -> None:
        self.ended: Deferred[Any] = Deferred()
        self.last_line = ""
        self._read = read
        self._unfinished = b""

    def kill(self) -> Deferred[Any]:
        # Asked politely, it would wait half a minute for the browsers' open requests.
        kill_child(self.transport)
        return self.ended

    def childDataReceived(self, childFD: int, data: bytes) -> None:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-_LONGEST_LINE:]
        for line in filter(bytes.strip, lines):
            self.last_line = line[:_LONGEST_LINE].decode(errors="replace").strip()
            self._read(self.last_line)

    def processEnded(self, reason: Failure) -> None:
        self.ended.callback(self.last_line)
