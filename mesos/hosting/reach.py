"""Who can reach a server, and by which address."""

from pathlib import Path
from typing import Literal

from attrs import field, frozen

TunnelState = Literal["off", "missing", "starting", "open", "failed"]
"""With "missing", cloudflared is not installed."""

CLOUDFLARED_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"


@frozen(kw_only=True)
class Reach:
    """What a host tells their friends."""

    url: str | None = None
    """The base of invitations. None if no other machine can reach the web port."""
    addresses: tuple[str, ...] = ()
    """What `mesos gui` and `mesos text` also take on this network, the likeliest first."""
    key: str | None = field(default=None, repr=False)
    """What invitations must carry, if the server is invite-only."""
    tunnel: TunnelState = "off"


def hosted_log(database: Path) -> Path:
    """The log of a server that a client runs for friends."""
    return database.with_name(f"{database.name}.log")
