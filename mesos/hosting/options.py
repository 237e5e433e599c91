"""The command line of `twistd mesos` and `mesos serve`."""

# mypy: allow-untyped-calls

from pathlib import Path

from twisted.python import usage

from mesos import __version__
from mesos.hosting.settings import HostSettings
from mesos.server.config import DAY, Config
from mesos.storage import default_database
from mesos.transports.dialing.address import CLEAR_PORTS, MAX_PORT, TLS_PORTS

_TIMERS = Config()
_LONGEST = 30 * DAY
_SHORTEST_HEARTBEAT = 0.01


class Options(usage.Options):
    synopsis = "[options]"
    longdesc = (
        "Hosts matches of Mesos. Only this machine can join unless you add --public. An endpoint "
        "is a port on loopback (0 for any free one), a Twisted endpoint string such as "
        "tcp:7460:interface=127.0.0.1, or 'none'. Times are in seconds."
    )
    optFlags = (("public", None, "Let other machines in, over TLS."),)
    optParameters = (
        ("tcp", None, CLEAR_PORTS["tcp"], "The endpoint for JSON lines."),
        ("pb", None, CLEAR_PORTS["pb"], "The endpoint for Perspective Broker."),
        ("websocket", None, None, "An endpoint for web pages."),
        ("database", None, None, "The SQLite file. [default: server.db in your data folder]"),
        (
            "public-port",
            None,
            None,
            f"The first of the two TLS ports. [default: {TLS_PORTS['tcp']}]",
        ),
        ("certificate", None, None, "A PEM chain for --public, instead of a self-made one."),
        ("private-key", None, None, "Its key, if that is in another file."),
        ("heartbeat", None, _TIMERS.heartbeat, "Silence before a ping. Four times it drops."),
        ("grace", None, _TIMERS.grace, "Absence before a player's turns are skipped."),
        ("last-player", None, _TIMERS.last_player, "Wait before the last one wins by forfeit."),
    )

    def __init__(self) -> None:
        super().__init__()
        self._origins: list[str] = []

    def opt_version(self) -> None:
        """Show the version and exit."""
        print(f"mesos, version {__version__}")
        raise SystemExit(0)

    def opt_origin(self, origin: str) -> None:
        """A site whose pages may use --websocket, as https://example.org, or *. May be repeated."""
        if "://" not in origin and origin.strip() not in ("*", "null"):
            raise usage.UsageError(f"--origin is like https://example.org, not {origin!r}.")
        self._origins.append(origin)

    def postOptions(self) -> None:
        for name, needed in {
            "public-port": "public",
            "certificate": "public",
            "private-key": "certificate",
        }.items():
            if self[name] is not None and not self[needed]:
                raise usage.UsageError(f"--{name} needs --{needed}.")
        self.settings = HostSettings(
            database=self._path("database") or default_database(),
            tcp=self._endpoint("tcp"),
            pb=self._endpoint("pb"),
            websocket=self._endpoint("websocket"),
            origins=tuple(self._origins),
            public=bool(self["public"]),
            public_port=self._public_port(),
            certificate=self._path("certificate"),
            private_key=self._path("private-key"),
            config=Config(
                heartbeat=self._seconds("heartbeat", _SHORTEST_HEARTBEAT),
                grace=self._seconds("grace", 0),
                last_player=self._seconds("last-player", 0),
            ),
        )
        if self._origins and not self.settings.websocket:
            raise usage.UsageError("--origin needs --websocket.")
        if not (self.settings.endpoints() or self.settings.public):
            raise usage.UsageError("With no endpoint and no --public, nobody could join.")

    def _path(self, name: str) -> Path | None:
        # Made absolute now, since a daemon changes its folder later.
        if self[name] is None:
            return None
        try:
            return Path(self[name]).expanduser().absolute()
        except RuntimeError:
            raise usage.UsageError(f"--{name}: {self[name]!r} is in nobody's home.") from None

    def _endpoint(self, name: str) -> str | None:
        text = str(self[name]).strip()
        return None if text.lower() in ("none", "") else text

    def _public_port(self) -> int:
        if self["public-port"] is None:
            return TLS_PORTS["tcp"]
        text = self["public-port"].strip()
        if not (text.isdecimal() and len(text) <= 5 and int(text) < MAX_PORT):
            raise usage.UsageError(f"--public-port is from 0 to {MAX_PORT - 1}, not {text!r}.")
        return int(text)

    def _seconds(self, name: str, least: float) -> float:
        try:
            if least <= (seconds := float(self[name])) <= _LONGEST:
                return seconds
        except ValueError:
            pass
        problem = f"--{name} is a number of seconds from {least} to {_LONGEST}, not {self[name]!r}."
        raise usage.UsageError(problem)
