"""The two families of message. A class's name gives its type: `JoinLobby` is JOIN_LOBBY."""

from attrs import frozen

PROTOCOL_VERSION = 1

MAX_COMMAND_BYTES = 16 * 1024
MAX_UPDATE_BYTES = 512 * 1024

RequestId = int | str


@frozen
class Command:
    """From a client to the server."""


@frozen
class Update:
    """From the server to a client."""


@frozen
class Ping(Command, Update):
    pass


@frozen
class Pong(Command, Update):
    pass
