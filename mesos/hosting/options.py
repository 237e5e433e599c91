"""The command line of `twistd mesos` and `mesos serve`."""

# mypy: allow-untyped-calls

from ipaddress import ip_network
from pathlib import Path

from twisted.python import usage

from mesos import __version__
from mesos.hosting.notices import parse_notify_host
from mesos.hosting.settings import HostSettings
from mesos.protocol.link_faults import DialError
from mesos.server.config import DAY, Config, Limits
from mesos.storage import default_database
from mesos.transports.dialing.address import (
    CLEAR_PORTS,
    MAX_PORT,
    TLS_PORTS,
    WEB_PORT,
    Site,
    parse_invitation,
)

_DEFAULTS = Config()
_LONGEST = 30 * DAY
_SHORTEST_HEARTBEAT = 0.01


class Options(usage.Options):
    synopsis = "[options]"
    longdesc = (
        "Hosts matches of Mesos. Only this machine can join unless you add --public. An endpoint "
        "is a port on loopback (0 for any free one), a Twisted endpoint string such as "
        "tcp:7460:interface=127.0.0.1, or 'none'. Times are in seconds."
    )
    optFlags = (
        ("public", None, "Let other machines in: browsers on this network, and clients over TLS."),
        ("tunnel", None, "Let friends anywhere in, through cloudflared. Implies --invite-only."),
        ("invite-only", None, "A new nickname needs an invitation."),
    )
    optParameters = (
        ("web", None, None, f"The endpoint for browsers. [default: {WEB_PORT}, or a free port]"),
        ("url", None, None, "Where the outside reaches --web, as https://example.org/mesos."),
        ("tcp", None, CLEAR_PORTS["tcp"], "The endpoint for JSON lines."),
        ("pb", None, CLEAR_PORTS["pb"], "The endpoint for Perspective Broker."),
        ("websocket", None, None, "An endpoint for the WebSocket protocol alone."),
        ("database", None, None, "The SQLite file. [default: server.db in your data folder]"),
        (
            "public-port",
            None,
            None,
            f"The first of the two TLS ports. [default: {TLS_PORTS['tcp']}]",
        ),
        ("certificate", None, None, "A PEM chain for --public, instead of a self-made one."),
        ("private-key", None, None, "Its key, if that is in another file."),
        ("heartbeat", None, _DEFAULTS.heartbeat, "Silence before a ping. Four times it drops."),
        ("grace", None, _DEFAULTS.grace, "Absence before a player's turns are skipped."),
        ("last-player", None, _DEFAULTS.last_player, "Wait before the last one wins by forfeit."),
        (
            "connections-per-address",
            None,
            _DEFAULTS.limits.connections_per_address,
            "How many may come from one address, as a club's do.",
        ),
    )

    def __init__(self) -> None:
        super().__init__()
        self._origins: list[str] = []
        self._proxies: list[str] = []
        self._notify_hosts: list[Site] = []

    def opt_version(self) -> None:
        """Show the version and exit."""
        print(f"mesos, version {__version__}")
        raise SystemExit(0)

    def opt_origin(self, origin: str) -> None:
        """A site whose pages may use WebSocket, as https://example.org, or *. May be repeated."""
        if "://" not in origin and origin.strip() not in ("*", "null"):
            raise usage.UsageError(f"--origin is like https://example.org, not {origin!r}.")
        self._origins.append(origin)

    def opt_trusted_proxy(self, address: str) -> None:
        """An address or network whose X-Forwarded-For and -Proto are believed. May be repeated."""
        try:
            self._proxies.append(str(ip_network(address.strip(), strict=False)))
        except ValueError:
            problem = f"--trusted-proxy is like 10.0.0.2 or 172.17.0.0/16, not {address!r}."
            raise usage.UsageError(problem) from None

    def opt_notify_host(self, host: str) -> None:
        """Where players may be sent notices, as ntfy.sh or discord.com. May be repeated."""
        try:
            self._notify_hosts.append(parse_notify_host(host))
        except DialError:
            raise usage.UsageError(f"--notify-host is like ntfy.sh, not {host!r}.") from None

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
            web=str(WEB_PORT) if self["web"] is None else self._endpoint("web"),
            web_may_move=self["web"] is None,
            url=self._url(),
            trusted_proxies=tuple(self._proxies),
            tunnel=bool(self["tunnel"]),
            notify_hosts=tuple(self._notify_hosts),
            origins=tuple(self._origins),
            public=bool(self["public"]),
            public_port=self._public_port(),
            certificate=self._path("certificate"),
            private_key=self._path("private-key"),
            config=Config(
                heartbeat=self._seconds("heartbeat", _SHORTEST_HEARTBEAT),
                grace=self._seconds("grace", 0),
                last_player=self._seconds("last-player", 0),
                invite_only=bool(self["invite-only"] or self["tunnel"]),
                limits=Limits(connections_per_address=self._count("connections-per-address")),
            ),
        )
        self._check_combination()

    def _check_combination(self) -> None:
        settings = self.settings
        if settings.web is None:
            for name, given in {
                "url": settings.url,
                "tunnel": settings.tunnel,
                "trusted-proxy": settings.trusted_proxies,
                "origin": settings.origins and not settings.websocket,
            }.items():
                if given:
                    raise usage.UsageError(f"--{name} needs the web port, which is turned off.")
        if settings.url and settings.tunnel:
            raise usage.UsageError("--tunnel gives its own address, so it does not go with --url.")
        if not (settings.endpoints() or settings.web or settings.public):
            raise usage.UsageError("With no endpoint and no --public, nobody could join.")

    def _url(self) -> str | None:
        if self["url"] is None:
            return None
        typed = self["url"].strip()
        problem = f"--url is like https://example.org or https://example.org/mesos, not {typed!r}."
        try:
            invitation = parse_invitation(typed)
        except DialError:
            raise usage.UsageError(problem) from None
        if "://" not in typed or invitation.table or {"?", "#", " "} & set(typed):
            raise usage.UsageError(problem)
        server = invitation.server
        return str(server if isinstance(server, Site) else Site(server, tls=False))

    def _count(self, name: str) -> int:
        text = str(self[name]).strip()
        if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
            raise usage.UsageError(f"--{name} is a whole number above 0, not {text!r}.")
        return int(text)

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
