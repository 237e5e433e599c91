"""Why a client has no link to a server: a stable reason, its details, and the English for both."""

from enum import StrEnum, unique


@unique
class LinkFault(StrEnum):
    """Each reason, as its English template. The catalogues translate these like any message."""

    # What was typed.
    ONLY_A_PORT = "{typed} is only a port. For this machine, type localhost:{typed}."
    NOT_AN_ADDRESS = (
        "“{typed}” is not an address. Paste the invitation, or type a host such as 192.168.1.20."
    )
    BAD_PORT = "A port is a number from 1 to 65535, not “{typed}”."
    BAD_TRANSPORT = "The transport is tcp or pb, not “{typed}”."

    # Dialling.
    UNKNOWN_HOST = "No host is called {host}. Check the spelling and the network."
    NO_ANSWER = (
        "No Mesos server answers at {address}. Check the address and the network. "
        "A firewall or a router on the host's side may have to let that port through."
    )
    NO_LOCAL_SERVER = (
        "No server is listening at {address}. "
        "Start one with `mesos serve`, or play against bots with `mesos play`."
    )
    NO_CLEAR_SERVER = (
        "No server is listening at {address}. "
        "A public server takes only TLS: try its host alone, with no port or flag."
    )
    NO_PUBLIC_SERVER = (
        "No server is listening at {address}. Its host lets others in with `mesos serve --public`. "
        "If it runs on this machine, type localhost."
    )
    NO_SITE = (
        "No Mesos server is running at {address}. Ask the host whether it is on, "
        "or for a new invitation."
    )
    NO_UPGRADE = (
        "{address} answered with HTTP status {status}. Check the link. "
        "If it works in a browser, the host's proxy does not pass on WebSocket."
    )
    WRONG_TRANSPORT = (
        "{address} speaks {spoken}. Choose the transport {transport}, "
        "or the server's port for {wanted}, which is usually {port}."
    )
    NOT_MESOS = "What answers at {address} is not a Mesos server. Check the port."
    NO_TLS = (
        "{address} does not speak TLS. Use the port that `mesos serve --public` opens, "
        "usually {port}, or on a network that you trust, add --plaintext."
    )
    ONLY_IN_CLEAR = (
        "{address} offers no encrypted way in, so nothing was sent. Open the invitation in a "
        "browser, or ask the host to use `mesos serve --public`."
    )
    NO_GREETING = "{address} closed the connection without a greeting. Check the port."

    # Certificates.
    NO_CERTIFICATE = "{host} showed no certificate that can be read."
    UNTRUSTED_CERTIFICATE = (
        "The certificate of {host} is expired, for another name, or from an unknown authority, "
        "so nothing was sent. Check this machine's date, and tell the host."
    )
    CHANGED_CERTIFICATE = (
        "The certificate of {host} has changed, so nothing was sent. Its host may have set it up "
        "afresh, or someone may be posing as it. Ask the host for the fingerprint that the server "
        "shows when it starts. If it is {fingerprint}, delete {path} and connect again."
    )
    CANNOT_KEEP_CERTIFICATE = "Cannot keep the server's certificate in {path}: {cause}."

    # A link that was open. These have no details.
    CLOSED = "The connection was closed."
    SERVER_CLOSED = "The server closed the connection."
    LOST = "The connection to the server was lost."
    TOO_LARGE = "The server sent a message that is too large."
    GARBLED = "The server sent something that is no part of the protocol."

    # A server on the player's own machine.
    CANNOT_KEEP_GAMES = "Cannot keep games in {path}: {cause}."
    PORT_IN_USE = (
        "Port {port} is already in use. If you are hosting in another window, "
        "join that server at localhost, or stop it first."
    )
    CANNOT_HOST = "The server could not start: {cause}"


class DialError(Exception):
    """No connection was made. It prints as an English sentence."""

    def __init__(self, fault: LinkFault, **details: str | int) -> None:
        super().__init__(fault)
        self.fault = fault
        self.details = details

    @property
    def reason(self) -> str:
        """The stable name of the fault, such as "no_answer"."""
        return self.fault.name.lower()

    def __str__(self) -> str:
        return self.fault.format_map(self.details)


class UntrustedServer(DialError):
    """The server's certificate cannot be believed. Trying again will not help."""
