"""What a host chooses."""

from pathlib import Path

from attrs import field, frozen

from mesos.server.config import Config
from mesos.storage import default_database
from mesos.transports.dialing.address import CLEAR_PORTS, TLS_PORTS


class HostingError(Exception):
    """The server cannot start. The text is one line for the host."""


@frozen(kw_only=True)
class HostSettings:
    """An endpoint is Twisted's description of one, a bare port on loopback, or None for none."""

    database: Path = field(factory=default_database)
    tcp: str | None = str(CLEAR_PORTS["tcp"])
    pb: str | None = str(CLEAR_PORTS["pb"])
    websocket: str | None = None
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
        """Those that are wanted, by their options' names, as Twisted describes them."""
        typed = {"tcp": self.tcp, "pb": self.pb, "websocket": self.websocket}
        return {name: _spelt_out(text.strip()) for name, text in typed.items() if text is not None}


def _spelt_out(endpoint: str) -> str:
    if endpoint.isdecimal():
        return f"tcp:{endpoint}:interface=127.0.0.1"
    kind, colon, rest = endpoint.partition(":")
    return f"{kind.lower()}{colon}{rest}"
