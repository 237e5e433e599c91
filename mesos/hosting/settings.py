"""What a host chooses."""

from pathlib import Path

from attrs import field, frozen

from mesos.server.config import Config
from mesos.storage import default_database
from mesos.transports.dialing.address import CLEAR_PORTS, TLS_PORTS, Site


class HostingError(Exception):
    """The server cannot start. The text is one line for the host."""

    def __init__(self, text: str, port_in_use: int | None = None) -> None:
        super().__init__(text)
        self.port_in_use = port_in_use


@frozen(kw_only=True)
class HostSettings:
    """A server's options.

    An endpoint is Twisted's description of one, a bare port on loopback, or None for none.
    """

    database: Path = field(factory=default_database)
    tcp: str | None = str(CLEAR_PORTS["tcp"])
    pb: str | None = str(CLEAR_PORTS["pb"])
    websocket: str | None = None
    web: str | None = None
    """With `public`, a bare port is on every interface."""
    web_may_move: bool = False
    """Whether any free port will do if that one is taken."""
    url: str | None = None
    """Where the outside reaches the web port, with no final slash."""
    trusted_proxies: tuple[str, ...] = ()
    tunnel: bool = False
    notify_hosts: tuple[Site, ...] = ()
    origins: tuple[str, ...] = ()
    """The web sites whose pages may use the WebSocket."""
    public: bool = False
    public_port: int = TLS_PORTS["tcp"]
    """For JSON lines. Perspective Broker takes the next one. With 0, both are any free port."""
    certificate: Path | None = None
    """A PEM chain. Without one, the server makes its own and keeps it beside the database."""
    private_key: Path | None = None
    """Where it is not in the certificate's file."""
    config: Config = field(factory=Config)

    def endpoints(self) -> dict[str, str]:
        """Those for the protocol alone, by their options' names, as Twisted describes them."""
        typed = {"tcp": self.tcp, "pb": self.pb, "websocket": self.websocket}
        return {name: spelt_out(text) for name, text in typed.items() if text is not None}


def spelt_out(typed: str) -> str:
    """An endpoint as Twisted describes it."""
    endpoint = typed.strip()
    if endpoint.isdecimal():
        return f"tcp:{endpoint}:interface=127.0.0.1"
    kind, colon, rest = endpoint.partition(":")
    return f"{kind.lower()}{colon}{rest}"
