"""The field in which a player who is not signed in gives their name."""

from mesos.desktop.servers import Servers
from mesos.presentation.actions.model import (
    Field,
)
from mesos.presentation.message import msg
from mesos.protocol.text import MAX_NICKNAME


def nickname_field(servers: Servers) -> Field:
    note = msg("Use the same one again to get back to your matches.")
    return Field(
        "nickname",
        msg("Nickname"),
        servers.default_nickname(),
        note=note,
        limit=MAX_NICKNAME,
    )
