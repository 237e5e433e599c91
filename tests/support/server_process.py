"""A real `twistd mesos` on loopback, and what Linux says that it costs."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from twisted.internet.task import deferLater

from mesos.transports.dialing.address import parse_address
from mesos.transports.dialing.dialer import make_dialer
from mesos.transports.dialing.direct import Dialer
from mesos.transports.dialing.trust import Pins

MESOS = [sys.executable, "-m", "mesos"]
TWISTD = [sys.executable, "-c", "from twisted.scripts.twistd import run; run()"]
FOREGROUND = [] if sys.platform == "win32" else ["-n", "--pidfile="]
_LISTENING = re.compile(r"Listening for (JSON lines|Perspective Broker|browsers) on (\S+:\d+)")


class ServerProcess:
    def __init__(self, reactor, folder, *options, memory_cap=None):
        self.reactor = reactor
        self.database = Path(folder) / "mesos.db"
        self.log = Path(folder) / "server.log"
        self.addresses = {}
        self._options = options
        self._memory_cap = memory_cap
        self._process = self.killed_at = None

    @property
    def pid(self):
        return self._process.pid

    async def start(self):
        self.killed_at = None
        command = [*TWISTD, *FOREGROUND, "mesos", f"--database={self.database}"]
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                [*command, "--tcp=0", "--pb=0", "--web=0", *self._options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if self._memory_cap:
            import resource  # Not on Windows.

            resource.prlimit(self.pid, resource.RLIMIT_DATA, (self._memory_cap,) * 2)
        deadline = time.monotonic() + 60
        while len(found := dict(_LISTENING.findall(self.log.read_text()))) < 2:
            assert self._process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, "the server did not start"
            await deferLater(self.reactor, 0.005)
        self.addresses = {"tcp": found["JSON lines"], "pb": found["Perspective Broker"]}
        if "browsers" in found:
            self.addresses["web"] = found["browsers"]
        if "--public" in self._options:
            ports = self.status()["ports"]
            self.addresses["web"] = f"127.0.0.1:{ports['web']}"
            self.addresses |= {
                f"{t}+tls": f"127.0.0.1:{ports[f'public-{t}']}" for t in ("tcp", "pb")
            }

    def dialer(self, kind):
        """`kind` is "tcp" or "pb", and with --public also "tcp+tls", "pb+tls" or "websocket"."""
        if kind == "websocket":
            return make_dialer(self.reactor, f"http://{self.addresses['web']}", "tcp")
        transport, _, tls = kind.partition("+")
        address = parse_address(self.addresses[kind])
        return Dialer(self.reactor, address, transport, bool(tls), Pins(self.database.parent))

    def kill(self):
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self.killed_at = time.monotonic()

    def status(self):
        command = [*MESOS, "admin", "status", "--json", f"--database={self.database}"]
        return json.loads(subprocess.check_output(command, timeout=60))

    def cpu_seconds(self):
        """Of all its threads, and of its children, living or not."""
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children")
        living = children.read_text().split() if children.exists() else []
        stats = (Path(f"/proc/{pid}/stat").read_text() for pid in [self.pid, *living])
        ticks = sum(int(n) for stat in stats for n in stat.rpartition(") ")[2].split()[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    def memory_mib(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


@asynccontextmanager
async def scratch_server(reactor, *options, **more):
    with TemporaryDirectory() as folder:
        server = ServerProcess(reactor, folder, *options, **more)
        try:
            await server.start()
            yield server
        finally:
            server.kill()


def allow_many_sockets():
    import resource  # Not on Windows.

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
