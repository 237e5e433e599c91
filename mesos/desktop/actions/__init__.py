"""The actions that only a client on the player's own machine has."""

from mesos.desktop.actions import display, files, replays
from mesos.desktop.actions.servers import ServerActions
from mesos.desktop.actions.solo import SoloActions
from mesos.desktop.servers import Servers
from mesos.presentation.actions.model import ActionType


def desktop_actions(servers: Servers) -> tuple[ActionType, ...]:
    """In the order in which they are offered: the ways back to a seat come first."""
    resume, *solo = SoloActions(servers).types()
    rejoin, *on_servers = ServerActions(servers).types()
    return resume, rejoin, *solo, *files.ACTIONS, *replays.ACTIONS, display.ACTION, *on_servers
